//! Messages that wait for the running turn to end.

use lectern_model::{Draft, Outgoing, Result, SessionId};

use super::{sending, steering};
use crate::hub::{Engine, Hub};

pub async fn remove_queued(engine: &Engine, session: SessionId, id: u32) -> Result<()> {
    engine.with(move |hub| hub.edit_queue(session, |queue| queue.remove(id))?).await.map(drop)
}

/// Takes a message out of the queue, so that it cannot go while it is being edited.
pub async fn take_queued(engine: &Engine, session: SessionId, id: u32) -> Result<Draft> {
    let message =
        engine.with(move |hub| hub.edit_queue(session, |queue| queue.take_to_edit(id))?).await?;
    Ok(message.into_draft())
}

pub async fn resume_queue(engine: &Engine, session: SessionId) -> Result<()> {
    engine
        .with(move |hub| {
            hub.edit_queue(session, |queue| queue.paused = false)?;
            advance_queue(hub, session)
        })
        .await
}

/// Sends, queues or steers with the composer's message, which ends any edit of a queued one.
pub fn submit_draft(hub: &mut Hub, id: SessionId, message: Outgoing, steer: bool) -> Result<()> {
    // A scheduled run that the user writes to is theirs, even while it still runs.
    hub.edit_session(id, |session| session.schedule = None)?;
    let conversation = hub.conversation(id)?;
    let was_edited = !conversation.notes.queue.behind_edited.is_empty();
    let is_queued = conversation.is_busy() && !steer;
    match steer {
        true => steering::steer(hub, id, message)?,
        false => sending::submit(hub, id, message)?,
    }
    if !was_edited {
        return Ok(());
    }
    hub.edit_queue(id, |queue| {
        if is_queued {
            queue.return_edited();
        }
        queue.behind_edited.clear();
    })
}

/// Sends the next message, if nothing stands in its way.
pub(super) fn advance_queue(hub: &mut Hub, id: SessionId) -> Result<()> {
    let conversation = hub.conversation(id)?;
    if conversation.is_busy() || !conversation.notes.queue.is_ready() {
        return Ok(());
    }
    let next = hub.edit_queue(id, |queue| queue.messages.remove(0))?;
    sending::submit(hub, id, next.message)
}
