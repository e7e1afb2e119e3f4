//! Finds a session for a thread that no item has named yet. Such a thread is a sub-agent's.

use std::time::Duration;

use lectern_codex::event::Event;
use lectern_codex::request::Answer;
use lectern_model::{Notice, Parent, Result, SessionId, WorkspaceId};

use super::{backend_of, routing};
use crate::hub::Hub;

/// A request waits no longer than this for Codex to say whose sub-agent made it.
const PATIENCE: Duration = Duration::from_secs(5);

/// Keeps an event until its thread has a session.
pub(super) fn hold_stray(hub: &mut Hub, id: WorkspaceId, thread: String, event: Event) {
    if let (Event::TurnStarted { .. } | Event::Request { .. }, Some(codex)) =
        (&event, backend_of(hub, id).process.clone())
    {
        let thread = thread.clone();
        hub.engine().spawn(|engine| async move {
            let parent = match tokio::time::timeout(PATIENCE, codex.parent_thread(&thread)).await {
                Ok(Ok(parent)) => parent,
                failure => {
                    tracing::warn!(?failure, "could not look up a sub-agent's parent");
                    None
                }
            };
            engine.with(move |hub| place_stray(hub, id, thread, parent)).await
        });
    }
    backend_of(hub, id).strays.entry(thread).or_default().push(event);
}

fn place_stray(
    hub: &mut Hub,
    id: WorkspaceId,
    thread: String,
    parent: Option<String>,
) -> Result<()> {
    let backend = backend_of(hub, id);
    let Some(events) = backend.strays.get(&thread) else { return Ok(()) };
    if let Some(&(session, parent)) = parent.and_then(|parent| backend.threads.get(&parent)) {
        return agent_block(hub, id, thread, session, parent);
    }
    // An item may still name the thread. Only a request cannot wait for that.
    if !events.iter().any(|event| matches!(event, Event::Request { .. })) {
        return Ok(());
    }
    let mut sessions = backend.sessions();
    if sessions.iter().any(|&session| hub.is_working(session)) {
        sessions.retain(|&session| hub.is_working(session));
    }
    let in_sight = hub.shown_sessions().into_iter().find(|shown| sessions.contains(shown));
    let Some(session) = in_sight.or(sessions.iter().max().copied()) else {
        return decline_stray(hub, id, &thread);
    };
    if sessions.len() > 1 {
        let text =
            "Codex did not say which session started this sub-agent, so it may be another's.";
        let notice = Notice::Warning { text: text.into() };
        hub.edit_conversation(session, |conversation| {
            conversation.transcript.notice(None, notice)
        })?;
    }
    agent_block(hub, id, thread, session, None)
}

fn agent_block(
    hub: &mut Hub,
    id: WorkspaceId,
    thread: String,
    session: SessionId,
    parent: Parent,
) -> Result<()> {
    let taken = backend_of(hub, id).threads_of(session);
    let is_taken = |block| taken.iter().any(|(_, parent)| *parent == Some(block));
    let block = hub.edit_conversation(session, |c| c.transcript.agent_block(parent, is_taken))?;
    routing::adopt(hub, id, thread, session, Some(block))
}

/// With no session to show it in, a request would hang its turn.
fn decline_stray(hub: &mut Hub, id: WorkspaceId, thread: &str) -> Result<()> {
    let backend = backend_of(hub, id);
    let (Some(codex), Some(events)) = (&backend.process, backend.strays.get_mut(thread)) else {
        return Ok(());
    };
    for event in events.extract_if(.., |event| matches!(event, Event::Request { .. })) {
        if let Event::Request { id, .. } = event {
            tracing::warn!(thread, "declined a request while no session was loaded");
            codex.answer(&id, &Answer::Decline)?;
        }
    }
    Ok(())
}
