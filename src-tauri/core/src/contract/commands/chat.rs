//! Workspaces, sessions and their transcripts.

use lectern_codex::request::Answer;
use lectern_text::diff::DiffLine;

use crate::contract::PageSpan;
use crate::session::{Place, SessionId};
use crate::transcript::{BlockId, BlockRef};
use crate::workspace::WorkspaceId;

commands! {
    acknowledge() -> ();
    /// Only a session in a focused window counts as read.
    set_focused(focused: bool) -> ();
    log_error(message: String) -> ();
    open_log() -> ();
    open_settings_file() -> ();
    /// Takes http, https and mailto only.
    open_url(url: String) -> ();
    copy_text(text: String) -> ();

    /// Asks for a folder, adds it and shows its last session, or a new one.
    choose_workspace() -> ();
    select_workspace(workspace: WorkspaceId) -> ();
    /// Deletes nothing: its sessions come back with the folder.
    remove_workspace(workspace: WorkspaceId) -> ();

    /// Also serves as Retry for a backend in trouble.
    restart_backend(workspace: WorkspaceId) -> ();
    /// Opens the browser, and gives the address in case it did not open.
    sign_in_with_browser(workspace: WorkspaceId) -> String;
    sign_in_with_key(workspace: WorkspaceId, key: String) -> ();
    cancel_sign_in(workspace: WorkspaceId) -> ();
    /// `at` is the notice that offered it.
    trust_folder(at: BlockRef) -> ();

    new_session(workspace: WorkspaceId) -> SessionId;
    /// Makes it the active one, reopening it if it was hidden or closed.
    show_session(session: SessionId) -> ();
    rename_session(session: SessionId, title: String) -> ();
    hide_tab(session: SessionId) -> ();
    close_session(session: SessionId) -> ();

    /// For the demo and the benchmark: sends text as it is, or queues it during a turn.
    send(session: SessionId, text: String) -> ();
    /// Sends a failed message again.
    retry_message(at: BlockRef) -> ();
    /// Asks the agent to go on after the error at `at`.
    retry_turn(at: BlockRef) -> ();
    /// Goes on without the thread that Codex has lost, as the error at `at` offered.
    start_new_thread(at: BlockRef) -> ();
    remove_queued(session: SessionId, id: u32) -> ();
    resume_queue(session: SessionId) -> ();
    /// Also pauses the session's goal.
    stop(session: SessionId) -> ();
    resume_goal(session: SessionId) -> ();
    clear_goal(session: SessionId) -> ();
    answer(at: BlockRef, answer: Answer) -> ();

    /// The page arrives as an update.
    load_page(session: SessionId, parent: Option<BlockId>, span: PageSpan) -> ();
    /// Copies a block's markdown or output.
    copy_block(at: BlockRef) -> ();
    block_details(at: BlockRef) -> Vec<String>;
    patch_lines(at: BlockRef, file: u32) -> Vec<DiffLine>;
    /// Part of a command's output, as one HTML string a line.
    output_lines(at: BlockRef, from: u32, count: u32) -> Vec<String>;
    /// Remembers whether a detail is open, under a key of the window's choosing.
    set_open(session: SessionId, key: String, open: bool) -> ();
    /// Remembers where the user is reading; nothing means the end.
    set_place(session: SessionId, place: Option<Place>) -> ();
}
