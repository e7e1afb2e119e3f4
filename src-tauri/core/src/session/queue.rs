//! Messages that wait for the running turn to end.

use super::{Outgoing, Queue, Queued, SessionId};
use crate::Lectern;
use crate::composer::Draft;
use crate::error::{Code, Result};
use crate::hub::Hub;

impl Queue {
    pub(super) fn push(&mut self, message: Outgoing) {
        let id = self.messages.iter().map(|queued| queued.id + 1).max().unwrap_or(1);
        self.messages.push(Queued { id, message, steering: None });
    }

    pub(super) fn pause(&mut self) {
        self.stop_steering();
        self.paused = !self.messages.is_empty();
    }

    /// The turn is over, so what it did not take waits like any other message.
    pub(super) fn stop_steering(&mut self) {
        self.messages.iter_mut().for_each(|queued| queued.steering = None);
    }

    fn take(&mut self, id: u32) -> Result<Outgoing> {
        let waits = |queued: &Queued| queued.id == id && queued.steering.is_none();
        let index = self.messages.iter().position(waits);
        let index =
            index.ok_or_else(|| Code::NotFound.because("That message has gone to Codex."))?;
        Ok(self.messages.remove(index).message)
    }
}

impl Lectern {
    pub async fn remove_queued(&self, session: SessionId, id: u32) -> Result<()> {
        self.take_queued(session, id).await.map(drop)
    }

    /// Takes a message out of the queue, so that it cannot go while it is being edited.
    pub async fn take_queued(&self, session: SessionId, id: u32) -> Result<Draft> {
        let message =
            self.with(move |hub| hub.edit_queue(session, |queue| queue.take(id))?).await?;
        Ok(Draft { text: message.typed.unwrap_or(message.text), images: message.images })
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
