//! Lets go of threads. A loaded one keeps its MCP servers running, and other programs out.

use std::time::{Duration, Instant};

use lectern_config::Settings;
use lectern_model::{Code, Result, SessionId};

use super::{Threads, connecting};
use crate::backend;
use crate::hub::{Engine, Hub};

/// How long a tab in the background keeps an idle thread.
const IDLE_LIFE: Duration = Duration::from_secs(5 * 60);
const SWEEP_GAP: Duration = Duration::from_secs(60);

pub async fn resume_command(engine: &Engine, session: SessionId) -> Result<String> {
    let (root, thread) = engine
        .with(move |hub| {
            check_idle(hub, session)?;
            let had_turn = hub.conversation(session)?.notes.had_turn;
            let own = hub.session(session)?;
            let thread = own.thread.clone().filter(|_| had_turn);
            let none = || {
                Code::BadRequest.because("There is nothing to resume yet. Send a message first.")
            };
            Ok((hub.root(session)?, thread.ok_or_else(none)?))
        })
        .await?;
    let codex = Settings::load(&engine.home.settings)?.backend_command;
    let resume = shell_words::join([&codex, "resume", &thread]);
    Ok(format!("cd {} && {resume}", shell_words::quote(&root.to_string_lossy())))
}

pub async fn hand_over_thread(engine: &Engine, session: SessionId) -> Result<bool> {
    release_thread(engine, session).await?;
    // Only the end of its process frees a thread at once.
    let ending = engine.with(move |hub| {
        let workspace = hub.session(session)?.workspace;
        if backend::is_needed(hub, workspace, None) {
            return Ok(false);
        }
        backend::stop(hub, workspace).map(|()| true)
    });
    ending.await
}

/// Does nothing while the session works. Its next message takes the thread again.
pub async fn release_thread(engine: &Engine, id: SessionId) -> Result<()> {
    release_thread_if(engine, id, move |hub| !hub.is_working(id)).await
}

/// For a turn that needs its thread loaded anew.
pub async fn unload_thread(engine: &Engine, id: SessionId) -> Result<()> {
    let leftovers = engine.with(move |hub| Ok(hub.conversation(id)?.transcript.leftovers().len()));
    if leftovers.await? > 0 {
        return Err(Code::BadRequest.because(
            "Codex has to load this thread again to change its access or its set-up. Stop what the session has left running, and retry.",
        ));
    }
    release_thread_if(engine, id, |_| true).await
}

async fn release_thread_if(
    engine: &Engine,
    id: SessionId,
    is_idle: impl FnOnce(&Hub) -> bool + Send + 'static,
) -> Result<()> {
    let (_alone, session) = connecting::hold_thread(engine, id).await?;
    let released = engine.with(move |hub| {
        let is_idle = is_idle(hub);
        let backend = backend::get(hub, session.workspace);
        let threads = if is_idle { backend.routes.release(id) } else { Vec::new() };
        let codex = backend.process().filter(|codex| codex.abilities().unsubscribe);
        // The next save drops its conversation.
        hub.touch(id);
        Ok(codex.map(|codex| (codex, threads)))
    });
    let Some((codex, threads)) = released.await? else { return Ok(()) };
    for thread in threads {
        if let Err(error) = codex.unsubscribe(&thread).await {
            tracing::info!(%error, "Codex had already dropped a thread");
        }
    }
    Ok(())
}

pub fn check_idle(hub: &mut Hub, session: SessionId) -> Result<()> {
    match hub.is_working(hub.session(session)?.id) {
        true => Err(Code::BadRequest.because("Stop what the session is running first.")),
        false => Ok(()),
    }
}

/// Releases the idle threads of sessions that have no tab, or have long been out of sight.
pub fn release_idle_threads(hub: &mut Hub) {
    let (loaded, open) =
        (&backend::served_sessions(hub) - &hub.shown_sessions(), hub.open_sessions());
    let mut was_idle = std::mem::take(&mut hub.state::<Threads>().idle_since);
    for &id in &loaded {
        // Between two turns of a goal, a thread only looks idle.
        if hub.is_working(id) || hub.session(id).is_ok_and(|it| it.pursues_goal()) {
            continue;
        }
        let since = was_idle.remove(&id).unwrap_or_else(Instant::now);
        if open.contains(&id) && since.elapsed() < IDLE_LIFE {
            hub.state::<Threads>().idle_since.insert(id, since);
            continue;
        }
        hub.engine().spawn(|engine| async move {
            match release_thread(&engine, id).await {
                // It was deleted meanwhile.
                Err(error) if error.code == Code::NotFound => Ok(()),
                released => released,
            }
        });
    }
    if !loaded.is_empty() && !std::mem::replace(&mut hub.state::<Threads>().is_sweep_due, true) {
        hub.engine().spawn(|engine| async move {
            tokio::time::sleep(SWEEP_GAP).await;
            engine
                .with(|hub| {
                    hub.state::<Threads>().is_sweep_due = false;
                    release_idle_threads(hub);
                    Ok(())
                })
                .await
        });
    }
}
