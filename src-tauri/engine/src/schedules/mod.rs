//! Prompts that run by themselves at set times, each run in an ordinary session.

mod budget;
mod cleanup;
mod due;
mod plans;
mod run;
mod state;
mod timer;
mod timetable;

use std::time::Duration;

use lectern_codex::event::Event;
use lectern_model::{
    Code, ListedSchedule, Result, RunOutcome, RunTrigger, Schedule, ScheduleId, SchedulePlan,
    SessionId, WorkspaceId, now,
};
pub use plans::{check_timetable, next_times};
pub use timer::look;
use timetable::Timetable;
pub use timetable::{local_time, system_zone};

use crate::hub::{Engine, Hub, HubEvent};

const MOST_SCHEDULES: usize = 100;

pub fn schedules(hub: &mut Hub, workspace: WorkspaceId) -> Result<Vec<ListedSchedule>> {
    hub.workspace(workspace)?;
    Ok(all_schedules(hub)?.into_iter().filter(|it| it.schedule.workspace == workspace).collect())
}

pub fn all_schedules(hub: &mut Hub) -> Result<Vec<ListedSchedule>> {
    timer::look(hub);
    let listed = |schedule: &Schedule| {
        let timetable = Timetable::new(&schedule.plan.cron, &schedule.plan.zone).ok();
        let timetable = timetable.filter(|_| !schedule.paused);
        Ok(ListedSchedule {
            next: timetable.and_then(|it| due::upcoming(schedule, &it, now()).next()),
            folder: hub.workspace(schedule.workspace)?.path.clone(),
            is_running: state::is_running(hub, schedule.id),
            schedule: schedule.clone(),
        })
    };
    state::all(hub).map(listed).collect()
}

pub async fn add_schedule(
    engine: &Engine,
    workspace: WorkspaceId,
    plan: SchedulePlan,
) -> Result<ScheduleId> {
    let plan = plans::checked(engine, workspace, plan).await?;
    engine
        .with(move |hub| {
            if state::all(hub).count() >= MOST_SCHEDULES {
                return Err(Code::BadRequest.because(format!(
                    "There can be {MOST_SCHEDULES} schedules at most. Remove one."
                )));
            }
            let id = state::add(
                hub,
                Schedule { workspace, plan, covered_until: now(), ..Schedule::default() },
            );
            take_effect(hub).map(|()| id)
        })
        .await
}

pub async fn edit_schedule(engine: &Engine, id: ScheduleId, plan: SchedulePlan) -> Result<()> {
    let workspace = engine.with(move |hub| Ok(state::get(hub, id)?.workspace)).await?;
    let plan = plans::checked(engine, workspace, plan).await?;
    engine
        .with(move |hub| {
            state::edit(hub, id, |it| {
                // The new timetable has missed nothing.
                if (&it.plan.cron, &it.plan.zone) != (&plan.cron, &plan.zone) {
                    it.covered_until = it.covered_until.max(now());
                }
                it.owes_run &= plan.make_up;
                it.plan = plan;
            })?;
            take_effect(hub)
        })
        .await
}

/// The times that go by during a pause are neither missed nor made up.
pub fn pause_schedule(hub: &mut Hub, id: ScheduleId, paused: bool) -> Result<()> {
    let Schedule { workspace, paused: was_paused, .. } = *state::get(hub, id)?;
    if paused && !was_paused {
        state::pause(hub, id, None)?;
    } else if was_paused && !paused {
        check_workspace(hub, workspace)?;
        state::edit(hub, id, |it| {
            (it.paused, it.pause_reason, it.failures) = (false, None, 0);
            it.covered_until = it.covered_until.max(now());
        })?;
    }
    take_effect(hub)
}

pub fn run_schedule(hub: &mut Hub, id: ScheduleId) -> Result<SessionId> {
    check_workspace(hub, state::get(hub, id)?.workspace)?;
    if let Some(session) = state::active(hub, id).map(|run| run.session) {
        return Err(Code::BadRequest.because(format!(
            "The last run of this schedule is still going, in session {session}. Wait for it, or stop it."
        )));
    }
    state::edit(hub, id, |it| it.owes_run = false)?;
    let session = run::start(hub, id, now(), RunTrigger::Manual)?;
    take_effect(hub).map(|()| session)
}

/// Stops its run. The sessions of its runs stay, with their worktrees.
pub fn remove_schedule(hub: &mut Hub, id: ScheduleId) -> Result<()> {
    let workspace = state::get(hub, id)?.workspace;
    budget::cut(hub, id, RunOutcome::Stopped, None)?;
    state::edit(hub, id, |it| {
        *it = Schedule { id, workspace, removed: true, ..Schedule::default() }
    })?;
    take_effect(hub)
}

/// For the engine's end. No run starts any more, and the next engine accounts for those under way.
pub fn close(hub: &mut Hub) {
    timer::stop(hub);
    let running = hub.holds().map(|(id, _)| id).filter(|&id| state::running_in(hub, id).is_some());
    running.for_each(|session| hub.stop_holds(session));
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::Started => {
            state::load(hub)?;
            run::recover(hub)?;
            // Reading the zones is no part of the launch.
            timer::look_in(hub, Duration::ZERO);
        }
        HubEvent::ClientReady(_) => timer::look(hub),
        HubEvent::WorkspacesMerged { from, into } => {
            let moved = state::all(hub).filter(|it| it.workspace == from).map(|it| it.id);
            for id in Vec::from_iter(moved) {
                state::edit(hub, id, |it| it.workspace = into)?;
            }
        }
        HubEvent::Codex { session, parent, event: Event::Usage(usage) } => {
            let Some(id) = state::running_in(hub, session) else { return Ok(()) };
            if let Some(run) = state::active(hub, id) {
                run.tokens.extend(usage.total.map(|total| (parent, total.into())));
            }
            budget::enforce(hub, id)?;
        }
        // Until its prompt is sent, a run has no turn that could be stopped.
        HubEvent::Stopping(session) => {
            let run = state::running_in(hub, session).and_then(|id| state::active(hub, id));
            if let Some(run) = run.filter(|run| run.settled.is_none()) {
                run.ending.cancel();
            }
        }
        HubEvent::Settled { session, ending } => {
            let run = state::running_in(hub, session).and_then(|id| state::active(hub, id));
            if let Some(settled) = run.and_then(|run| run.settled.take()) {
                // The run no longer listens if the engine is quitting.
                settled.send(ending).ok();
            }
        }
        // A session that the user has gone on with is theirs, and is never pruned.
        HubEvent::TurnEnded { session, .. } if state::running_in(hub, session).is_none() => {
            hub.edit_session(session, |it| it.schedule = None)?;
        }
        _ => {}
    }
    Ok(())
}

fn take_effect(hub: &mut Hub) -> Result<()> {
    timer::look(hub);
    hub.save();
    Ok(())
}

fn check_workspace(hub: &Hub, id: WorkspaceId) -> Result<()> {
    let workspace = hub.workspace(id)?;
    if !workspace.removed {
        return Ok(());
    }
    Err(Code::BadRequest.because(format!(
        "The workspace {} was removed. Add it again, or remove the schedule.",
        workspace.path
    )))
}
