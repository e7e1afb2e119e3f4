//! A thread's goal, as the thread is read and loaded.

use lectern_codex::Codex;
use lectern_model::{Result, SessionId};

use super::access;
use super::connecting::Opened;
use crate::hub::Engine;

/// Codex tells only of the goals of the threads that it has loaded.
pub async fn read_goal(engine: &Engine, id: SessionId, codex: &Codex, thread: &str) -> Result<()> {
    let goal = codex.goal(thread).await?;
    engine.with(move |hub| hub.edit_session(id, |session| session.goal = goal)).await
}

/// Resumes a session's thread, without the turn that an active goal would start at once.
pub(super) async fn load_thread(
    engine: &Engine,
    id: SessionId,
    codex: &Codex,
    thread: &str,
) -> Result<Opened> {
    let options = access::thread_options(engine, id).await?;
    let is_active = engine.with(move |hub| {
        let is_active = hub.session(id)?.pursues_goal();
        hub.edit_conversation(id, |it| it.goal_waits |= is_active && it.turn.is_some())?;
        Ok(is_active)
    });
    Ok(match is_active.await? {
        true => codex.resume_thread_paused(thread, &options).await,
        false => codex.resume_thread(thread, &options).await,
    })
}
