//! A thread's goal. While it is active, Codex follows each turn with another of its own.

use std::time::Duration;

use lectern_codex::event::Goal;
use lectern_codex::{Codex, GoalStatus};
use lectern_model::{Code, Ending, Result, Session, SessionId, title_of};
use tokio_util::sync::CancellationToken;

use super::{progress, stopping};
use crate::hub::{Engine, Hub, Phase, Turn};
use crate::{backend, changes, threads};

/// How long a session counts as running while Codex has yet to start a resumed goal's turn.
const START_PATIENCE: Duration = Duration::from_secs(5);
/// How long an active goal counts as work, after a turn that Codex has yet to follow with another.
const NEXT_TURN_PATIENCE: Duration = Duration::from_secs(30);

pub async fn resume_goal(engine: &Engine, session: SessionId) -> Result<()> {
    if engine.with(move |hub| Ok(hub.session(session)?.goal.is_none())).await? {
        return Err(Code::BadRequest.because("This session has no goal. Send a message."));
    }
    pursue(engine, session).await
}

/// The turn that follows is opened here, so that its snapshot comes before Codex can write.
async fn pursue(engine: &Engine, session: SessionId) -> Result<()> {
    let ended = engine.with(move |hub| await_goal_turn(hub, session)).await?;
    let resumed = activate_goal(engine, session, &ended).await;
    let patience = if resumed.is_ok() { START_PATIENCE } else { Duration::ZERO };
    engine.spawn(|engine| async move {
        tokio::time::sleep(patience).await;
        engine
            .with(move |hub| {
                let current = hub.conversation(session)?.turn.as_ref();
                let is_waiting = !ended.is_cancelled()
                    && current.is_some_and(|turn| turn.phase == Phase::Preparing);
                if is_waiting { progress::end_turn(hub, session, Ending::Stopped) } else { Ok(()) }
            })
            .await
    });
    resumed
}

pub async fn set_goal(
    engine: &Engine,
    session: SessionId,
    objective: String,
    token_budget: Option<u32>,
) -> Result<()> {
    if objective.trim().is_empty() {
        return Err(Code::BadRequest.because("Say what the goal is."));
    }
    let has_turn = move |hub: &mut Hub| Ok(hub.conversation(session)?.turn.is_some());
    // Loading it anew replaces a thread that has had no turn, and the goal would stay behind.
    if !engine.with(has_turn).await? {
        threads::connect_for_turn(engine, session, false).await?;
    }
    let (codex, thread) = threads::connect(engine, session).await?;
    // Codex would charge the new goal with the tokens of the old one.
    if codex.goal(&thread).await?.is_some_and(|old| is_replaced(&old, objective.trim())) {
        codex.clear_goal(&thread).await?;
    }
    // An idle thread would start on an active goal before its snapshot is taken.
    let is_running = engine.with(has_turn).await?;
    let goal = codex.set_goal(&thread, objective.trim(), token_budget, is_running).await?;
    engine
        .with(move |hub| {
            hub.edit_session(session, |it| {
                it.title = it.title.take().or_else(|| title_of(&objective));
                it.goal = Some(goal);
            })
        })
        .await?;
    if is_running { Ok(()) } else { pursue(engine, session).await }
}

/// Whether setting `objective` begins another goal, rather than amending this one or its budget.
fn is_replaced(old: &Goal, objective: &str) -> bool {
    old.status == GoalStatus::Complete
        || (old.status == GoalStatus::BudgetLimited && old.objective != objective)
}

/// Unlike Stop, it lets a turn that is running go on to its end.
pub async fn pause_goal(engine: &Engine, session: SessionId) -> Result<()> {
    let own = engine.with(move |hub| {
        hub.edit_conversation(session, |conversation| conversation.goal_waits = false)?;
        hub.session(session).cloned()
    });
    let Session { workspace, thread: Some(thread), .. } = own.await? else { return Ok(()) };
    let codex = backend::codex(engine, workspace).await?;
    codex.pause_goal(&thread).await?;
    threads::read_goal(engine, session, &codex, &thread).await
}

/// A turn that is running goes on to its end.
pub async fn clear_goal(engine: &Engine, session: SessionId) -> Result<()> {
    let own = engine.with(move |hub| hub.session(session).cloned()).await?;
    if let Some(thread) = &own.thread {
        let codex = backend::codex(engine, own.workspace).await?;
        threads::unarchive(engine, &codex, session).await?;
        codex.clear_goal(thread).await?;
    }
    engine.with(move |hub| hub.edit_session(session, |it| it.goal = None)).await
}

