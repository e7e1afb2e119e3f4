//! Finds the session that each of a process's events belongs to.

use lectern_codex::event::{Envelope, Event};
use lectern_codex::request::Answer;
use lectern_model::{Parent, Result, SessionId, Update, WorkspaceId};

use super::{account, get, hooks, strays};
use crate::hub::{Hub, HubEvent};

const NOTICE_LIMIT: usize = 32;

pub(super) fn route(
    hub: &mut Hub,
    id: WorkspaceId,
    Envelope { thread, event }: Envelope,
) -> Result<()> {
    let backend = get(hub, id);
    // These concern the whole process, whichever thread they name.
    let thread = thread.filter(|_| !matches!(event, Event::RateLimits(_) | Event::Prompts(_)));
    let Some(thread) = thread else { return broadcast(hub, id, event) };
    if let Some((session, parent)) = backend.routes.get(&thread) {
        return hub.emit(&HubEvent::Codex { session, parent, event });
    }
    match backend.routes.follower(&thread) {
        // One that has stopped reading has its answer.
        Some(follower) => drop(follower.send(event)),
        None => strays::hold(hub, id, thread, event),
    }
    Ok(())
}

/// Sends a thread's events to a session from now on, starting with those that came early.
pub fn adopt(
    hub: &mut Hub,
    id: WorkspaceId,
    thread: String,
    session: SessionId,
    parent: Parent,
) -> Result<()> {
    let backend = get(hub, id);
    let Some(mut early) = backend.routes.add(&thread, (session, parent)) else { return Ok(()) };
    if parent.is_none() {
        early.extend(backend.notices.iter().cloned());
        hooks::name_untrusted_hooks(hub, id, session, thread);
    }
    early.into_iter().try_for_each(|event| hub.emit(&HubEvent::Codex { session, parent, event }))
}

fn broadcast(hub: &mut Hub, id: WorkspaceId, event: Event) -> Result<()> {
    let backend = get(hub, id);
    match event {
        Event::AccountChanged { error } => account::account_changed(hub, id, error),
        Event::Request { id: request, .. } => {
            tracing::warn!("declined a request that names no thread");
            if let Some(codex) = &backend.process {
                codex.answer(&request, &Answer::Decline)?;
            }
        }
        Event::RateLimits(limits) => hub.tell(Update::RateLimits { workspace: id, limits }),
        Event::Prompts(prompts) => backend.prompts = Some(prompts),
        event => {
            if backend.notices.len() < NOTICE_LIMIT && !backend.notices.contains(&event) {
                backend.notices.push(event.clone());
            }
            for session in backend.routes.sessions() {
                hub.emit(&HubEvent::Codex { session, parent: None, event: event.clone() })?;
            }
        }
    }
    Ok(())
}
