//! Archives or deletes Codex's own thread, where the user has asked for that too.

use lectern_codex::{Codex, Error};
use lectern_model::{Code, Hindrance, Result, SessionId};

use super::{check_idle, connecting, release_thread};
use crate::backend;
use crate::hub::Engine;

/// The session's next message takes it out of the archive.
pub async fn archive_thread(engine: &Engine, session: SessionId) -> Result<()> {
    let Some((codex, thread)) = let_go(engine, session).await? else { return Ok(()) };
    let (_alone, own) = connecting::hold_thread(engine, session).await?;
    if !own.archived {
        codex.archive_thread(&thread).await?;
    }
    engine.with(move |hub| hub.edit_session(session, |it| it.archived = true)).await?;
    engine.save().await
}

pub async fn delete_thread(engine: &Engine, session: SessionId) -> Result<()> {
    let Some((codex, thread)) = let_go(engine, session).await? else { return Ok(()) };
    let _alone = connecting::hold_thread(engine, session).await?;
    match codex.delete_thread(&thread).await {
        Ok(()) | Err(Error::ThreadGone) => {}
        Err(Error::Refused(reason)) => {
            let reason = reason.trim_end_matches('.');
            return Err(Code::Backend.because(format!(
                "Codex would not delete its thread: {reason}. If it has forks, delete those first. Or leave Codex's thread as it is."
            )));
        }
        Err(error) => return Err(error.into()),
    }
    let gone = Some(Hindrance::ThreadGone);
    engine.with(move |hub| hub.edit_session(session, |it| it.hindrance = gone)).await
}

/// Brings back a thread that was archived from here.
pub async fn unarchive(engine: &Engine, codex: &Codex, session: SessionId) -> Result<()> {
    let own = engine.with(move |hub| hub.session(session).cloned()).await?;
    let Some(thread) = own.thread.filter(|_| own.archived) else { return Ok(()) };
    // Another program may have done so, and resuming tells if the thread is really lost.
    if let Err(error) = codex.unarchive_thread(&thread).await {
        tracing::info!(%error, "Codex did not unarchive a thread");
    }
    engine.with(move |hub| hub.edit_session(session, |it| it.archived = false)).await
}

/// Nothing if Codex has stored no thread for the session.
async fn let_go(engine: &Engine, session: SessionId) -> Result<Option<(Codex, String)>> {
    let (workspace, thread) = engine
        .with(move |hub| {
            check_idle(hub, session)?;
            let had_turn = hub.conversation(session)?.notes.had_turn;
            let own = hub.session(session)?;
            Ok((own.workspace, own.thread.clone().filter(|_| had_turn)))
        })
        .await?;
    let Some(thread) = thread else { return Ok(None) };
    release_thread(engine, session).await?;
    Ok(Some((backend::codex(engine, workspace).await?, thread)))
}
