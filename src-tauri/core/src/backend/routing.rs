//! Finds the session that each of a process's events belongs to.

use lectern_codex::event::{Envelope, Event};
use lectern_codex::request::Answer;

use crate::contract::Update;
use crate::error::Result;
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::Parent;
use crate::workspace::WorkspaceId;

const NOTICE_LIMIT: usize = 32;

impl Hub {
    pub(super) fn route(
        &mut self,
        id: WorkspaceId,
        Envelope { thread, event }: Envelope,
    ) -> Result<()> {
        let backend = self.backend(id);
        // These concern the whole process, whichever thread they name.
        let thread = thread.filter(|_| !matches!(event, Event::RateLimits(_) | Event::Prompts(_)));
        let Some(thread) = thread else { return self.broadcast(id, event) };
        if let Some(&(session, parent)) = backend.threads.get(&thread) {
            return self.reduce(session, parent, event);
        }
        self.hold_stray(id, thread, event);
        Ok(())
    }

    /// Sends a thread's events to a session from now on, starting with those that came early.
    pub fn adopt(
        &mut self,
        id: WorkspaceId,
        thread: String,
        session: SessionId,
        parent: Parent,
    ) -> Result<()> {
        let backend = self.backend(id);
        if backend.threads.contains_key(&thread) {
            return Ok(());
        }
        let mut early = backend.strays.remove(&thread).unwrap_or_default();
        backend.threads.insert(thread.clone(), (session, parent));
        if parent.is_none() {
            early.extend(backend.notices.iter().cloned());
            self.name_untrusted_hooks(id, session, thread);
        }
        early.into_iter().try_for_each(|event| self.reduce(session, parent, event))
    }

    fn broadcast(&mut self, id: WorkspaceId, event: Event) -> Result<()> {
        let backend = self.backend(id);
        match event {
            Event::AccountChanged { error } => self.account_changed(id, error),
            Event::Request { id: request, .. } => {
                tracing::warn!("declined a request that names no thread");
                if let Some(codex) = &backend.process {
                    codex.answer(&request, &Answer::Decline)?;
                }
            }
            Event::RateLimits(limits) => {
                self.viewer.tell(Update::RateLimits { workspace: id, limits })
            }
            Event::Prompts(prompts) => backend.prompts = Some(prompts),
            event => {
                if backend.notices.len() < NOTICE_LIMIT && !backend.notices.contains(&event) {
                    backend.notices.push(event.clone());
                }
                for session in backend.sessions() {
                    self.reduce(session, None, event.clone())?;
                }
            }
        }
        Ok(())
    }
}
