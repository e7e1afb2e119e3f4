//! Serves the engine to its clients, on a Unix socket, for as long as it has any.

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

use crate::hub::{ClientId, Engine};
use crate::{backend, lifetime};

/// How long a new engine waits for the client that started it.
const FIRST_CLIENT: Duration = Duration::from_secs(30);
/// An `accept` fails when descriptors run out, and would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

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

    /// Serves until the last client leaves, `stop` completes or the hub panics. Then it saves, and
    /// ends every Codex.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<()> {
        let Self { engine, listener, path } = self;
        let (mut clients, mut count) = (JoinSet::new(), 0);
        let mut stop = std::pin::pin!(stop);
        let last = loop {
            tokio::select! {
                accepted = listener.accept() => match accepted {
                    Ok((stream, _)) => {
                        count += 1;
                        clients.spawn(connection::serve(engine.clone(), ClientId(count), stream));
                    }
                    Err(error) => {
                        tracing::warn!(%error, "could not accept a client");
                        tokio::time::sleep(ACCEPT_PAUSE).await;
                    }
                },
                Some(left) = clients.join_next() => match left.ok().flatten() {
                    farewell if clients.is_empty() => break farewell,
                    Some(farewell) => {
                        engine.post(lifetime::stop_unattended);
                        tokio::spawn(farewell.say(Ok(())));
                    }
                    None => {}
                },
                () = tokio::time::sleep(FIRST_CLIENT), if clients.is_empty() => break None,
                () = &mut stop => break None,
                () = engine.broken.cancelled() => break None,
            }
        };
        drop(listener);
        if let Err(error) = std::fs::remove_file(path) {
            tracing::debug!(%error, "the socket was already gone");
        }
        let saved = lifetime::quit(&engine).await;
        if let Some(farewell) = last {
            farewell.say(saved.clone()).await;
        }
        saved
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
    assert_eq!(ended.unwrap().unwrap(), Ok(()));

    let next = start();
    let paths =
        next.engine.with(|hub| Ok(Vec::from_iter(hub.workspaces().map(|it| it.path.clone()))));
    assert_eq!(paths.await.unwrap(), ["/app"]);
    next.run(async {}).await.unwrap();
}
