//! A session's life: making, closing and deleting it.

use std::path::PathBuf;

use lectern_model::{Result, Session, SessionId, WorkspaceId, now};

use crate::hub::{Engine, Hub};
use crate::{changes, terminals, threads, turns, user_commands, worktrees};

pub async fn session_ids(engine: &Engine) -> Result<Vec<SessionId>> {
    engine.with(|hub| Ok(hub.sessions().map(|session| session.id).collect())).await
}

pub async fn pin_session(engine: &Engine, session: SessionId, pinned: bool) -> Result<()> {
    engine.with(move |hub| hub.edit_session(session, |session| session.pinned = pinned)).await
}

/// Marks a session as read, and its failure as seen.
pub async fn dismiss_session(engine: &Engine, session: SessionId) -> Result<()> {
    engine
        .with(move |hub| {
            hub.edit_conversation(session, |conversation| conversation.notes.failed = false)?;
            hub.edit_session(session, |session| session.unread = false)
        })
        .await
}

/// Removes all that Lectern keeps of it. Codex's own thread stays, and is no longer listed.
pub async fn delete_session(engine: &Engine, session: SessionId) -> Result<()> {
    engine.with(move |hub| threads::check_idle(hub, session)).await?;
    // Its last turn's closing block may still be on its way.
    changes::settled(engine, session).await?;
    threads::release_thread(engine, session).await?;
    let _alone = threads::hold_thread(engine, session).await?;
    engine
        .with(move |hub| {
            threads::check_idle(hub, session)?;
            hub.remove_session(session)
        })
        .await
}

pub fn new_session(hub: &mut Hub, workspace: WorkspaceId) -> Result<SessionId> {
    let choices = hub.workspace(workspace)?.defaults.clone();
    let id =
        hub.add_session(Session { workspace, choices, updated_at: now(), ..Session::default() });
    hub.engine().spawn(|engine| threads::prepare(engine, id));
    Ok(id)
}

pub fn open_session(hub: &mut Hub, session: SessionId) -> Result<WorkspaceId> {
    let workspace = read_session(hub, session)?;
    hub.edit_session(session, |session| session.closed = false).map(|()| workspace)
}

pub fn read_session(hub: &mut Hub, session: SessionId) -> Result<WorkspaceId> {
    hub.conversation(session)?;
    hub.edit_session(session, |session| session.unread = false)?;
    Ok(hub.session(session)?.workspace)
}

pub fn close_session(hub: &mut Hub, session: SessionId) -> Result<()> {
    turns::stop(hub, session)?;
    worktrees::stop_setup(hub, session)?;
    user_commands::stop_all(hub, session);
    terminals::close_where(hub, |it| it.session == session);
    hub.edit_session(session, |session| session.closed = true)
}

pub fn session_root(hub: &mut Hub, session: SessionId) -> Result<PathBuf> {
    hub.root(session)
}
