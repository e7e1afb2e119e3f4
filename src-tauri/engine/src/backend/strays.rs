//! Finds a session for a thread that no item has named yet. Such a thread is a sub-agent's.

use std::collections::BTreeSet;
use std::time::Duration;

use lectern_codex::event::Event;
use lectern_codex::request::Answer;
use lectern_model::{Notice, Parent, Result, SessionId, WorkspaceId};

use super::{get, routing};
use crate::hub::Hub;

/// A request waits no longer than this for Codex to say whose sub-agent made it.
const PATIENCE: Duration = Duration::from_secs(5);

/// Keeps an event until its thread has a session.
pub(super) fn hold(hub: &mut Hub, id: WorkspaceId, thread: String, event: Event) {
    if let (Event::TurnStarted { .. } | Event::Request { .. }, Some(codex)) =
        (&event, get(hub, id).process.clone())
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
            engine.with(move |hub| find_owner(hub, id, thread, parent)).await
        });
    }
    get(hub, id).routes.hold(thread, event);
}

fn find_owner(
    hub: &mut Hub,
    id: WorkspaceId,
    thread: String,
    parent: Option<String>,
) -> Result<()> {
    let backend = get(hub, id);
    let events = backend.routes.held(&thread);
    if events.is_empty() {
        return Ok(());
    }
    if let Some((session, parent)) = parent.and_then(|parent| backend.routes.get(&parent)) {
        return agent_block(hub, id, thread, session, parent);
    }
    // An item may still name the thread. Only a request cannot wait for that.
    if !events.iter().any(|event| matches!(event, Event::Request { .. })) {
        return Ok(());
    }
    let sessions = backend.routes.sessions();
    let owner = likely_owner(sessions, |session| hub.is_working(session), &hub.shown_sessions());
    let Some((session, is_guess)) = owner else {
        return decline(hub, id, &thread);
    };
    if is_guess {
        let text =
            "Codex did not say which session started this sub-agent, so it may be another's.";
        let notice = Notice::Warning { text: text.into() };
        hub.edit_conversation(session, |conversation| {
            conversation.transcript.notice(None, notice)
        })?;
    }
    agent_block(hub, id, thread, session, None)
}

/// Prefers a session that works, then one that is shown, then the newest. Also says whether it could
/// have been another.
fn likely_owner(
    mut sessions: Vec<SessionId>,
    is_working: impl Fn(SessionId) -> bool,
    shown: &BTreeSet<SessionId>,
) -> Option<(SessionId, bool)> {
    if sessions.iter().copied().any(&is_working) {
        sessions.retain(|&session| is_working(session));
    }
    let owner = sessions.iter().max_by_key(|&session| (shown.contains(session), session))?;
    Some((*owner, sessions.len() > 1))
}

fn agent_block(
    hub: &mut Hub,
    id: WorkspaceId,
    thread: String,
    session: SessionId,
    parent: Parent,
) -> Result<()> {
    let taken = get(hub, id).routes.threads_of(session);
    let is_taken = |block| taken.iter().any(|(_, parent)| *parent == Some(block));
    let block = hub.edit_conversation(session, |c| c.transcript.agent_block(parent, is_taken))?;
    routing::adopt(hub, id, thread, session, Some(block))
}

/// With no session to show it in, a request would hang its turn.
fn decline(hub: &mut Hub, id: WorkspaceId, thread: &str) -> Result<()> {
    let backend = get(hub, id);
    let Some(codex) = &backend.process else { return Ok(()) };
    for request in backend.routes.take_requests(thread) {
        tracing::warn!(thread, "declined a request while no session was loaded");
        codex.answer(&request, &Answer::Decline)?;
    }
    Ok(())
}

#[test]
fn a_request_goes_to_a_session_that_works_then_to_a_shown_one_then_to_the_newest() {
    let owner = |loaded: &[u32], working: &[u32], shown: u32| {
        let loaded = loaded.iter().copied().map(SessionId).collect();
        let owner = likely_owner(loaded, |it| working.contains(&it.0), &[SessionId(shown)].into());
        owner.map(|(session, is_guess)| (session.0, is_guess))
    };
    assert_eq!(owner(&[1, 2, 3], &[1], 2), Some((1, false)));
    assert_eq!(owner(&[1, 2, 3], &[1, 2], 1), Some((1, true)));
    assert_eq!(owner(&[1, 2, 3], &[1, 2], 3), Some((2, true)));
    assert_eq!(owner(&[3, 1, 2], &[], 9), Some((3, true)));
    assert_eq!(owner(&[1], &[], 9), Some((1, false)));
    assert_eq!(owner(&[], &[1], 1), None);
}
