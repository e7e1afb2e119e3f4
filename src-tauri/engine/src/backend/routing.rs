//! Finds the session that each of a process's events belongs to.

use lectern_codex::event::{Envelope, Event};
use lectern_codex::request::Answer;
use lectern_model::{Parent, Result, SessionId, Update, WorkspaceId};

use super::{account, backend_of, hooks, strays};
use crate::hub::{Hub, HubEvent};

const NOTICE_LIMIT: usize = 32;

pub(super) fn route(
    hub: &mut Hub,
    id: WorkspaceId,
    Envelope { thread, event }: Envelope,
) -> Result<()> {
    let backend = backend_of(hub, id);
    // These concern the whole process, whichever thread they name.
    let thread = thread.filter(|_| !matches!(event, Event::RateLimits(_) | Event::Prompts(_)));
    let Some(thread) = thread else { return broadcast(hub, id, event) };
    if let Some(&(session, parent)) = backend.threads.get(&thread) {
        return hub.emit(&HubEvent::Codex { session, parent, event });
    }
    strays::hold_stray(hub, id, thread, event);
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
    let backend = backend_of(hub, id);
    if backend.threads.contains_key(&thread) {
        return Ok(());
    }
    let mut early = backend.strays.remove(&thread).unwrap_or_default();
    backend.threads.insert(thread.clone(), (session, parent));
    if parent.is_none() {
        early.extend(backend.notices.iter().cloned());
        hooks::name_untrusted_hooks(hub, id, session, thread);
    }
    early.into_iter().try_for_each(|event| hub.emit(&HubEvent::Codex { session, parent, event }))
}

fn broadcast(hub: &mut Hub, id: WorkspaceId, event: Event) -> Result<()> {
    let backend = backend_of(hub, id);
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
            for session in backend.sessions() {
                hub.emit(&HubEvent::Codex { session, parent: None, event: event.clone() })?;
            }
        }
    }
    Ok(())
}
