//! Adding a message to the running turn.
//!
//! Such a message stays in the queue until Codex echoes it. So whichever way the race with the
//! turn's end goes, it is either in that turn or still queued.

use lectern_codex::event::{Event, Item};

use super::turn::{Phase, Turn};
use super::{Outgoing, Queued, SessionId};
use crate::Lectern;
use crate::error::Result;
use crate::hub::{Hub, now};

impl Lectern {
    /// Where Codex cannot steer, the message stays queued.
    pub async fn steer_queued(&self, session: SessionId, id: u32) -> Result<()> {
        self.with(move |hub| hub.steer_queued(session, id)).await
    }
}

impl Hub {
    /// Like [`Self::submit`], and tries the running turn first.
    pub fn steer(&mut self, id: SessionId, message: Outgoing) -> Result<()> {
        let running = self.conversation(id)?.turn.is_some();
        self.submit(id, message)?;
        let last = self.conversation(id)?.notes.queue.messages.last().filter(|_| running);
        last.map(|queued| queued.id).map_or(Ok(()), |queued| self.steer_queued(id, queued))
    }

    fn steer_queued(&mut self, id: SessionId, queued: u32) -> Result<()> {
        let profile = self.session(id)?.choices.profile_id().map(str::to_owned);
        // A turn keeps its access, so a message that is meant to have another waits for its own.
        let is_open =
            |turn: &&Turn| !turn.stopping && (turn.message.is_none() || turn.profile == profile);
        let Some(phase) =
            self.conversation(id)?.turn.as_ref().filter(is_open).map(|turn| turn.phase)
        else {
            return Ok(());
        };
        let marked = self.edit_queue(id, |queue| {
            let found = queue.messages.iter_mut().find(|other| other.id == queued)?;
            (found.steering.is_none() && found.message.task.is_none()).then(|| {
                found.steering = Some(format!("lectern-{id}-{queued}-{}", now()));
                found.clone()
            })
        })?;
        // Codex cannot steer a turn that it has not announced; its start takes those that wait.
        self.offer_to_turn(id, marked.filter(|_| phase == Phase::Started).into_iter().collect())
    }

    /// Steers a turn that has just started with the messages that were meant for it.
    pub(super) fn steer_waiting(&mut self, id: SessionId) -> Result<()> {
        let queued = self.conversation(id)?.notes.queue.messages.iter();
        let waiting = queued.filter(|queued| queued.steering.is_some()).cloned().collect();
        self.offer_to_turn(id, waiting)
    }

    fn offer_to_turn(&mut self, id: SessionId, messages: Vec<Queued>) -> Result<()> {
        let session = self.session(id)?;
        let (workspace, thread) = (session.workspace, session.thread.clone());
        let turn = self.conversation(id)?.transcript.turn(None).map(str::to_owned);
        let process = self.backend(workspace).process.clone();
        let (Some(codex), Some(thread), Some(turn)) = (process, thread, turn) else {
            return Ok(());
        };
        self.app.spawn(|app| async move {
            for Queued { message, steering, .. } in messages {
                let client_id = steering.clone().unwrap_or_default();
                let message = app.message_for(&codex, id, client_id, &message).await?;
                let error = match codex.steer(&thread, &turn, &message).await {
                    Ok(()) => continue,
                    Err(error) => error,
                };
                tracing::info!(%error, "a message could not steer, and stays queued");
                app.with(move |hub| {
                    hub.edit_queue(id, |queue| {
                        let ours = queue.messages.iter_mut().filter(|it| it.steering == steering);
                        ours.for_each(|queued| queued.steering = None);
                    })
                })
                .await?;
            }
            Ok(())
        });
        Ok(())
    }

    /// A hook has blocked the first message on its way into the turn, so no echo will come.
    pub(super) fn steering_blocked(&mut self, id: SessionId) -> Result<()> {
        let queue = &self.conversation(id)?.notes.queue;
        let Some(index) = queue.messages.iter().position(|it| it.steering.is_some()) else {
            return Ok(());
        };
        let Queued { message, .. } = self.edit_queue(id, |queue| queue.messages.remove(index))?;
        self.converse(id, |conversation| {
            let block = conversation.transcript.say(message);
            conversation.transcript.block_message(block);
        })
    }

    /// Moves a steering message from the queue to the transcript, if `event` is its echo.
    pub(super) fn take_steered(&mut self, id: SessionId, event: &Event) -> Result<()> {
        let Event::Item { item: Item::UserMessage { text, client_id, .. }, completed, .. } = event
        else {
            return Ok(());
        };
        let is_echoed = |queued: &Queued| match client_id {
            Some(_) => queued.steering == *client_id,
            // Older versions return no id, and tell of each message twice.
            None => queued.steering.is_some() && !completed && queued.message.text == *text,
        };
        let queue = &self.conversation(id)?.notes.queue;
        let Some(index) = queue.messages.iter().position(is_echoed) else { return Ok(()) };
        let Queued { message, .. } = self.edit_queue(id, |queue| queue.messages.remove(index))?;
        self.converse(id, |conversation| conversation.transcript.say(message))?;
        // Were we killed now, the message must not come back in the queue.
        self.save();
        Ok(())
    }
}
