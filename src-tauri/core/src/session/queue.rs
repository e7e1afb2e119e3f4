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

    fn position_of_waiting(&self, id: u32) -> Result<usize> {
        let waits = |queued: &Queued| queued.id == id && queued.steering.is_none();
        let index = self.messages.iter().position(waits);
        index.ok_or_else(|| {
            Code::NotFound
                .because("That message has gone to Codex. To take it back, stop the turn.")
        })
    }

    fn remove(&mut self, id: u32) -> Result<Outgoing> {
        Ok(self.messages.remove(self.position_of_waiting(id)?).message)
    }

    fn take_to_edit(&mut self, id: u32) -> Result<Outgoing> {
        let behind = &self.messages[self.position_of_waiting(id)? + 1..];
        self.behind_edited.extend(behind.iter().map(|queued| queued.id));
        self.remove(id)
    }

    /// Moves the last message ahead of those that were behind the edited one.
    fn return_edited(&mut self) {
        let is_behind = |queued: &Queued| self.behind_edited.contains(&queued.id);
        if let Some(place) = self.messages.iter().position(is_behind) {
            self.messages[place..].rotate_right(1);
        }
    }
}

impl Lectern {
    pub async fn remove_queued(&self, session: SessionId, id: u32) -> Result<()> {
        self.with(move |hub| hub.edit_queue(session, |queue| queue.remove(id))?).await.map(drop)
    }

    /// Takes a message out of the queue, so that it cannot go while it is being edited.
    pub async fn take_queued(&self, session: SessionId, id: u32) -> Result<Draft> {
        let message =
            self.with(move |hub| hub.edit_queue(session, |queue| queue.take_to_edit(id))?).await?;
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
    /// Sends, queues or steers with the composer's message, which ends any edit of a queued one.
    pub(crate) fn submit_draft(
        &mut self,
        id: SessionId,
        message: Outgoing,
        steer: bool,
    ) -> Result<()> {
        let conversation = self.conversation(id)?;
        let was_edited = !conversation.notes.queue.behind_edited.is_empty();
        let is_queued = conversation.turn.is_some() && !steer;
        match steer {
            true => self.steer(id, message)?,
            false => self.submit(id, message)?,
        }
        if !was_edited {
            return Ok(());
        }
        self.edit_queue(id, |queue| {
            if is_queued {
                queue.return_edited();
            }
            queue.behind_edited.clear();
        })
    }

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
