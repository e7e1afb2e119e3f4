//! Stop, in every state of a turn, and the end of turns whose Codex is gone.

use std::time::Duration;

use lectern_model::{Code, Ending, Notice, Parent, Remedy, Result, SessionId};

use super::{goal, progress};
use crate::backend;
use crate::hub::{Hub, Phase};

/// How long Codex has to end a turn before the user is offered a restart.
const PATIENCE: Duration = Duration::from_secs(5);

/// Stops the turn, the check and the goal. A wait for a usage limit stays, for the next window, and
/// so does a message that was in line.
pub fn stop_work(hub: &mut Hub, id: SessionId) -> Result<()> {
    goal::stop_goal(hub, id)?;
    hub.edit_conversation(id, |conversation| {
        if let Some(checking) = &mut conversation.checking {
            checking.ending = Ending::Stopped;
            checking.stop.cancel();
        }
    })?;
    stop_turn(hub, id)
}

pub(super) fn check_not_busy(hub: &mut Hub, id: SessionId) -> Result<()> {
    let conversation = hub.conversation(id)?;
    let what = if conversation.turn.is_some() { "turn" } else { "check" };
    match conversation.is_busy() {
        true => {
            Err(Code::BadRequest
                .because(format!("Wait for the running {what} to end, or stop it.")))
        }
        false => Ok(()),
    }
}

pub(super) fn stop_turn(hub: &mut Hub, id: SessionId) -> Result<()> {
    let stopped = hub.edit_conversation(id, |conversation| {
        let turn = conversation.turn.as_mut()?;
        let again = std::mem::replace(&mut turn.stopping, true);
        if let (Phase::Preparing, Some(block)) = (turn.phase, turn.message) {
            conversation.transcript.unsent(block, "Stopped before it was sent.".into());
        }
        Some((turn.phase, again, turn.ended()))
    })?;
    let Some((phase, again, ended)) = stopped else { return Ok(()) };
    if phase == Phase::Preparing {
        return progress::end_turn(hub, id, Ending::Stopped);
    }
    if !again {
        hub.engine().spawn(|engine| async move {
            if tokio::time::timeout(PATIENCE, ended.cancelled()).await.is_ok() {
                return Ok(());
            }
            let message = "Codex does not answer the request to stop.".to_owned();
            let remedy = Some(Remedy::Restart);
            engine
                .with(move |hub| {
                    hub.edit_conversation(id, |c| c.transcript.error(message, None, remedy))
                })
                .await
        });
    }
    // Codex cannot interrupt a turn that it has not announced; its start brings us back here.
    interrupt(hub, id)
}

/// Interrupts the session's own thread and its sub-agents'.
pub(super) fn interrupt(hub: &mut Hub, id: SessionId) -> Result<()> {
    interrupt_where(hub, id, |_| true)
}

/// Interrupts the threads whose blocks nest under a `wanted` parent.
pub fn interrupt_where(
    hub: &mut Hub,
    id: SessionId,
    wanted: impl Fn(Parent) -> bool,
) -> Result<()> {
    let backend = backend::get(hub, hub.session(id)?.workspace);
    let Some(codex) = backend.process() else { return Ok(()) };
    for (thread, parent) in backend.routes.threads_of(id).into_iter().filter(|it| wanted(it.1)) {
        let Some(turn) = hub.conversation(id)?.transcript.turn(parent) else { continue };
        let (codex, turn) = (codex.clone(), turn.to_owned());
        hub.engine().spawn(|_| async move {
            // The turn may have just ended by itself. If it goes on, the user hears of that.
            if let Err(error) = codex.interrupt(&thread, Some(&turn)).await {
                tracing::info!(%error, "Codex did not take an interrupt");
            }
            Ok(())
        });
    }
    Ok(())
}

/// Codex leaves an interrupted turn's commands running.
pub fn end_commands(
    hub: &mut Hub,
    id: SessionId,
    parent: Parent,
    items: Vec<String>,
) -> Result<()> {
    let backend = backend::get(hub, hub.session(id)?.workspace);
    let Some(codex) = backend.process().filter(|_| !items.is_empty()) else {
        return Ok(());
    };
    for (thread, _) in backend.routes.threads_of(id).into_iter().filter(|it| it.1 == parent) {
        let (codex, items) = (codex.clone(), items.clone());
        hub.engine().spawn(|_| async move { Ok(codex.end_commands(&thread, &items).await?) });
    }
    Ok(())
}

/// Ends what a session had going in a process that is gone. `crash` has its reason and stderr.
pub fn abandon(hub: &mut Hub, id: SessionId, crash: Option<(&str, &str)>) -> Result<()> {
    let cut = hub.edit_conversation(id, |conversation| {
        // A message that is still on its way finds the next process by itself.
        let turn = conversation.turn.as_ref();
        let waiting = turn.filter(|turn| turn.phase == Phase::Preparing);
        let transcript = &mut conversation.transcript;
        transcript.abandon();
        if let Some(message) = waiting.and_then(|turn| turn.message) {
            transcript.resend(message);
        }
        let Some(turn) = turn.filter(|_| waiting.is_none()) else { return false };
        match crash {
            Some((reason, stderr)) => transcript.error(
                format!("{reason} The next message restarts it."),
                Some(stderr.to_owned()).filter(|tail| !tail.trim().is_empty()),
                (turn.phase == Phase::Started).then_some(Remedy::Retry),
            ),
            None => transcript.notice(None, Notice::Interrupted),
        }
        true
    })?;
    match (cut, crash) {
        (false, _) => Ok(()),
        (true, Some(_)) => progress::end_turn(hub, id, Ending::Failed),
        (true, None) => progress::end_turn(hub, id, Ending::Stopped),
    }
}
