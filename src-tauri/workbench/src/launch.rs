//! Finds the engine that holds the data folder, or else takes the folder.

use std::process::Stdio;
use std::time::{Duration, Instant};

use lectern_config::Home;
use lectern_model::{Code, Error, Result};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::UnixStream;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::connection::{Connection, Heard};
use std::path::PathBuf;

/// Until then, a lock on the store is taken for that of a subcommand, or of an engine that is
/// starting or closing.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
const LOCK_POLL: Duration = Duration::from_millis(25);

/// A program and its arguments, which run an engine. Once that listens, or has failed to, it
/// prints a `Result` as a line of JSON.
#[derive(Debug, Clone)]
pub struct EngineCommand(pub PathBuf, pub Vec<String>);

impl EngineCommand {
    /// Starts an engine unless one runs.
    pub async fn connect(&self, home: &Home) -> Result<(Connection, UnboundedReceiver<Heard>)> {
        self.start_unless(|| Connection::open(home)).await
    }

    /// Likewise, and gives its socket before anything is said there.
    pub async fn reach(&self, home: &Home) -> Result<UnixStream> {
        let socket = &home.socket()?;
        self.start_unless(|| async move { Ok(UnixStream::connect(socket).await.ok()) }).await
    }

    async fn start_unless<T, F: Future<Output = Result<Option<T>>>>(
        &self,
        open: impl Fn() -> F,
    ) -> Result<T> {
        let began = Instant::now();
        loop {
            if let Some(opened) = open().await? {
                return Ok(opened);
            }
            let started = self.start().await;
            if let Some(opened) = open().await? {
                return Ok(opened);
            }
            // One that did start may have served another client first, and left with it.
            let gone = || Code::StoreLocked.because("Lectern's engine keeps closing. Try again.");
            wait_for_lock(started.err().unwrap_or_else(gone), began).await?;
        }
    }

    async fn start(&self) -> Result<()> {
        let Self(program, args) = self;
        let failed = |cause: &dyn std::fmt::Display| {
            let program = program.display();
            Code::Internal
                .because(format!("Could not start {program}: {cause}. Install Lectern again."))
        };
        let mut command = tokio::process::Command::new(program);
        command.args(args).stdin(Stdio::null()).stderr(Stdio::null());
        let mut engine = command.stdout(Stdio::piped()).spawn().map_err(|error| failed(&error))?;
        let mut line = String::new();
        if let Some(output) = engine.stdout.take() {
            BufReader::new(output).read_line(&mut line).await.map_err(|error| failed(&error))?;
        }
        tokio::spawn(async move { engine.wait().await });
        serde_json::from_str(&line).map_err(|_| failed(&"it ended at once"))?
    }
}

/// Asks the running engine, or else does the same with the store itself.
pub async fn ask_or_open<T>(
    home: &Home,
    ask: impl AsyncFn(&Connection) -> Result<T>,
    open: impl Fn() -> Result<T>,
) -> Result<T> {
    let began = Instant::now();
    loop {
        if let Some((engine, _)) = Connection::open(home).await? {
            return ask(&engine).await;
        }
        match open() {
            Err(error) => wait_for_lock(error, began).await?,
            opened => return opened,
        }
    }
}

/// Gives the error back, unless another try is worth making.
async fn wait_for_lock(error: Error, began: Instant) -> Result<()> {
    if error.code != Code::StoreLocked || began.elapsed() > LOCK_PATIENCE {
        return Err(error);
    }
    tokio::time::sleep(LOCK_POLL).await;
    Ok(())
}
