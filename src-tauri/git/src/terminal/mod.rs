//! Runs slow work on a terminal of its own, since only there does git tell its progress.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{self, ErrorKind, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use crate::askpass::Askpass;
use crate::error::{GitError, Result};
use crate::pty::open_terminal;
use crate::run::{Git, text};

const POLL: Duration = Duration::from_millis(10);
/// How much of the end of the output is kept.
const KEPT_LINES: usize = 40;
const LINE_BYTES: usize = 1000;
/// More than a terminal holds, so that one round takes all that a program left in it.
const ROUND_BYTES: u64 = 256 << 10;

/// Whoever waits for slow work.
pub trait Watcher {
    fn is_cancelled(&self) -> bool;

    /// Hears each line of progress.
    fn progress(&self, line: &str);

    /// Hears all that git, its filters and its hooks print, as it comes.
    fn output(&self, _printed: &[u8]) {}

    /// Where prompts for a password go. With none, what needs one fails.
    fn askpass(&self) -> Option<&Askpass> {
        None
    }
}

pub(crate) fn check(watcher: &dyn Watcher) -> Result<()> {
    if watcher.is_cancelled() { Err(GitError::Cancelled) } else { Ok(()) }
}

/// How watched work ended.
pub(crate) struct Ended {
    pub succeeded: bool,
    /// The last that git, its filters and its hooks printed, without the progress meters.
    pub lines: Vec<String>,
}

impl Ended {
    pub fn error(&self) -> GitError {
        GitError::said(self.lines.join("\n").as_bytes())
    }
}

impl Git {
    /// Like [`Self::watch`], and fails if git does.
    pub fn perform(&self, args: &[impl AsRef<OsStr>], watcher: &dyn Watcher) -> Result<()> {
        let ended = self.watch(args, watcher)?;
        if ended.succeeded { Ok(()) } else { Err(ended.error()) }
    }

    /// Cancelling ends git with its filters and hooks, by a signal that lets it drop its locks.
    pub(crate) fn watch(&self, args: &[impl AsRef<OsStr>], watcher: &dyn Watcher) -> Result<Ended> {
        check(watcher)?;
        let run = || {
            let (mut terminal, device) = open_terminal()?;
            let mut git = match watcher.askpass() {
                Some(askpass) => self.clone().asking(askpass).command(args),
                None => self.command(args),
            };
            git.env("GIT_EDITOR", "true");
            git.env("TERM", "dumb").env("GIT_PAGER", "cat").process_group(0).stdin(Stdio::null());
            let mut git = git.stdout(device.try_clone()?).stderr(device.try_clone()?).spawn()?;
            let (mut screen, mut is_stopping) = (Screen::default(), false);
            loop {
                let status = git.try_wait()?;
                let mut printed = Vec::new();
                match (&mut terminal).take(ROUND_BYTES).read_to_end(&mut printed) {
                    Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                    _ => printed.iter().for_each(|&byte| screen.put(byte, watcher)),
                }
                if !printed.is_empty() {
                    watcher.output(&printed);
                }
                if let Some(status) = status {
                    screen.put(b'\n', watcher);
                    return Ok(Ended { succeeded: status.success(), lines: screen.lines.into() });
                }
                if !is_stopping && watcher.is_cancelled() {
                    is_stopping = true;
                    stop(&git)?;
                }
                if printed.is_empty() {
                    std::thread::sleep(POLL);
                }
            }
        };
        let ended = run().map_err(GitError::not_run)?;
        check(watcher).map(|()| ended)
    }
}

fn stop(git: &Child) -> io::Result<()> {
    let group = Pid::from_raw(git.id() as i32);
    killpg(group, Signal::SIGTERM)?;
    // One that asked the user's terminal for a password has been stopped.
    killpg(group, Signal::SIGCONT).ok();
    Ok(())
}

#[derive(Default)]
struct Screen {
    lines: VecDeque<String>,
    unfinished: Vec<u8>,
}

impl Screen {
    fn put(&mut self, byte: u8, watcher: &dyn Watcher) {
        if !matches!(byte, b'\r' | b'\n') {
            self.unfinished.extend((self.unfinished.len() < LINE_BYTES).then_some(byte));
            return;
        }
        let line = lectern_text::ansi::strip(&text(&std::mem::take(&mut self.unfinished)));
        let line = line.trim_end();
        if line.is_empty() {
            return;
        }
        watcher.progress(line);
        if !is_meter(line) {
            self.lines.push_back(line.to_owned());
            self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
        }
    }
}

/// Such as "Receiving objects:  50% (1/2)".
fn is_meter(line: &str) -> bool {
    line.contains("% (") || line.ends_with(", done.") || line.starts_with("remote: Total ")
}
