//! Looks at the clock, starts what is due, and sleeps until there is more to do.

use std::time::Duration;

use lectern_model::{Result, RunOutcome, ScheduleId, now};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::due::{self, Moment};
use super::timetable::Timetable;
use super::{budget, run, state};
use crate::hub::Hub;

/// A timer stands still while the machine sleeps, and the clock can be set, so it is read this often.
const LONGEST_SLEEP: Duration = Duration::from_secs(30);

struct Timer {
    engine_since: f64,
    /// Absent while no schedule has a time or a budget to wait for.
    sleep: Option<DropGuard>,
    is_stopped: bool,
}

impl Default for Timer {
    fn default() -> Self {
        Self { engine_since: now(), sleep: None, is_stopped: false }
    }
}

/// Brings every schedule up to date.
pub fn look(hub: &mut Hub) {
    if hub.state::<Timer>().is_stopped {
        return;
    }
    let mut waits = Vec::new();
    for id in Vec::from_iter(state::all(hub).map(|it| it.id)) {
        hub.attempt(|hub| {
            match advance(hub, id) {
                Ok(wait) => waits.extend(wait),
                Err(error) => state::pause(hub, id, Some(error.message))?,
            }
            waits.extend(budget::enforce(hub, id)?);
            Ok(())
        });
    }
    match waits.into_iter().min() {
        Some(wait) => look_in(hub, wait.min(LONGEST_SLEEP)),
        None => hub.state::<Timer>().sleep = None,
    }
}

pub fn stop(hub: &mut Hub) {
    hub.state::<Timer>().is_stopped = true;
}

pub fn look_in(hub: &mut Hub, wait: Duration) {
    let woken = CancellationToken::new();
    hub.state::<Timer>().sleep = Some(woken.clone().drop_guard());
    hub.engine().spawn(|engine| async move {
        if woken.run_until_cancelled(tokio::time::sleep(wait)).await.is_some() {
            engine.post(|hub| {
                look(hub);
                Ok(())
            });
        }
        Ok(())
    });
}

/// Gives the wait until its next time. An error is a reason that it cannot go on.
fn advance(hub: &mut Hub, id: ScheduleId) -> Result<Option<Duration>> {
    let schedule = state::get(hub, id)?;
    if let Err(error) = super::check_workspace(hub, schedule.workspace) {
        budget::cut(hub, id, RunOutcome::Stopped, None)?;
        return if state::get(hub, id)?.paused { Ok(None) } else { Err(error) };
    }
    if schedule.paused {
        return Ok(None);
    }
    let timetable = Timetable::new(&schedule.plan.cron, &schedule.plan.zone)?;
    let stays = hub.is_served() || hub.is_window_open();
    let passing_since = (!stays).then_some(hub.state::<Timer>().engine_since);
    let moment = Moment { now: now(), passing_since, is_running: state::is_running(hub, id) };
    if let Some((at, trigger)) = state::edit(hub, id, |it| due::advance(it, &timetable, moment))? {
        run::start(hub, id, at, trigger)?;
    }
    let next = due::upcoming(state::get(hub, id)?, &timetable, moment.now).next();
    Ok(next.map(|next| Duration::from_millis((next - moment.now) as u64)))
}
