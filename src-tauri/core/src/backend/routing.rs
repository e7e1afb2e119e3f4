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
        // A turn on a thread that we did not start is a sub-agent's.
        if let (Event::TurnStarted { .. } | Event::Request { .. }, Some(codex)) =
            (&event, &backend.process)
        {
            let (codex, thread) = (codex.clone(), thread.clone());
            self.app.spawn(|app| async move {
                let parent = codex.parent_thread(&thread).await;
                app.with(move |hub| hub.place_stray(id, thread, parent.ok().flatten())).await
            });
        }
        self.backend(id).strays.entry(thread).or_default().push(event);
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
        if parent.is_none() {
            early.extend(backend.notices.iter().cloned());
        }
        backend.threads.insert(thread, (session, parent));
        early.into_iter().try_for_each(|event| self.reduce(session, parent, event))
    }

    fn place_stray(
        &mut self,
        id: WorkspaceId,
        thread: String,
        parent: Option<String>,
    ) -> Result<()> {
        let backend = self.backend(id);
        if !backend.strays.contains_key(&thread) {
            return Ok(());
        }
        if let Some(&(session, parent)) = parent.and_then(|parent| backend.threads.get(&parent)) {
            let taken = backend.threads_of(session);
            let is_taken = |block| taken.iter().any(|(_, parent)| *parent == Some(block));
            let block = self.converse(session, |c| c.transcript.foster(parent, is_taken))?;
            return self.adopt(id, thread, session, Some(block));
        }
        // An item may still name the thread, but a request with no card would hang its turn.
        let (Some(codex), Some(events)) = (&backend.process, backend.strays.get_mut(&thread))
        else {
            return Ok(());
        };
        for event in events.extract_if(.., |event| matches!(event, Event::Request { .. })) {
            if let Event::Request { id, .. } = event {
                tracing::warn!(thread, "declined a request from a thread of no session");
                codex.answer(&id, &Answer::Decline)?;
            }
        }
        Ok(())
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
