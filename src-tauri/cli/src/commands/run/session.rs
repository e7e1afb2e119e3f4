//! The session that a run works in.

use std::path::Path;

use lectern_config::canonical_folder;
use lectern_model::{
    Cancellable, Code, Commands, Error, Result, SessionId, WorkspaceId, WorktreeOffer,
};
use lectern_workbench::Connection;

use super::{Context, Run, stopped_early};
use crate::terminal::{Screen, one_line};

/// `interrupt` is left unfinished unless this fails.
pub async fn find_or_make(
    run: &Run,
    engine: &Connection,
    screen: &Screen,
    interrupt: impl Future<Output = ()>,
) -> Result<SessionId> {
    if let Some(session) = run.session {
        if let Some(folder) = &run.cwd {
            check_folder(engine, session, &canonical_folder(folder)?).await?;
        }
        return engine.open_session(session).await.map(|_| session);
    }
    let workspace = workspace(run, engine).await?;
    match run.worktree {
        true => make_worktree(engine, screen, workspace, interrupt).await,
        false => engine.new_session(workspace).await,
    }
}

/// That of the folder to work in.
pub async fn workspace(run: &Run, engine: &Connection) -> Result<WorkspaceId> {
    engine.add_workspace(canonical_folder(run.cwd.as_deref().unwrap_or(Path::new(".")))?).await
}

/// Removes an attempt that has had no message, with its worktree.
pub async fn clear_away(engine: &Connection, screen: &Screen, session: SessionId) {
    let cleared = async {
        engine.stop_and_wait(session).await?;
        engine.discard_attempt(session, engine.worktree_leftovers(session).await?).await?;
        engine.delete_session(session).await
    };
    if let Err(kept) = cleared.await {
        screen.say(one_line(&format!("Session {session} is kept. {kept}")));
    }
}

/// A run that is refused leaves no empty session. A worktree is kept, as its set-up has begun.
pub async fn give_up(run: &Run, context: Context<'_>, error: Error) -> Error {
    let Context { engine, screen, session, .. } = context;
    if run.attempts.is_some() {
        clear_away(engine, screen, session).await;
        return error;
    }
    if run.worktree {
        return error.code.because(format!(
            "{error} To use the worktree that was made, replace --worktree with --session {session}."
        ));
    }
    if run.session.is_none()
        && let Err(kept) = engine.delete_session(session).await
    {
        screen.say(one_line(&format!("Session {session} is kept. {kept}")));
    }
    error
}

async fn check_folder(engine: &Connection, session: SessionId, folder: &str) -> Result<()> {
    let root = engine.session_root(session).await?;
    if root == Path::new(folder) || engine.listed_session(session).await?.workspace == folder {
        return Ok(());
    }
    Err(Code::BadRequest.because(format!(
        "Session {session} works in {}, not in {folder}. Leave out --cwd, or --session.",
        root.display()
    )))
}

/// With all that the window's form would start with.
async fn make_worktree(
    engine: &Connection,
    screen: &Screen,
    workspace: WorkspaceId,
    interrupt: impl Future<Output = ()>,
) -> Result<SessionId> {
    let WorktreeOffer { bases, branch, setup } = engine.worktree_offer(workspace).await?;
    screen.say(one_line(&format!(
        "Making a worktree on the branch {branch}, from {}",
        bases.current
    )));
    let making = engine.new_worktree_session(workspace, branch, bases.current, setup);
    let mut making = std::pin::pin!(making);
    tokio::select! {
        biased;
        made = &mut making => made,
        () = interrupt => {
            engine.cancel(Cancellable::NewWorktree { workspace }).await?;
            // It returns once git has cleared up, or with a worktree if it was too late.
            engine.stop_setup(making.await?).await?;
            Err(stopped_early())
        }
    }
}
