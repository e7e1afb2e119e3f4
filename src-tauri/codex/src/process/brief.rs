//! Runs a program for what it prints.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;
use tokio::time::timeout;

use super::DRAIN;
use super::family::Family;

/// Of each pipe, only the beginning is kept.
const KEPT_BYTES: u64 = 64 * 1024;

pub(crate) struct Ran {
    /// Nothing if it had to be ended.
    pub status: Option<ExitStatus>,
    pub stdout: String,
    pub stderr: String,
}

/// Gives a program its `input`, and ends it and all that it started if it outlasts `patience`.
pub(crate) async fn run_briefly(
    mut command: Command,
    input: &str,
    patience: Duration,
) -> io::Result<Ran> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, _, mut family) = Family::found(command.kill_on_drop(true))?;
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        unreachable!("all three are piped");
    };
    let printed = tokio::spawn(async { tokio::join!(beginning(stdout), beginning(stderr)) });
    if let Err(error) = stdin.write_all(input.as_bytes()).await {
        tracing::debug!(%error, "a program ended before it read its input");
    }
    drop(stdin);
    let status = timeout(patience, child.wait()).await.ok().and_then(Result::ok);
    family.end().await;
    let (stdout, stderr) = timeout(DRAIN * 10, printed).await??;
    Ok(Ran { status, stdout: stdout?, stderr: stderr? })
}

async fn beginning(mut pipe: impl AsyncRead + Unpin) -> io::Result<String> {
    let mut kept = Vec::new();
    (&mut pipe).take(KEPT_BYTES).read_to_end(&mut kept).await?;
    tokio::io::copy(&mut pipe, &mut tokio::io::sink()).await?;
    Ok(lectern_text::ansi::strip(&String::from_utf8_lossy(&kept)).trim().to_owned())
}
