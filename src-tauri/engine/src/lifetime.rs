//! Starts the hub with its features, says how long it is needed, and closes it.

use std::time::Duration;

use lectern_config::{Environment, Home};
use lectern_model::{Code, EndsWith, EngineStatus, Result, RunningWork, WorkKind};
use tokio::sync::oneshot;

use crate::erasing::Erasure;
use crate::hub::{Engine, Hub, Listener, closed_error};
use crate::{
    askpass, attempts, awake, backend, changes, checkouts, checks, committing, indexes, leftovers,
    notifications, roots, runs, schedules, search, slots, terminals, threads, titles, turns, work,
    worktrees,
};

/// A closing snapshot that takes longer is left to the next launch.
const SNAPSHOT_PATIENCE: Duration = Duration::from_secs(2);
/// Codex can start a turn of its own just after other work has ended, as when a sub-agent reports.
const AFTER_WORK: Duration = Duration::from_secs(1);
/// Nothing tells us when a shell's job ends, so we look this often while only that keeps us up.
const JOB_POLL: Duration = Duration::from_secs(10);

/// Set by `quit --when-idle`.
#[derive(Default)]
struct Retirement(bool);

/// Every feature that listens, in the order that each event reaches them.
const LISTENERS: &[Listener] = &[
    askpass::listen,
    backend::listen,
    indexes::listen,
    checkouts::listen,
    threads::listen,
    roots::listen,
    changes::listen,
    worktrees::listen,
    slots::listen,
    turns::listen,
    checks::listen,
    attempts::listen,
    terminals::listen,
    titles::listen,
    leftovers::listen,
    notifications::listen,
    runs::listen,
    schedules::listen,
    search::listen,
];

/// Opens the store. Call it within a Tokio runtime.
pub fn start(home: Home, environment: Vec<(String, String)>) -> Result<Engine> {
    home.create()?;
    let environment = Environment::new(&home, environment);
    let (engine, inbox) = Engine::new(home, environment);
    let hub = Hub::load(engine.clone(), LISTENERS)?;
    let thread = std::thread::Builder::new().name("hub".into());
    thread.spawn(move || hub.run(inbox)).map_err(|error| Code::Internal.because(error))?;
    Ok(engine)
}

/// Stops any commit, lets any undo or Apply finish, saves everything, ends every Codex and closes
/// the store.
pub async fn quit(engine: &Engine) -> Result<()> {
    let snapshots = engine.with(|hub| {
        schedules::close(hub);
        slots::close(hub)?;
        changes::close_turns(hub)
    });
    let snapshots = snapshots.await;
    committing::stop_commits(engine).await?;
    roots::finish_operations(engine).await?;
    let taken = async {
        for lock in snapshots? {
            drop(lock.granted().await);
        }
        Result::Ok(())
    };
    if !matches!(tokio::time::timeout(SNAPSHOT_PATIENCE, taken).await, Ok(Ok(()))) {
        tracing::warn!("open turns are left to the next launch");
    }
    notifications::finish_showing(engine).await?;
    let erasure = Erasure::prepare(engine).await;
    let (closed, wait) = oneshot::channel();
    let ending = engine.with(|hub| {
        hub.close(closed);
        Ok(backend::stop_all(hub))
    });
    backend::wait_for(ending.await?).await?;
    wait.await.map_err(|_| closed_error())??;
    erasure.run(engine).await;
    Ok(())
}

/// Whether closing the window would stop or lose anything, or would have to wait.
pub async fn is_at_work(engine: &Engine) -> Result<bool> {
    let counts = |work: &RunningWork| match work.kind {
        WorkKind::Operation => true,
        // The next window takes it up again.
        WorkKind::Limit => false,
        _ => work.ends_with == EndsWith::Window,
    };
    if work::running_work(engine).await?.iter().any(counts) {
        return Ok(true);
    }
    engine.save().await?;
    engine.with(|hub| Ok(hub.cannot_save())).await
}

pub async fn status(engine: &Engine) -> Result<EngineStatus> {
    let (pid, work) = (std::process::id(), work::running_work(engine).await?);
    engine
        .with(move |hub| {
            let (is_served, has_window) = (hub.is_served(), hub.has_local_window());
            Ok(EngineStatus { pid, is_served, has_window, work })
        })
        .await
}

pub async fn quit_engine(engine: &Engine) -> Result<()> {
    let stopped = engine.with(|hub| work::stop_where(hub, |_| true)).await;
    engine.told_to_quit.cancel();
    stopped
}

pub async fn until_quit(engine: &Engine) -> Result<()> {
    engine.told_to_quit.cancelled().await;
    Ok(())
}

pub fn quit_when_idle(hub: &mut Hub) -> Result<()> {
    hub.state::<Retirement>().0 = true;
    hub.work_changed();
    Ok(())
}

/// Follows any change in the work, or among the clients.
pub fn review(hub: &mut Hub) -> Result<()> {
    let stopped = work::stop_unattended(hub);
    if hub.is_served() {
        hub.attempt(turns::send_cut_messages);
    }
    schedules::look(hub);
    let is_advancing = work::is_advancing(hub);
    awake::keep_awake(hub, is_advancing);
    stopped
}

/// Whether an engine that has lost its last client has a reason to stay.
pub async fn is_needed(engine: &Engine) -> Result<bool> {
    let stays = engine.with(|hub| {
        // Nobody has been asked whether what detached work has left unsaved may be lost.
        let would_lose = hub.cannot_save() && hub.sessions().any(|it| hub.is_detached(it.id));
        Ok(hub.is_served() || would_lose)
    });
    Ok(stays.await? || has_detached_work(engine).await?)
}

/// Completes once the engine may exit, and says whether that is to make way for another. It knows
/// only of the clients and the work that there are now, so call it again when either changes.
pub async fn until_unneeded(engine: &Engine, has_clients: bool) -> Result<bool> {
    let is_free = engine.with(move |hub| {
        let is_retiring = hub.state::<Retirement>().0;
        let is_used =
            if is_retiring { hub.has_local_user() } else { has_clients || hub.is_served() };
        let works = work::of_sessions(hub).iter().any(|it| it.ends_with == EndsWith::Nothing);
        Ok((!is_used && !works).then_some(is_retiring))
    });
    let Some(is_retiring) = is_free.await? else { return std::future::pending().await };
    tokio::time::sleep(AFTER_WORK).await;
    // With nobody waiting for the exit, a closing snapshot gets all the time that it needs.
    roots::finish_snapshots(engine).await?;
    while has_detached_work(engine).await? || engine.with(|hub| Ok(hub.cannot_save())).await? {
        tokio::time::sleep(JOB_POLL).await;
    }
    // One that had only just connected was not yet counted above.
    if engine.with(|hub| Ok(hub.has_local_user())).await? {
        return std::future::pending().await;
    }
    Ok(is_retiring)
}

/// [`quit`] waits for operations itself.
async fn has_detached_work(engine: &Engine) -> Result<bool> {
    let all = work::running_work(engine).await?;
    Ok(all.iter().any(|it| it.ends_with == EndsWith::Nothing && it.kind != WorkKind::Operation))
}
