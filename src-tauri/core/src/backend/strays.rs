//! Finds a session for a thread that no item has named yet. Such a thread is a sub-agent's.

use std::time::Duration;

use lectern_codex::event::Event;
use lectern_codex::request::Answer;

use crate::error::Result;
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::{Notice, Parent};
use crate::workspace::WorkspaceId;

/// A request waits no longer than this for Codex to say whose sub-agent made it.
const PATIENCE: Duration = Duration::from_secs(5);

impl Hub {
    /// Keeps an event until its thread has a session.
    pub(super) fn hold_stray(&mut self, id: WorkspaceId, thread: String, event: Event) {
        if let (Event::TurnStarted { .. } | Event::Request { .. }, Some(codex)) =
            (&event, self.backend(id).process.clone())
        {
            let thread = thread.clone();
            self.app.spawn(|app| async move {
                let parent =
                    match tokio::time::timeout(PATIENCE, codex.parent_thread(&thread)).await {
                        Ok(Ok(parent)) => parent,
                        failure => {
                            tracing::warn!(?failure, "could not look up a sub-agent's parent");
                            None
                        }
                    };
                app.with(move |hub| hub.place_stray(id, thread, parent)).await
            });
        }
        self.backend(id).strays.entry(thread).or_default().push(event);
    }

    fn place_stray(
        &mut self,
        id: WorkspaceId,
        thread: String,
        parent: Option<String>,
    ) -> Result<()> {
        let backend = self.backend(id);
        let Some(events) = backend.strays.get(&thread) else { return Ok(()) };
        if let Some(&(session, parent)) = parent.and_then(|parent| backend.threads.get(&parent)) {
            return self.foster(id, thread, session, parent);
        }
        // An item may still name the thread. Only a request cannot wait for that.
        if !events.iter().any(|event| matches!(event, Event::Request { .. })) {
            return Ok(());
        }
        let mut sessions = backend.sessions();
        if sessions.iter().any(|&session| self.is_working(session)) {
            sessions.retain(|&session| self.is_working(session));
        }
        let in_sight = self.layout.active.filter(|active| sessions.contains(active));
        let Some(session) = in_sight.or(sessions.iter().max().copied()) else {
            return self.decline_stray(id, &thread);
        };
        if sessions.len() > 1 {
            let text =
                "Codex did not say which session started this sub-agent, so it may be another's.";
            let notice = Notice::Warning { text: text.into() };
            self.converse(session, |conversation| conversation.transcript.notice(None, notice))?;
        }
        self.foster(id, thread, session, None)
    }

    fn foster(
        &mut self,
        id: WorkspaceId,
        thread: String,
        session: SessionId,
        parent: Parent,
    ) -> Result<()> {
        let taken = self.backend(id).threads_of(session);
        let is_taken = |block| taken.iter().any(|(_, parent)| *parent == Some(block));
        let block = self.converse(session, |c| c.transcript.foster(parent, is_taken))?;
        self.adopt(id, thread, session, Some(block))
    }

    /// With no session to show it in, a request would hang its turn.
    fn decline_stray(&mut self, id: WorkspaceId, thread: &str) -> Result<()> {
        let backend = self.backend(id);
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
}