async fn activate_goal(engine: &Engine, id: SessionId, ended: &CancellationToken) -> Result<()> {
    let (codex, thread, choices) = threads::connect_for_turn(engine, id, false).await?;
    changes::before_turn(engine, id, None).await?;
    if ended.is_cancelled() {
        return Ok(());
    }
    engine.with(move |hub| hub.edit_conversation(id, |it| it.goal_waits = false)).await?;
    codex.resume_goal(&thread, &choices).await?;
    // A Stop meanwhile found no active goal to pause.
    if ended.is_cancelled() {
        pause(engine.clone(), id, codex, thread).await?;
    }
    Ok(())
}

async fn pause(engine: Engine, id: SessionId, codex: Codex, thread: String) -> Result<()> {
    codex
        .pause_goal(&thread)
        .await
        .map_err(|error| Code::Backend.because(format!("The goal could not be paused. {error}")))?;
    // The stopped turn can have ended by itself, and the goal begun the next.
    engine
        .with(move |hub| {
            let turn = hub.conversation(id)?.turn.as_ref();
            let is_goals =
                turn.is_some_and(|it| it.message.is_none() && it.phase == Phase::Started);
            if is_goals { stopping::stop_turn(hub, id) } else { Ok(()) }
        })
        .await
}

fn await_goal_turn(hub: &mut Hub, id: SessionId) -> Result<CancellationToken> {
    stopping::check_not_busy(hub, id)?;
    let profile = hub.session(id)?.choices.profile_id().map(str::to_owned);
    let turn = Turn::new(Phase::Preparing, None);
    let ended = turn.ended();
    hub.edit_conversation(id, |it| (it.turn, it.profile) = (Some(turn), profile))?;
    Ok(ended)
}

/// Between two turns of a goal, a session only looks idle.
pub(super) fn turn_ended(hub: &mut Hub, id: SessionId, ending: Ending) -> Result<()> {
    if ending != Ending::Completed || !hub.session(id)?.pursues_goal() {
        return Ok(());
    }
    let hold = hub.hold(id, "Pursuing its goal");
    let mut changes = hub.engine().work_changed.subscribe();
    let is_between = move |hub: &mut Hub| {
        Ok(hub.session(id).is_ok_and(|it| it.pursues_goal() && it.turn_started_at.is_none()))
    };
    hub.engine().spawn(|engine| async move {
        let next = async {
            while engine.with(is_between).await == Ok(true) && changes.changed().await.is_ok() {}
        };
        let stopped = hold.stopped();
        tokio::select! {
            () = next => {}
            () = stopped.cancelled() => {}
            () = tokio::time::sleep(NEXT_TURN_PATIENCE) => {}
        }
        Ok(())
    });
    Ok(())
}

/// A turn has started, so a goal that waited for one is active again.
pub(super) fn continue_goal(hub: &mut Hub, id: SessionId) -> Result<()> {
    let waited = hub.edit_conversation(id, |it| std::mem::take(&mut it.goal_waits))?;
    let Some((codex, thread)) = loaded_thread(hub, id)?.filter(|_| waited) else {
        return Ok(());
    };
    // From here on Stop has a goal to pause, though Codex has yet to say so.
    hub.edit_session(id, |session| {
        session.goal.iter_mut().for_each(|goal| goal.status = GoalStatus::Active);
    })?;
    hub.engine().spawn(|_| async move { Ok(codex.restore_goal(&thread).await?) });
    Ok(())
}

/// Keeps an active goal from starting another turn, now or when its thread is next loaded.
pub(super) fn stop_goal(hub: &mut Hub, id: SessionId) -> Result<()> {
    hub.edit_conversation(id, |conversation| conversation.goal_waits = false)?;
    let is_active = hub.session(id)?.pursues_goal();
    if let Some((codex, thread)) = loaded_thread(hub, id)?.filter(|_| is_active) {
        hub.engine().spawn(|engine| pause(engine, id, codex, thread));
    }
    Ok(())
}

/// A thread that we have not loaded may be at work in another program.
fn loaded_thread(hub: &mut Hub, id: SessionId) -> Result<Option<(Codex, String)>> {
    let Session { workspace, thread, .. } = hub.session(id)?.clone();
    let backend = backend::get(hub, workspace);
    Ok(backend.process().filter(|_| backend.routes.serves(id)).zip(thread))
}
