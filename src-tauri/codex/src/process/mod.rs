//! The child process: starting it, its three pipes, and its end.

mod brief;
mod family;
mod lines;

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

pub(crate) use self::brief::run_briefly;
use self::family::Family;
pub use self::family::{detach, end_marked};
use self::lines::{Line, Lines, MAX_LINE_BYTES};
use crate::connection::Connection;
use crate::error::Error;

/// How long Codex gets to exit by itself once its input has closed.
const GRACE: Duration = Duration::from_millis(1500);
/// How long the pipes of a dead process get to deliver what is left in them.
const DRAIN: Duration = Duration::from_secs(1);
const STDERR_TAIL_BYTES: usize = 4096;

/// How to start an app-server.
#[derive(Debug, Clone)]
pub struct Launch {
    pub command: String,
    pub args: Vec<String>,
    pub cwd: PathBuf,
    /// Added to our own environment.
    pub env: Vec<(String, String)>,
}

/// A running child. Dropping this stops it.
pub(crate) struct Process {
    pub(crate) pid: u32,
    stop: watch::Sender<bool>,
}

impl Process {
    /// Starts the child, writes it the `outbox`, and hands what it says to `connection`.
    pub(crate) fn spawn(
        launch: &Launch,
        connection: Arc<Connection>,
        outbox: mpsc::UnboundedReceiver<String>,
    ) -> Result<Self, Error> {
        if !launch.cwd.is_dir() {
            let folder = launch.cwd.display();
            return Err(Error::Spawn(format!("the folder {folder} is missing. Put it back.")));
        }
        let mut command = Command::new(&launch.command);
        command.args(&launch.args).current_dir(&launch.cwd).envs(launch.env.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (child, pid, family) =
            Family::found(command.kill_on_drop(true)).map_err(|error| match error.kind() {
                ErrorKind::NotFound => Error::NotFound { command: launch.command.clone() },
                _ => Error::Spawn(format!(
                    "{}: {error}. Check backend_command in the settings.",
                    launch.command
                )),
            })?;
        let (stop, stopping) = watch::channel(false);
        tokio::spawn(supervise(child, family, connection, outbox, stopping));
        Ok(Self { pid, stop })
    }

    /// Returns when the child and all that it started have ended.
    pub(crate) async fn stop(&self) {
        self.stop.send_replace(true);
        self.stop.closed().await;
    }
}

/// Holds `stopping` until nothing is left, which is what `Process::stop` waits for.
async fn supervise(
    mut child: Child,
    mut family: Family,
    connection: Arc<Connection>,
    outbox: mpsc::UnboundedReceiver<String>,
    mut stopping: watch::Receiver<bool>,
) {
    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
        unreachable!("all three are piped");
    };
    let (hang_up, hung_up) = tokio::sync::oneshot::channel::<()>();
    let writer = tokio::spawn(write(stdin, outbox));
    let reader = tokio::spawn(read(stdout, connection.clone(), hang_up));
    let listener = tokio::spawn(keep_tail(stderr, connection.clone()));

    tokio::select! {
        _ = child.wait() => {}
        _ = hung_up => {}
        _ = stopping.changed() => connection.silence(),
    }
    // Once Codex has gone, nothing shows whose children its children were.
    family.count().await;
    writer.abort();
    let status = timeout(GRACE, child.wait()).await.ok().and_then(Result::ok);
    family.end().await;
    for mut pipe in [reader, listener] {
        if timeout(DRAIN, &mut pipe).await.is_err() {
            pipe.abort();
        }
    }
    if let Err(error) = child.try_wait() {
        tracing::warn!(%error, "could not reap Codex");
    }
    connection.close(reason(status));
}

fn reason(status: Option<ExitStatus>) -> String {
    match status.map(|status| (status.code(), status.signal())) {
        Some((Some(code), _)) => format!("Codex exited with code {code}."),
        Some((_, Some(signal))) => format!("Codex was ended by signal {signal}."),
        _ => "Codex closed its output.".to_owned(),
    }
}

async fn write(mut stdin: ChildStdin, mut outbox: mpsc::UnboundedReceiver<String>) {
    while let Some(line) = outbox.recv().await {
        if let Err(error) = stdin.write_all(line.as_bytes()).await {
            return tracing::warn!(%error, "could not write to Codex");
        }
    }
}

/// Awaits nothing but the pipe, so Codex never waits for us. Drops `_hang_up` at its end.
async fn read(stdout: ChildStdout, connection: Arc<Connection>, _hang_up: impl Send) {
    let mut lines = Lines::new(stdout, MAX_LINE_BYTES);
    loop {
        match lines.next().await {
            Ok(Some(Line::Whole(bytes))) => connection.receive(&String::from_utf8_lossy(&bytes)),
            Ok(Some(Line::TooLong)) => connection.warn(format!(
                "Codex sent a message of more than {} MiB, which was left out.",
                MAX_LINE_BYTES >> 20
            )),
            Ok(None) => return,
            Err(error) => return tracing::warn!(%error, "could not read from Codex"),
        }
    }
}

async fn keep_tail(mut stderr: ChildStderr, connection: Arc<Connection>) {
    let mut tail = VecDeque::new();
    let mut buffer = [0; 8192];
    while let Ok(length @ 1..) = stderr.read(&mut buffer).await {
        tail.extend(&buffer[..length]);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
        let text = String::from_utf8_lossy(tail.make_contiguous());
        connection.set_stderr(lectern_text::ansi::strip(&text).trim().to_owned());
    }
}
