//! Starts the hub with its features, and closes it.

use std::collections::BTreeSet;
use std::time::Duration;

use lectern_config::{Environment, Home};
use lectern_model::{Code, Result};
use tokio::sync::oneshot;

use crate::erasing::Erasure;
use crate::hub::{Engine, Hub, Listener, closed_error};
use crate::{
    askpass, attempts, backend, changes, checkouts, checks, committing, indexes, leftovers,
    notifications, roots, runs, search, slots, terminals, threads, titles, turns, worktrees,
};

/// A closing snapshot that takes longer is left to the next launch.
const SNAPSHOT_PATIENCE: Duration = Duration::from_secs(2);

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
    let snapshots =
        engine.with(|hub| slots::close(hub).and_then(|()| changes::close_turns(hub))).await;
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

/// Whether quitting would stop or lose anything.
pub async fn is_at_work(engine: &Engine) -> Result<bool> {
    if engine.with(roots::is_at_work).await?
        || engine.with(committing::is_committing).await?
        || !terminals::terminal_programs(engine).await?.is_empty()
    {
        return Ok(true);
    }
    engine.save().await?;
    engine.with(|hub| Ok(hub.cannot_save())).await
}

/// A client has left. With no window to show them, only the turns that a client follows go on.
pub fn stop_unattended(hub: &mut Hub) -> Result<()> {
    if hub.is_window_open() {
        return Ok(());
    }
    terminals::close_where(hub, |_| true);
    let working = hub.conversations().map(|(&id, _)| id).filter(|&id| hub.is_working(id));
    for session in &working.collect::<BTreeSet<_>>() - &hub.shown_sessions() {
        turns::stop_work(hub, session)?;
        leftovers::stop_all(hub, session)?;
        worktrees::stop_setup(hub, session)?;
    }
    Ok(())
}
