//! Serves the engine to its clients, on a Unix socket, for as long as it is needed.

mod client;
mod connection;
mod handlers;
mod peer;
mod remote;
mod unconfirmed;

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::Duration;

use lectern_config::Home;
use lectern_model::{Code, Result};
use tokio::net::UnixListener;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use crate::hub::{ClientId, Engine};
use crate::{backend, lifetime};

/// How long a new engine waits for the client that started it.
const FIRST_CLIENT: Duration = Duration::from_secs(30);
/// An `accept` fails when descriptors run out, and would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// How long clients get to leave by themselves after `lectern quit`.
const LEAVING: Duration = Duration::from_secs(5);

/// Why an engine has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// It had no client and no work, or it was told to end.
    Done,
    /// It has made way for another, as `quit --when-idle` asks.
    Retired,
    /// The hub has panicked.
    Broken,
}

/// An engine that holds the data folder, and listens there.
pub struct Server {
    engine: Engine,
    listener: UnixListener,
    path: PathBuf,
}

impl Server {
    /// Call it within a Tokio runtime. `environment` is added to that of every program it starts.
    pub fn start(home: Home, environment: Vec<(String, String)>) -> Result<Self> {
        let path = home.socket()?;
        let engine = lifetime::start(home, environment)?;
        // We hold the store, so any socket that is there is stale.
        let bind = || {
            if path.symlink_metadata().is_ok() {
                std::fs::remove_file(&path)?;
            }
            let listener = UnixListener::bind(&path)?;
            std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600))?;
            std::io::Result::Ok(listener)
        };
        let listener = bind().map_err(|error| {
            Code::Internal
                .because(format!("Cannot listen at {}: {error}. Check its folder.", path.display()))
        })?;
        Ok(Self { engine, listener, path })
    }

    /// Once this process has ended, runs `command` with a last argument for [`crate::end_orphans`].
    pub fn watch_for_orphans(&self, command: &[&std::ffi::OsStr]) {
        backend::watch_for_orphans(&self.engine, command);
    }

    /// Keeps it up with no client and no work.
    pub fn stay_up(&self) {
        self.engine.post(|hub| {
            hub.serve();
            lifetime::review(hub)
        });
    }

    /// Serves until nothing needs the engine, it is told to quit, `stop` completes or the hub
    /// panics. Then it saves, and ends every Codex.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<Exit> {
        let Self { engine, listener, path } = self;
        let (mut clients, mut count, mut farewells) = (JoinSet::new(), 0, Vec::new());
        let mut changes = engine.work_changed.subscribe();
        let mut awaits_first = true;
        let mut stop = std::pin::pin!(stop);
        let exit = loop {
            let has_clients = !clients.is_empty() || awaits_first;
            tokio::select! {
                biased;
                () = &mut stop => break Exit::Done,
                () = engine.broken.cancelled() => break Exit::Broken,
                () = engine.told_to_quit.cancelled() => break Exit::Done,
                accepted = listener.accept() => match accepted {
                    Ok((stream, _)) => {
                        (count, awaits_first) = (count + 1, false);
                        clients.spawn(connection::serve(engine.clone(), ClientId(count), stream));
                    }
                    Err(error) => {
                        tracing::warn!(%error, "could not accept a client");
                        tokio::time::sleep(ACCEPT_PAUSE).await;
                    }
                },
                Some(left) = clients.join_next() => {
                    let farewell = left.ok().flatten();
                    if clients.is_empty() && lifetime::is_needed(&engine).await != Ok(true) {
                        farewells.extend(farewell);
                        break Exit::Done;
                    }
                    engine.post(lifetime::review);
                    if let Some(farewell) = farewell {
                        tokio::spawn(farewell.say(Ok(())));
                    }
                }
                Ok(()) = changes.changed() => engine.post(lifetime::review),
                () = tokio::time::sleep(FIRST_CLIENT), if awaits_first => awaits_first = false,
                Ok(is_retiring) = lifetime::until_unneeded(&engine, has_clients) => {
                    break if is_retiring { Exit::Retired } else { Exit::Done };
                }
            }
        };
        drop(listener);
        if let Err(error) = std::fs::remove_file(path) {
            tracing::debug!(%error, "the socket was already gone");
        }
        // A window that only saw its engine go would start another.
        let deadline = Instant::now() + LEAVING;
        while engine.told_to_quit.is_cancelled()
            && let Ok(Some(left)) = timeout_at(deadline, clients.join_next()).await
        {
            farewells.extend(left.ok().flatten());
        }
        let saved = lifetime::quit(&engine).await;
        for farewell in farewells {
            farewell.say(saved.clone()).await;
        }
        saved.map(|()| exit)
    }
}

#[tokio::test]
async fn a_panic_in_the_hub_saves_and_ends_the_engine_and_the_next_one_goes_on() {
    let data = tempfile::tempdir().unwrap();
    let start = || Server::start(Home::within(data.path()), Vec::new()).unwrap();
    let server = start();
    let engine = server.engine.clone();
    // With a client that stays, only the panic can end it.
    let mut client = tokio::net::UnixStream::connect(&server.path).await.unwrap();
    let hello = lectern_model::FromClient::hello(lectern_model::PROTOCOL_VERSION);
    lectern_model::write_message(&mut client, &hello, lectern_model::CALL_BYTES).await.unwrap();
    let running = tokio::spawn(server.run(std::future::pending()));
    let panicked = engine.with::<()>(|hub| {
        crate::workspaces::add_workspace(hub, "/app".into())?;
        panic!("a bug in a job")
    });
    assert_eq!(panicked.await.unwrap_err().code, Code::Internal);
    let ended = tokio::time::timeout(Duration::from_secs(150), running).await;
    assert_eq!(ended.unwrap().unwrap(), Ok(Exit::Broken));

    let next = start();
    let paths =
        next.engine.with(|hub| Ok(Vec::from_iter(hub.workspaces().map(|it| it.path.clone()))));
    assert_eq!(paths.await.unwrap(), ["/app"]);
    next.run(async {}).await.unwrap();
}
