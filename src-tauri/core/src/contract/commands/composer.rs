//! Writing, sending and queueing messages, and the choices that they go with.

use lectern_codex::{AccessOffer, RateLimit};

use crate::composer::{
    Attached, Choice, CodexOffer, Composed, Draft, DraftProblem, PromptInfo, SentMessage,
    Suggestions,
};
use crate::session::SessionId;
use crate::transcript::BlockId;
use crate::workspace::WorkspaceId;

commands! {
    draft(session: SessionId) -> Draft;
    /// Returns once it is on disk. Wait for that before saving the next.
    save_draft(session: SessionId, draft: Draft) -> ();
    /// What a draft would send.
    preview_draft(session: SessionId, text: String) -> Composed;
    /// If it gives problems, nothing was sent; `anyway` overrules them.
    send_draft(session: SessionId, draft: Draft, steer: bool, anyway: bool) -> Vec<DraftProblem>;
    message_before(session: SessionId, before: Option<BlockId>) -> Option<SentMessage>;

    /// `before` is the text before the caret.
    suggest(session: SessionId, before: String) -> Option<Suggestions>;
    prompts(session: SessionId) -> Vec<PromptInfo>;
    /// Sets `@selection`. `path` is absolute or from the session's root; lines count from 1.
    set_selection(session: SessionId, path: String, start_line: u32, end_line: u32) -> ();

    /// Takes base64, and gives the image's name.
    attach_image(session: SessionId, data: String) -> String;
    choose_images(session: SessionId) -> Attached;
    image_url(session: SessionId, name: String) -> String;

    /// Takes a message out of the queue, to edit it.
    take_queued(session: SessionId, id: u32) -> Draft;
    /// Adds a queued message to the running turn.
    steer_queued(session: SessionId, id: u32) -> ();

    choose(session: SessionId, choice: Choice) -> ();
    /// Starts the workspace's Codex if need be.
    codex_offer(workspace: WorkspaceId) -> CodexOffer;
    access_offer(session: SessionId) -> AccessOffer;
    rate_limits(workspace: WorkspaceId) -> Vec<RateLimit>;
}
