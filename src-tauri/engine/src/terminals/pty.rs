//! A program on a pseudo-terminal. Its output never passes through the hub.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use lectern_model::{TerminalOutput, TerminalReplay, TerminalSize, TerminalState};
use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, read, tcgetpgrp, write};
use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;
use tokio::sync::{SetOnce, oneshot, watch};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::backlog::Backlog;
use crate::shell::Decoder;

/// A reader that is silent for this long, as during a reload, no longer holds the program up.
const READER_PATIENCE: Duration = Duration::from_secs(2);
/// How long a program has to tidy up before it is killed.
const GRACE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(25);
/// More than the kernel holds for a terminal, so that one round takes all that a program left.
const ROUND_BYTES: usize = 96 << 10;

pub struct Pty {
    /// It leads the terminal's session, and a process group.
    pub pid: Pid,
    master: Mutex<Box<dyn MasterPty + Send>>,
    device: AsyncFd<OwnedFd>,
    backlog: watch::Sender<Backlog>,
    /// Set once the backlog has all of the output.
    ending: SetOnce<TerminalState>,
    had_input: AtomicBool,
}

/// The program's exit code.
pub type Exit = oneshot::Receiver<i32>;

impl Pty {
    /// It blocks. Nothing is read until [`Self::run`].
    pub fn spawn(command: CommandBuilder, size: TerminalSize) -> io::Result<(Self, Exit)> {
        let pair = native_pty_system().openpty(pty_size(size)).map_err(io::Error::other)?;
        let raw = pair.master.as_raw_fd().ok_or(io::ErrorKind::Unsupported)?;
        // SAFETY: `pair.master` keeps the descriptor open while it is copied, and the copy is owned.
        #[allow(unsafe_code)]
        let device =
            unsafe { AsyncFd::register(BorrowedFd::borrow_raw(raw).try_clone_to_owned()?) }?;
        fcntl(&device, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        let mut child = pair.slave.spawn_command(command).map_err(io::Error::other)?;
        let pid = child.process_id().ok_or(io::ErrorKind::Unsupported)?;
        let (exited, exit) = oneshot::channel();
        // Not one of Tokio's threads, for which the engine's end would wait.
        std::thread::Builder::new().name("terminal".into()).spawn(move || {
            exited.send(child.wait().map_or(1, |status| status.exit_code().cast_signed())).ok();
        })?;
        let pty = Self {
            pid: Pid::from_raw(pid.cast_signed()),
            master: Mutex::new(pair.master),
            device,
            backlog: watch::Sender::new(Backlog::new(size)),
            ending: SetOnce::new(),
            had_input: AtomicBool::new(false),
        };
        Ok((pty, exit))
    }

    /// Reads until the program has ended, by itself or by `signal` after `stop`.
    pub async fn run(&self, exit: Exit, stop: CancellationToken, signal: Signal) -> TerminalState {
        let mut decoder = Decoder::default();
        let copy = async {
            self.copy(&mut decoder).await;
            std::future::pending().await
        };
        let end = async {
            match stop.run_until_cancelled(exit).await {
                Some(code) => TerminalState::Exited { code: code.unwrap_or(1) },
                None => {
                    self.end(signal).await;
                    TerminalState::Stopped
                }
            }
        };
        let state = tokio::select! { state = end => state, never = copy => never };
        self.take_output(&mut decoder);
        self.ending.set(state).ok();
        state
    }

    /// Waits for the end.
    pub async fn ending(&self) -> TerminalState {
        *self.ending.wait().await
    }

    /// Waits for a piece of output. Asking also says that all before `from` has been shown.
    pub async fn read(&self, from: usize, ahead: u32) -> TerminalOutput {
        self.backlog.send_modify(|it| it.set_reader(Some(from)));
        let mut backlog = self.backlog.subscribe();
        loop {
            let (has_ended, mut output) = (self.ending.initialized(), TerminalOutput::Ended);
            self.backlog.send_if_modified(|it| {
                output = it.read(from, ahead);
                false
            });
            if has_ended || output != TerminalOutput::Ended {
                return output;
            }
            tokio::select! { _ = backlog.changed() => {}, _ = self.ending() => {} }
        }
    }

    pub fn replay(&self) -> TerminalReplay {
        let mut replay = TerminalReplay { parts: Vec::new(), next: 0.0 };
        self.backlog.send_modify(|it| replay = it.replay());
        // A program that has the whole screen may have drawn some of it in what was dropped.
        if let Some(group) = self.foreground().filter(|_| !self.backlog.borrow().is_whole()) {
            killpg(group, Signal::SIGWINCH).ok();
        }
        replay
    }

    pub fn with_output<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        read(self.backlog.borrow().text())
    }

