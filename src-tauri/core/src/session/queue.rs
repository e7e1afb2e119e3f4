//! Messages that wait for the running turn to end.

use super::{Outgoing, Queue, Queued, SessionId};
use crate::Lectern;
use crate::error::Result;
use crate::hub::Hub;

impl Queue {
    pub(super) fn push(&mut self, message: Outgoing) {
        let id = self.messages.iter().map(|queued| queued.id + 1).max().unwrap_or(1);
        self.messages.push(Queued { id, message });
    }

    pub(super) fn pause(&mut self) {
        self.paused = !self.messages.is_empty();
    }
}

impl Lectern {
    pub async fn remove_queued(&self, session: SessionId, id: u32) -> Result<()> {
        self.with(move |hub| hub.edit_queue(session, |queue| queue.messages.retain(|m| m.id != id)))
            .await
    }

    pub async fn resume_queue(&self, session: SessionId) -> Result<()> {
        self.with(move |hub| {
            hub.edit_queue(session, |queue| queue.paused = false)?;
            hub.advance_queue(session)
        })
        .await
    }
}

impl Hub {
    /// Sends the next message, if nothing stands in its way.
    pub(super) fn advance_queue(&mut self, id: SessionId) -> Result<()> {
        let conversation = self.conversation(id)?;
        let queue = &conversation.notes.queue;
        if conversation.turn.is_some() || queue.paused || queue.messages.is_empty() {
            return Ok(());
        }
        let next = self.edit_queue(id, |queue| queue.messages.remove(0))?;
        self.submit(id, next.message)
    }
}
