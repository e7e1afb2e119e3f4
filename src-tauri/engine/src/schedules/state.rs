//! Every schedule, and the run that each has going.

use std::collections::BTreeMap;
use std::time::Instant;

use lectern_model::{
    Code, Ending, Parent, Result, RunOutcome, Schedule, ScheduleId, SessionId, Update,
};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use crate::hub::Hub;

#[derive(Default)]
struct Schedules {
    all: BTreeMap<ScheduleId, Schedule>,
    active: BTreeMap<ScheduleId, Active>,
}

/// A run, from its start until it has been cleaned up after.
pub struct Active {
    pub session: SessionId,
    /// Its budget counts from here, on a clock that neither jumps nor runs during sleep.
    pub since: Instant,
    /// Of its own thread, and of each sub-agent's.
    pub tokens: BTreeMap<Parent, f64>,
    /// Why Lectern has stopped it.
    pub cut: Option<(RunOutcome, Option<String>)>,
    /// Cancelled once it is cut or over.
    pub ending: CancellationToken,
    /// Set from its prompt until its work has settled.
    pub settled: Option<oneshot::Sender<Ending>>,
}

impl Active {
    pub fn new(session: SessionId) -> Self {
        let (since, ending) = (Instant::now(), CancellationToken::new());
        Self { session, since, tokens: BTreeMap::new(), cut: None, ending, settled: None }
    }
}

pub fn load(hub: &mut Hub) -> Result<()> {
    let stored = hub.store().schedules()?;
    hub.state::<Schedules>().all = stored.into_iter().map(|it| (it.id, it)).collect();
    Ok(())
}

pub fn all(hub: &Hub) -> impl Iterator<Item = &Schedule> {
    hub.peek::<Schedules>().into_iter().flat_map(|it| it.all.values()).filter(|it| !it.removed)
}

pub fn get(hub: &Hub, id: ScheduleId) -> Result<&Schedule> {
    all(hub).find(|it| it.id == id).ok_or_else(|| {
        Code::NotFound
            .because(format!("No schedule {id}. `lectern schedule list` gives their ids."))
    })
}

/// Gives a schedule its id.
pub fn add(hub: &mut Hub, schedule: Schedule) -> ScheduleId {
    let id = hub.state::<Schedules>().all.keys().last().copied().unwrap_or_default().next();
    put(hub, Schedule { id, ..schedule });
    id
}

/// Changes a schedule, and tells the store and the clients if that made a difference.
pub fn edit<T>(
    hub: &mut Hub,
    id: ScheduleId,
    change: impl FnOnce(&mut Schedule) -> T,
) -> Result<T> {
    let mut schedule = get(hub, id)?.clone();
    let result = change(&mut schedule);
    if get(hub, id)? != &schedule {
        put(hub, schedule);
    }
    Ok(result)
}

pub fn pause(hub: &mut Hub, id: ScheduleId, reason: Option<String>) -> Result<()> {
    edit(hub, id, |it| (it.paused, it.pause_reason, it.owes_run) = (true, reason, false))
}

pub fn active(hub: &mut Hub, id: ScheduleId) -> Option<&mut Active> {
    hub.state::<Schedules>().active.get_mut(&id)
}

pub fn is_running(hub: &Hub, id: ScheduleId) -> bool {
    hub.peek::<Schedules>().is_some_and(|it| it.active.contains_key(&id))
}

/// The schedule whose run is going on in a session.
pub fn running_in(hub: &Hub, session: SessionId) -> Option<ScheduleId> {
    let mut active = hub.peek::<Schedules>()?.active.iter();
    active.find(|(_, run)| run.session == session).map(|(&id, _)| id)
}

/// Whether the user has written to a run's session, which makes it theirs.
pub fn is_taken_over(hub: &Hub, session: SessionId) -> bool {
    hub.session(session).is_ok_and(|it| it.schedule.is_none())
}

pub fn set_active(hub: &mut Hub, id: ScheduleId, run: Option<Active>) {
    let Schedules { all, active } = hub.state();
    match run {
        Some(run) => active.insert(id, run),
        None => active.remove(&id),
    };
    if let Some(workspace) = all.get(&id).map(|it| it.workspace) {
        hub.tell(Update::SchedulesChanged { workspace });
    }
}

fn put(hub: &mut Hub, schedule: Schedule) {
    hub.tell(Update::SchedulesChanged { workspace: schedule.workspace });
    hub.state::<Schedules>().all.insert(schedule.id, schedule.clone());
    hub.save_schedule(schedule);
}
