//! Starts programs that outlive Lectern.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// A program that still runs after this long has started well.
const STARTUP: Duration = Duration::from_millis(400);

/// Fails when the program cannot start, or exits at once with an error.
pub(super) fn start_detached(command: &mut Command) -> io::Result<()> {
    run_for(command, STARTUP).map(drop)
}

/// Returns whether the program finished within `patience`; if not, it runs on. Its own words are the
/// error when it fails.
pub(super) fn run_for(command: &mut Command, patience: Duration) -> io::Result<bool> {
    // A file, not a pipe: writing to a pipe after Lectern has gone would kill the editor.
    let errors = tempfile::tempfile()?;
    // In a group of its own, Ctrl+C in Lectern's terminal does not reach it.
    command.process_group(0).stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors.try_clone()?);
    let mut child = command.spawn()?;
    let (sender, exit) = mpsc::channel();
    // Waits however long it takes, so that no zombie is left.
    std::thread::spawn(move || sender.send(child.wait()));
    match exit.recv_timeout(patience).ok().transpose()? {
        Some(status) if !status.success() => {
            Err(io::Error::other(first_line(&errors)?.unwrap_or_else(|| status.to_string())))
        }
        status => Ok(status.is_some()),
    }
}

fn first_line(file: &File) -> io::Result<Option<String>> {
    let mut start = [0; 500];
    let length = file.read_at(&mut start, 0)?;
    let text = String::from_utf8_lossy(&start[..length]);
    Ok(text.trim().lines().next().map(|line| line.trim_end_matches('.').to_owned()))
}
