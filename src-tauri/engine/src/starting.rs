//! Sessions that have had no message yet: using one again, and starting its task in a worktree.

use lectern_config::blocking;
use lectern_model::{
    BlockId, Content, Draft, Result, Session, SessionId, WorkspaceId, WorktreeOffer, now,
};
use lectern_text::topic::{slug, topic};

use crate::hub::{Engine, Hub};
use crate::{attachments, changes, comments, composer, images, terminals, worktrees};

/// The workspace's open sessions in its own folder that hold nothing, but perhaps a draft.
pub async fn empty_sessions(engine: &Engine, workspace: WorkspaceId) -> Result<Vec<SessionId>> {
    let is_plain = move |it: &&Session| {
        let is_named = it.title.is_some() || it.pinned;
        it.workspace == workspace && it.worktree.is_none() && !it.closed && !is_named
    };
    let plain = move |hub: &Hub| Vec::from_iter(hub.sessions().filter(is_plain).map(|it| it.id));
    if engine.with(move |hub| hub.workspace(workspace).map(|_| plain(hub).is_empty())).await? {
        return Ok(Vec::new());
    }
    engine.save().await?;
    engine
        .with(move |hub| {
            let mut empty = Vec::new();
            for id in plain(hub) {
                empty.extend(is_empty(hub, id)?.then_some(id));
            }
            Ok(empty)
        })
        .await
}

/// Makes an empty session what a new one would be.
pub fn renew_session(hub: &mut Hub, session: SessionId) -> Result<()> {
    let choices = hub.workspace(hub.session(session)?.workspace)?.defaults.clone();
    hub.edit_session(session, |it| (it.choices, it.check, it.updated_at) = (choices, None, now()))
}

/// Makes a session in a new worktree, whose branch is named after `draft`. It has the choices and
/// the check of `session`, and all that the draft refers to.
pub async fn worktree_for_draft(
    engine: &Engine,
    session: SessionId,
    draft: Draft,
) -> Result<SessionId> {
    let Session { workspace, choices, check, .. } =
        engine.with(move |hub| hub.session(session).cloned()).await?;
    let WorktreeOffer { bases, branch, setup, .. } =
        worktrees::worktree_offer(engine, workspace).await?;
    let name = name_after(draft.text).await?;
    let branch = name.map_or(branch, |it| free_branch(&it, &bases.branches));
    let made =
        worktrees::new_worktree_session(engine, workspace, branch, bases.current, setup).await?;
    engine
        .with(move |hub| hub.edit_session(made, |it| (it.choices, it.check) = (choices, check)))
        .await?;
    engine.with(move |hub| hand_over_title(hub, session, made)).await?;
    engine.with(move |hub| comments::hand_over(hub, session, made)).await?;
    attachments::share(engine, session, made).await?;
    // More can have been pasted during the checkout.
    let pasted = composer::draft(engine, session).await?.images;
    images::share(engine, session, made, &[draft.images, pasted].concat()).await?;
    Ok(made)
}

/// Without a title, the old session is empty again.
fn hand_over_title(hub: &mut Hub, from: SessionId, to: SessionId) -> Result<()> {
    let Session { title, title_source, renamed, .. } = hub.session(from)?.clone();
    hub.edit_session(from, |it| it.title = None)?;
    hub.edit_session(to, |it| {
        (it.title, it.title_source, it.renamed) = (title, title_source, renamed)
    })
}

fn is_empty(hub: &mut Hub, id: SessionId) -> Result<bool> {
    // One that `lectern run` follows is about to get its message.
    if hub.is_followed(id) || hub.is_working(id) || hub.conversation(id)?.notes.had_turn {
        return Ok(false);
    }
    let has_comments = !changes::ledger(hub, id)?.comments.is_empty();
    if has_comments || terminals::list(hub).iter().any(|it| it.session == id) {
        return Ok(false);
    }
    for read in hub.store().blocks(id, None, BlockId::MIN..=BlockId::MAX)? {
        if !matches!(read?.0.content, Content::Notice { .. } | Content::Debug { .. }) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A few words of a message that can name a branch, if it has a topic.
pub async fn name_after(text: String) -> Result<Option<String>> {
    blocking(move || Ok(topic(&text).map(|topic| slug(&topic)).filter(|it| !it.is_empty()))).await
}

pub fn free_branch(name: &str, taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("lectern/{name}-{number}"));
    let mut names = [format!("lectern/{name}")].into_iter().chain(numbered);
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}
