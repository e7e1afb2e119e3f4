//! Adding a message to the running turn.
//!
//! Such a message stays in the queue until Codex echoes it. So whichever way the race with the
//! turn's end goes, it is either in that turn or still queued.

use lectern_codex::event::{Event, Item};
use lectern_model::{Outgoing, Queued, Result, SessionId, now};

use super::sending;
use crate::backend;
use crate::hub::{Hub, Phase, Turn};

/// Like [`sending::submit`], and tries the running turn first.
pub fn steer(hub: &mut Hub, id: SessionId, message: Outgoing) -> Result<()> {
    let running = hub.conversation(id)?.turn.is_some();
    sending::submit(hub, id, message)?;
    let last = hub.conversation(id)?.notes.queue.messages.last().filter(|_| running);
    last.map(|queued| queued.id).map_or(Ok(()), |queued| steer_queued(hub, id, queued))
}

pub fn steer_queued(hub: &mut Hub, id: SessionId, queued: u32) -> Result<()> {
    let profile = hub.session(id)?.choices.profile_id().map(str::to_owned);
    // A turn keeps its access, so a message that is meant to have another waits for its own.
    let has_access = hub.conversation(id)?.profile == profile;
    let is_open = |turn: &&Turn| has_access && !turn.stopping;
    let Some(phase) = hub.conversation(id)?.turn.as_ref().filter(is_open).map(|turn| turn.phase)
    else {
        return Ok(());
    };
    let client_id = format!("lectern-{id}-{queued}-{}", now());
    let marked = hub.edit_queue(id, |queue| queue.start_steering(queued, client_id))?;
    // Codex cannot steer a turn that it has not announced; its start takes those that wait.
    offer_to_turn(hub, id, marked.filter(|_| phase == Phase::Started).into_iter().collect())
}

/// Steers a turn that has just started with the messages that were meant for it.
pub(super) fn steer_waiting(hub: &mut Hub, id: SessionId) -> Result<()> {
    let queued = hub.conversation(id)?.notes.queue.messages.iter();
    let waiting = queued.filter(|queued| queued.steering.is_some()).cloned().collect();
    offer_to_turn(hub, id, waiting)
}

fn offer_to_turn(hub: &mut Hub, id: SessionId, messages: Vec<Queued>) -> Result<()> {
    let session = hub.session(id)?;
    let (workspace, thread) = (session.workspace, session.thread.clone());
    let turn = hub.conversation(id)?.transcript.turn(None).map(str::to_owned);
    let process = backend::get(hub, workspace).process();
    let (Some(codex), Some(thread), Some(turn)) = (process, thread, turn) else {
        return Ok(());
    };
    hub.engine().spawn(|engine| async move {
        for Queued { message, steering, .. } in messages {
            engine.save().await?;
            let client_id = steering.unwrap_or_default();
            let message =
                sending::message_for(&engine, &codex, id, client_id.clone(), &message).await?;
            let error = match codex.steer(&thread, &turn, &message).await {
                Ok(()) => continue,
                Err(error) => error,
            };
            tracing::info!(%error, "a message could not steer, and stays queued");
            engine.with(move |hub| hub.edit_queue(id, |it| it.cancel_steering(&client_id))).await?;
        }
        Ok(())
    });
    Ok(())
}

/// A hook has blocked the first message on its way into the turn, so no echo will come.
pub(super) fn steering_blocked(hub: &mut Hub, id: SessionId) -> Result<()> {
    let queue = &hub.conversation(id)?.notes.queue;
    let Some(index) = queue.messages.iter().position(|it| it.steering.is_some()) else {
        return Ok(());
    };
    let Queued { message, .. } = hub.edit_queue(id, |queue| queue.messages.remove(index))?;
    hub.edit_conversation(id, |conversation| {
        let block = conversation.transcript.say(message);
        conversation.transcript.block_message(block);
    })
}

/// Moves a steering message from the queue to the transcript, if `event` is its echo.
pub(super) fn take_steered(hub: &mut Hub, id: SessionId, event: &Event) -> Result<()> {
    let Event::Item { item: Item::UserMessage { text, client_id, .. }, completed, .. } = event
    else {
        return Ok(());
    };
    let queue = &hub.conversation(id)?.notes.queue;
    let Some(index) = queue.position_of_echo(client_id.as_deref(), text, *completed) else {
        return Ok(());
    };
    let Queued { message, .. } = hub.edit_queue(id, |queue| queue.messages.remove(index))?;
    hub.edit_conversation(id, |conversation| conversation.transcript.say(message))?;
    // Were we killed now, the message must not come back in the queue.
    hub.save();
    Ok(())
}
