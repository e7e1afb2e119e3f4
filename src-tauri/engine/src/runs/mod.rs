//! Turns for a client that has no window, and that waits for their outcome.

mod report;

use std::collections::HashMap;
use std::time::Duration;

use lectern_codex::GoalStatus;
use lectern_model::{
    BlockId, Choice, Code, Ending, Result, RunReport, RunStart, Session, SessionId,
};
pub use report::{last_answer, last_turn_changes};
use tokio::sync::watch;

use crate::hub::{Conversation, Engine, Hub, HubEvent};
use crate::{checks, composer, threads, turns, worktrees};

/// For Codex to end a turn that is stopped, or to start the next one of a goal.
const PATIENCE: Duration = Duration::from_secs(30);

/// Those that have not been reported, by their session and their message.
#[derive(Default)]
struct Runs(HashMap<(SessionId, BlockId), watch::Sender<Stage>>);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Running,
    /// The session's goal is about to start another turn.
    BetweenTurns(End),
    Over(End),
}

#[derive(Clone, Copy, PartialEq)]
struct End {
    ending: Ending,
    last_block: BlockId,
}

pub async fn start_run(
    engine: &Engine,
    session: SessionId,
    text: String,
    choices: Vec<Choice>,
) -> Result<RunStart> {
    choices.iter().try_for_each(composer::check_choice)?;
    engine.with(move |hub| check_no_turn(hub, session)).await?;
    // What was said in another program goes above the message.
    threads::visit(engine.clone(), session, false).await?;
    let (outgoing, problems) = composer::compose_unattended(engine, session, text).await?;
    engine
        .with(move |hub| {
            check_no_turn(hub, session)?;
            if !hub.is_followed(session) {
                return Err(Code::BadRequest.because("Follow the session before running in it."));
            }
            hub.edit_session(session, |it| choices.iter().for_each(|c| c.apply(&mut it.choices)))?;
            checks::require_unless_passed(hub, session)?;
            let message = hub.conversation(session)?.transcript.next_id();
            turns::submit(hub, session, outgoing)?;
            hub.state::<Runs>().0.insert((session, message), watch::Sender::new(Stage::Running));
            Ok(RunStart { message, problems })
        })
        .await
}

pub async fn finish_run(
    engine: &Engine,
    session: SessionId,
    message: BlockId,
) -> Result<RunReport> {
    let (key, unknown) = ((session, message), || Code::NotFound.because("That run is over."));
    let watched =
        engine.with(move |hub| Ok(hub.state::<Runs>().0.get(&key).map(|it| it.subscribe())));
    let mut stage = watched.await?.ok_or_else(unknown)?;
    let end = loop {
        let now = *stage.borrow_and_update();
        let changed = match now {
            Stage::Running => stage.changed().await,
            Stage::BetweenTurns(end) => match tokio::time::timeout(PATIENCE, stage.changed()).await
            {
                Ok(changed) => changed,
                Err(_) => break end,
            },
            Stage::Over(end) => break end,
        };
        changed.map_err(|_| unknown())?;
    };
    engine.with(move |hub| Ok(hub.state::<Runs>().0.remove(&key))).await?;
    report::report(engine, session, message..=end.last_block, end.ending).await
}

pub async fn stop_and_wait(engine: &Engine, session: SessionId) -> Result<bool> {
    let stopped = engine.with(move |hub| {
        let Conversation { turn, checking, .. } = hub.conversation(session)?;
        let turn = turn.as_ref().map(|it| it.ended()).or(checking.as_ref().map(|it| it.ended()));
        let Session { setting_up, schedule, .. } = *hub.session(session)?;
        let is_scheduled_run = schedule.is_some() && hub.holds().any(|(id, _)| id == session);
        let was_at_work = turn.is_some() || setting_up || is_scheduled_run;
        stop(hub, session).map(|()| (was_at_work, turn))
    });
    let (was_at_work, turn) = stopped.await?;
    if let Some(ended) = turn
        && tokio::time::timeout(PATIENCE, ended.cancelled()).await.is_err()
    {
        return Err(Code::Backend.because(
            "Codex does not answer the request to stop. Restart it from the window, or end the run.",
        ));
    }
    Ok(was_at_work)
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::TurnEnded { session, ending } | HubEvent::Checked { session, ending } => {
            if hub.conversation(session)?.checking.is_some() {
                return Ok(());
            }
            let last_block = hub.conversation(session)?.transcript.next_id().previous();
            let goes_on = ending == Ending::Completed && hub.session(session)?.pursues_goal();
            let next = if goes_on { Stage::BetweenTurns } else { Stage::Over };
            advance(hub, session, |_| next(End { ending, last_block }));
        }
        // Only a word from Codex starts a goal's turn, or ends the goal.
        HubEvent::Codex { session, .. } => advance(hub, session, |stage| match stage {
            Stage::BetweenTurns(end) => between_turns(hub, session, end),
            _ => stage,
        }),
        HubEvent::ViewsChanged => stop_abandoned(hub)?,
        _ => {}
    }
    Ok(())
}

/// Moves on the session's run, if it has one that is not over.
fn advance(hub: &Hub, session: SessionId, next: impl Fn(Stage) -> Stage) {
    let runs = hub.peek::<Runs>().into_iter().flat_map(|runs| &runs.0);
    for (_, stage) in runs.filter(|((id, _), _)| *id == session) {
        stage.send_if_modified(|stage| match *stage {
            Stage::Over(_) => false,
            before => std::mem::replace(stage, next(before)) != *stage,
        });
    }
}

fn between_turns(hub: &Hub, session: SessionId, end: End) -> Stage {
    let goal = hub.session(session).ok().and_then(|it| Some(it.goal.as_ref()?.status));
    match goal {
        _ if hub.loaded(session).is_some_and(|it| it.is_busy()) => Stage::Running,
        Some(GoalStatus::Active) => Stage::BetweenTurns(end),
        Some(GoalStatus::Paused) => Stage::Over(End { ending: Ending::Stopped, ..end }),
        _ => Stage::Over(end),
    }
}

/// A run ends with its client, even while a window could show it, unless it was detached.
fn stop_abandoned(hub: &mut Hub) -> Result<()> {
    for key @ (session, _) in Vec::from_iter(hub.state::<Runs>().0.keys().copied()) {
        if !hub.is_followed(session)
            && let Some(stage) = hub.state::<Runs>().0.remove(&key)
            && !matches!(*stage.borrow(), Stage::Over(_))
            && !hub.is_detached(session)
        {
            stop(hub, session)?;
        }
    }
    Ok(())
}

fn stop(hub: &mut Hub, session: SessionId) -> Result<()> {
    hub.emit(&HubEvent::Stopping(session))?;
    turns::stop(hub, session)?;
    worktrees::stop_setup(hub, session)
}

fn check_no_turn(hub: &mut Hub, session: SessionId) -> Result<()> {
    let conversation = hub.conversation(session)?;
    let what = if conversation.turn.is_some() { "a turn" } else { "its check" };
    match conversation.is_busy() {
        true => Err(Code::BadRequest
            .because(format!("Session {session} is running {what}. Wait for it, or stop it."))),
        false => Ok(()),
    }
}
