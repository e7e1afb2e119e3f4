//! When a check runs, and what follows it: a round of repair, or the rest of the session's work.

use std::collections::HashMap;

use lectern_codex::{Event, GoalStatus};
use lectern_model::{Activity, CheckState, Ending, Notice, Outgoing, Result, SessionId};
use tokio_util::sync::CancellationToken;

use super::{is_repairable, running};
use crate::hub::{Checking, Engine, Hub, HubEvent};
use crate::shell::Outcome;
use crate::{changes, slots, turns};

#[derive(Default)]
struct Cycles(HashMap<SessionId, Cycle>);

/// What a session keeps from one message until its check and repairs are over.
#[derive(Default)]
pub(super) struct Cycle {
    /// The rounds of repair so far.
    round: u8,
    /// The check runs at the next chance, whether or not anything has changed.
    pub is_due: bool,
    /// A goal starts its next turn at once, so the check waits for its last.
    awaits_goal: bool,
}

pub(super) fn of(hub: &mut Hub, id: SessionId) -> &mut Cycle {
    hub.state::<Cycles>().0.entry(id).or_default()
}

pub(super) fn forget(hub: &mut Hub, id: SessionId) {
    hub.state::<Cycles>().0.remove(&id);
}

pub(super) fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::TurnEnded { session, ending } => turn_ended(hub, session, ending),
        HubEvent::Codex { session, parent: None, event: Event::Goal(_) } => {
            goal_changed(hub, session)
        }
        // Its files would pass for the turn's, so the check gives way to one that Codex begins.
        HubEvent::Codex { session, parent: None, event: Event::TurnStarted { .. } } => {
            if let Some(checking) = &hub.conversation(session)?.checking {
                checking.stop.cancel();
                of(hub, session).is_due = true;
            }
            Ok(())
        }
        HubEvent::Deleted(session) => {
            forget(hub, session);
            Ok(())
        }
        _ => Ok(()),
    }
}

pub(super) fn begin_by_hand(hub: &mut Hub, id: SessionId) -> Result<()> {
    let has_failed = hub.conversation(id)?.notes.failed;
    let stop = hold(hub, id, if has_failed { Ending::Failed } else { Ending::Completed })?;
    let admitted = slots::enter(hub, id)?;
    hub.engine().spawn(|engine| async move {
        stop.run_until_cancelled(admitted.cancelled()).await;
        let ran = running::run(&engine, id, 0, &stop).await;
        engine.with(move |hub| conclude(hub, id, None)).await.and(ran.map(drop))
    });
    Ok(())
}

/// `round` has this one's number, and how many there can be.
pub(super) fn repair_request(
    state: CheckState,
    outcome: &Outcome,
    round: Option<(u8, u8)>,
) -> Outgoing {
    let round = round.map_or(String::new(), |(this, most)| format!(" (Round {this} of {most})"));
    let typed = format!("{} Find the cause, and fix it.{round}", state.in_words());
    let rule = "Do not weaken the check to make it pass. It runs again after your turn.";
    let text = format!("{typed} {rule}\n\n{}", outcome.report());
    Outgoing::summed_up(typed, text)
}

fn turn_ended(hub: &mut Hub, id: SessionId, ending: Ending) -> Result<()> {
    if ending != Ending::Completed {
        forget(hub, id);
    }
    if hub.conversation(id)?.checking.is_some() {
        // The check that gave way to this turn has yet to end, and takes it from there.
        return hub.edit_conversation(id, |conversation| {
            conversation.checking.iter_mut().for_each(|checking| checking.ending = ending);
        });
    }
    match ending {
        Ending::Completed if hub.session(id)?.pursues_goal() => of(hub, id).awaits_goal = true,
        Ending::Completed => begin_after_turn(hub, id)?,
        Ending::Stopped | Ending::Failed => {}
    }
    Ok(())
}