    /// Waits while the program takes no more. What comes after its end is dropped.
    pub async fn write(&self, mut bytes: &[u8]) -> io::Result<()> {
        self.had_input.store(true, Ordering::Relaxed);
        while !bytes.is_empty() {
            let written = async {
                let mut ready = self.device.writable().await?;
                if ready.ready().is_write_closed() {
                    return Ok(bytes.len());
                }
                ready.try_io(|it| Ok(write(it, bytes)?)).unwrap_or(Ok(0))
            };
            let count = tokio::select! { count = written => count, _ = self.ending() => break };
            match count {
                Err(error) if error.raw_os_error() == Some(Errno::EIO as i32) => break,
                count => bytes = &bytes[count?..],
            }
        }
        Ok(())
    }

    pub fn had_input(&self) -> bool {
        self.had_input.load(Ordering::Relaxed)
    }

    pub fn resize(&self, size: TerminalSize) -> io::Result<()> {
        self.backlog.send_modify(|it| it.resize(size));
        let master = self.master.lock().unwrap_or_else(PoisonError::into_inner);
        master.resize(pty_size(size)).map_err(io::Error::other)
    }

    /// The process group that has the keyboard.
    pub fn foreground(&self) -> Option<Pid> {
        tcgetpgrp(&self.device).ok().filter(|group| group.as_raw() > 0)
    }

    /// Ends once no program has the terminal open.
    async fn copy(&self, decoder: &mut Decoder) {
        let mut backlog = self.backlog.subscribe();
        loop {
            let room = async { drop(backlog.wait_for(Backlog::has_room).await) };
            if timeout(READER_PATIENCE, room).await.is_err() {
                self.backlog.send_modify(|it| it.set_reader(None));
            }
            let taken =
                self.device.async_io(Interest::READABLE, |_| match self.take_output(decoder) {
                    Some(Errno::EAGAIN) => Err(io::ErrorKind::WouldBlock.into()),
                    fault => Ok(fault),
                });
            if !matches!(taken.await, Ok(None)) {
                return;
            }
        }
    }

    /// Takes what has been printed, without waiting. If that is nothing, it says why.
    fn take_output(&self, decoder: &mut Decoder) -> Option<Errno> {
        let (mut bytes, mut piece) = (Vec::new(), [0; 4096]);
        while bytes.len() < ROUND_BYTES {
            match read(&self.device, &mut piece) {
                Ok(count @ 1..) => bytes.extend(&piece[..count]),
                Err(Errno::EINTR) => {}
                _ if !bytes.is_empty() => break,
                // macOS gives an end of file where Linux fails.
                end => return end.err().or(Some(Errno::EIO)),
            }
        }
        self.backlog.send_modify(|it| it.push(&decoder.decode(&bytes)));
        None
    }

    async fn end(&self, signal: Signal) {
        let groups = Vec::from_iter(self.foreground().filter(|&it| it != self.pid));
        let groups = [groups, vec![self.pid]].concat();
        // Says whether any of them is left.
        let send = |signal: Option<Signal>| {
            groups.iter().filter(|&&group| killpg(group, signal).is_ok()).count() > 0
        };
        send(Some(signal));
        let gone = async {
            while send(None) {
                sleep(POLL).await;
            }
        };
        if timeout(GRACE, gone).await.is_err() {
            send(Some(Signal::SIGKILL));
        }
    }
}

fn pty_size(TerminalSize { columns, rows }: TerminalSize) -> PtySize {
    PtySize { cols: columns, rows, ..PtySize::default() }
}
