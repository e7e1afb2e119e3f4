//! The engine as a process of its own, which a client starts when it finds none.

use std::io::Write;
use std::path::PathBuf;

use lectern_config::Home;
use lectern_engine::{Exit, Server};
use lectern_model::{Code, Result};
use lectern_workbench::{Connection, EngineCommand, Heard};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::mpsc::UnboundedReceiver;

pub const ENGINE: &str = "run-engine";
pub const END_ORPHANS: &str = "end-orphans";
/// It links no desktop library, so it starts sooner and is smaller.
const HOST: &str = "lectern-host";

/// `lectern-host` beside this program, or else this program.
pub fn engine_command() -> Result<EngineCommand> {
    let own = own_path()?;
    let host = Some(own.with_file_name(HOST)).filter(|host| host.is_file());
    Ok(EngineCommand(host.unwrap_or(own), vec![ENGINE.into()]))
}

/// Does `work` with the engine that holds the data folder, or with a new one, and then leaves it.
pub async fn with_engine<T>(
    work: impl AsyncFnOnce(&Connection, UnboundedReceiver<Heard>) -> Result<T>,
) -> Result<T> {
    let (engine, heard) = engine_command()?.connect(&Home::find()?).await?;
    let outcome = work(&engine, heard).await;
    let left = engine.leave().await;
    outcome.and_then(|outcome| left.map(|()| outcome))
}

/// Serves until it has no client and no work.
pub async fn run_engine() -> Result<()> {
    let started = start();
    let outcome = serde_json::json!(started.as_ref().map(drop));
    // If the client that started us has gone, we wait a little for another.
    writeln!(std::io::stdout(), "{outcome}").ok();
    let (server, stop) = started?;
    run(server, stop).await.map(drop)
}

pub async fn run(server: Server, stop: impl Future<Output = ()>) -> Result<Exit> {
    server.run(stop).await.inspect_err(|error| tracing::error!(%error, "could not quit cleanly"))
}

/// Takes the data folder, unless another process holds it.
pub fn take(home: &Home) -> Result<Server> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_freed_memory();
    let server = Server::start(home.clone(), Vec::new())?;
    server.watch_for_orphans(&[own_path()?.as_ref(), END_ORPHANS.as_ref()]);
    Ok(server)
}

/// After one huge output, glibc would raise these limits and keep tens of megabytes for good.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn return_freed_memory() {
    use nix::libc::{M_MMAP_THRESHOLD, M_TRIM_THRESHOLD, mallopt};

    for (limit, bytes) in [(M_MMAP_THRESHOLD, 1 << 20), (M_TRIM_THRESHOLD, 2 << 20)] {
        // SAFETY: it takes the allocator's lock, and sets a number.
        unsafe { mallopt(limit, bytes) };
    }
}

fn start() -> Result<(Server, impl Future<Output = ()>)> {
    // Away from the client's terminal, its signals and its prompts. This fails only for an engine
    // that a shell started, which is meant to have them.
    nix::unistd::setsid().ok();
    let stop = told_to_end()?;
    let home = Home::find()?;
    home.create()?;
    crate::log::start(&home.logs)?;
    Ok((take(&home)?, stop))
}

/// Catches the signals that end a program, and completes at the first of them.
pub fn told_to_end() -> Result<impl Future<Output = ()>> {
    catch_signals(true)
}

/// Likewise, for a program that outlives its terminal.
pub fn told_to_stop() -> Result<impl Future<Output = ()>> {
    catch_signals(false)
}

fn catch_signals(ends_at_hangup: bool) -> Result<impl Future<Output = ()>> {
    let catch = |kind| {
        signal(kind).map_err(|error| {
            Code::Internal.because(format!("Cannot listen for a signal: {error}."))
        })
    };
    // Once it is caught, a write past `ulimit -f` fails like any other, and does not kill us.
    drop(catch(SignalKind::from_raw(nix::libc::SIGXFSZ))?);
    let (mut terminate, mut interrupt, mut hangup) = (
        catch(SignalKind::terminate())?,
        catch(SignalKind::interrupt())?,
        catch(SignalKind::hangup())?,
    );
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            _ = hangup.recv(), if ends_at_hangup => {}
        }
    })
}

pub fn own_path() -> Result<PathBuf> {
    let lost =
        |error| Code::Internal.because(format!("Lectern cannot find its own program: {error}."));
    std::env::current_exe().map_err(lost)
}