/// A goal can end between two turns, as it does when its budget is spent.
fn goal_changed(hub: &mut Hub, id: SessionId) -> Result<()> {
    let is_awaited = hub.state::<Cycles>().0.get(&id).is_some_and(|it| it.awaits_goal);
    if !is_awaited || hub.session(id)?.pursues_goal() || hub.conversation(id)?.is_busy() {
        return Ok(());
    }
    if hub.session(id)?.goal.as_ref().is_some_and(|goal| goal.status == GoalStatus::Paused) {
        forget(hub, id);
        return turns::go_on(hub, id, Ending::Stopped);
    }
    begin_after_turn(hub, id)?;
    turns::go_on(hub, id, Ending::Completed)
}

/// The check has the slot of the turn that it follows.
fn begin_after_turn(hub: &mut Hub, id: SessionId) -> Result<()> {
    if hub.session(id)?.check.is_none() {
        forget(hub, id);
        return Ok(());
    }
    of(hub, id).awaits_goal = false;
    let stop = hold(hub, id, Ending::Completed)?;
    hub.engine().spawn(|engine| async move {
        let (ran, failure) = match run_if_due(&engine, id, &stop).await {
            Ok(ran) => (ran, Ok(())),
            Err(error) => (None, Err(error)),
        };
        engine.with(move |hub| conclude(hub, id, ran)).await.and(failure)
    });
    Ok(())
}

/// Keeps the session at work, and its queue back, until [`conclude`].
fn hold(hub: &mut Hub, id: SessionId, ending: Ending) -> Result<CancellationToken> {
    let checking = Checking::new(ending);
    let stop = checking.stop.clone();
    hub.edit_conversation(id, |conversation| conversation.checking = Some(checking))?;
    Ok(stop)
}

async fn run_if_due(
    engine: &Engine,
    id: SessionId,
    stop: &CancellationToken,
) -> Result<Option<(CheckState, Outcome)>> {
    changes::settled(engine, id).await?;
    let stopped = stop.clone();
    let due = engine.with(move |hub| {
        if stopped.is_cancelled() {
            return Ok(None);
        }
        let latest = changes::ledger(hub, id)?.latest_change();
        let checked = hub.session(id)?.verdict.as_ref().and_then(|verdict| verdict.turn);
        let cycle = of(hub, id);
        let round = cycle.round;
        if std::mem::take(&mut cycle.is_due) || latest != checked {
            return Ok(Some(round));
        }
        if round > 0 {
            let text = "That round changed no file, so the check was not run again.".to_owned();
            hub.edit_conversation(id, |c| c.transcript.notice(None, Notice::Warning { text }))?;
        }
        Ok(None)
    });
    match due.await? {
        Some(round) => running::run(engine, id, round, stop).await,
        None => Ok(None),
    }
}

/// `ran` is a run that the agent may be asked to repair.
fn conclude(hub: &mut Hub, id: SessionId, ran: Option<(CheckState, Outcome)>) -> Result<()> {
    let Some(checking) = hub.edit_conversation(id, |it| it.checking.take())? else { return Ok(()) };
    let (ending, was_stopped) = (checking.ending, checking.stop.is_cancelled());
    if hub.conversation(id)?.turn.is_some() {
        return Ok(());
    }
    if ending == Ending::Completed && was_stopped && of(hub, id).is_due {
        turn_ended(hub, id, ending)?;
        return turns::go_on(hub, id, ending);
    }
    let session = hub.session(id)?;
    // A message would pass over a question that the agent has left open.
    let may_repair = !was_stopped && session.activity != Activity::Waiting;
    let most = session.check.as_ref().filter(|_| may_repair).map_or(0, |check| check.repairs);
    let round = &mut of(hub, id).round;
    if let Some((state, outcome)) = ran.filter(|it| is_repairable(it.0) && *round < most) {
        *round += 1;
        let request = repair_request(state, &outcome, Some((*round, most)));
        return turns::submit(hub, id, request);
    }
    forget(hub, id);
    hub.emit(&HubEvent::Checked { session: id, ending })?;
    turns::go_on(hub, id, ending)
}
