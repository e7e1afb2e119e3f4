//! Runs a line with its output in a block of the transcript.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Instant;

use lectern_codex::event::Command;
use lectern_model::{BlockRef, BlockState, Content, Result, SessionId};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe;
use tokio::process::Child;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Decoder, Outcome, variables};
use crate::hub::{Engine, Hub};

/// A pipe holds no more, unless a program has enlarged it.
const READ_BYTES: usize = 64 << 10;
/// Of a longer output, the block gets this much of the start, and then only the end.
const SHOWN_BYTES: usize = 16 << 20;

/// A line that has its block, and has yet to run.
pub struct BlockCommand {
    pub at: BlockRef,
    /// A program and its arguments that the shell runs under, such as a sandbox.
    pub wrapper: Vec<String>,
    /// Besides those that every line gets.
    pub variables: Vec<(String, String)>,
    line: String,
    root: PathBuf,
    stop: CancellationToken,
}

/// Dropping it ends all that is left of the group.
struct ProcessGroup(Pid);

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if let Err(error) = killpg(self.0, Signal::SIGKILL) {
            tracing::debug!(%error, "a command had ended by itself");
        }
    }
}

#[derive(Default)]
struct Printed {
    decoder: Decoder,
    shown: usize,
    /// The bytes since the block became full.
    held_back: usize,
    /// Longer than an [`Outcome`] keeps, so that it can tell that there was more.
    end: String,
}

impl Printed {
    /// Gives the text to show now.
    fn add(&mut self, bytes: &[u8]) -> String {
        let text = self.decoder.decode(bytes);
        self.end.push_str(&text);
        let surplus = self.end.len().saturating_sub(2 * Outcome::BYTES);
        self.end.drain(..self.end.floor_char_boundary(surplus));
        if self.shown < SHOWN_BYTES {
            self.shown += text.len();
            return text;
        }
        self.held_back += text.len();
        String::new()
    }

    /// What there is still to show at the end.
    fn rest(&self) -> String {
        match self.end.len().checked_sub(self.held_back) {
            Some(from) => self.end[from..].to_owned(),
            None => {
                format!("\n… {} bytes left out …\n{}", self.held_back - self.end.len(), self.end)
            }
        }
    }
}

impl BlockCommand {
    /// Dropping the guard stops the command.
    pub fn add(
        hub: &mut Hub,
        session: SessionId,
        line: String,
        by_user: bool,
    ) -> Result<(Self, DropGuard)> {
        let stop = CancellationToken::new();
        let content = |command| Content::Command { command, lines: 0, by_user, check: false };
        Ok((Self::add_as(hub, session, line, stop.clone(), content)?, stop.drop_guard()))
    }

    pub fn add_check(
        hub: &mut Hub,
        session: SessionId,
        line: String,
        stop: CancellationToken,
    ) -> Result<Self> {
        let content = |command| Content::Command { command, lines: 0, by_user: false, check: true };
        Self::add_as(hub, session, line, stop, content)
    }

    fn add_as(
        hub: &mut Hub,
        session: SessionId,
        line: String,
        stop: CancellationToken,
        content: impl FnOnce(Command) -> Content,
    ) -> Result<Self> {
        let root = hub.root(session)?;
        let cwd = root.to_string_lossy().into_owned();
        let command = Command {
            line: line.clone(),
            cwd,
            explores: vec![],
            exit_code: None,
            duration_ms: None,
        };
        let id = hub.edit_conversation(session, |c| {
            c.transcript.push(None, BlockState::Running, content(command))
        })?;
        let at = BlockRef { session, parent: None, id };
        Ok(Self { at, wrapper: Vec::new(), variables: Vec::new(), line, root, stop })
    }

    /// `then` runs in the job that ends the block, so no client sees one without the other.
    pub async fn run<T: Send + 'static>(
        self,
        engine: &Engine,
        then: impl FnOnce(&mut Hub, Outcome) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (began, mut printed) = (Instant::now(), Printed::default());
        let code = match self.stream(engine, &mut printed).await {
            Ok(code) => code,
            Err(error) => {
                let shell = engine.environment.shell();
                let failure = format!("Could not run your shell, {shell}: {error}.\n");
                self.show(engine, printed.add(failure.as_bytes())).await?;
                Some(127)
            }
        };
        let (at, rest) = (self.at, printed.rest());
        let outcome = Outcome::new(self.line, code, &printed.end);
        let end = move |hub: &mut Hub| {
            hub.edit_conversation(at.session, |conversation| {
                conversation.transcript.append(at.id, &rest);
                conversation.transcript.edit(at.id, |entry| {
                    entry.block.state = match code {
                        Some(0) => BlockState::Done,
                        Some(_) => BlockState::Failed,
                        None => BlockState::Interrupted,
                    };
                    if let Content::Command { command, .. } = &mut entry.block.content {
                        command.exit_code = code;
                        command.duration_ms = began.elapsed().as_millis().try_into().ok();
                    }
                });
            })?;
            then(hub, outcome)
        };
        engine.with(end).await
    }

    /// Gives the exit code, unless it was stopped.
    async fn stream(&self, engine: &Engine, printed: &mut Printed) -> io::Result<Option<i32>> {
        let (mut child, mut output) = self.spawn(engine).await?;
        let group = child.id().map(|pid| ProcessGroup(Pid::from_raw(pid.cast_signed())));
        let (mut bytes, mut is_open) = (vec![0; READ_BYTES], true);
        let code = loop {
            let count = tokio::select! {
                read = output.read(&mut bytes), if is_open => read?,
                () = self.stop.cancelled() => break None,
                status = child.wait() => {
                    let status = status?;
                    break status.code().or(status.signal().map(|signal| 128 + signal));
                }
            };
            is_open = count > 0;
            self.show(engine, printed.add(&bytes[..count])).await.map_err(io::Error::other)?;
        };
        drop(group);
        // A daemon that it started can hold the pipe open, so only what is there now is taken.
        let count = match nix::unistd::read(&output, &mut bytes) {
            Err(nix::errno::Errno::EAGAIN) => 0,
            read => read?,
        };
        self.show(engine, printed.add(&bytes[..count])).await.map_err(io::Error::other)?;
        Ok(code)
    }

    /// Both of its outputs go to one pipe, which keeps their order.
    async fn spawn(&self, engine: &Engine) -> io::Result<(Child, pipe::Receiver)> {
        let variables = variables(engine, self.at.session).await.map_err(io::Error::other)?;
        let (reader, writer) = io::pipe()?;
        let shell = [engine.environment.shell(), "-c".to_owned(), self.line.clone()];
        let words = [&self.wrapper[..], &shell].concat();
        let mut command = tokio::process::Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&self.root);
        command.envs(variables).envs(self.variables.iter().cloned());
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        lectern_codex::detach(&mut command);
        Ok((command.spawn()?, pipe::Receiver::from_owned_fd(OwnedFd::from(reader))?))
    }

    async fn show(&self, engine: &Engine, text: String) -> Result<()> {
        let BlockRef { session, id, .. } = self.at;
        if text.is_empty() {
            return Ok(());
        }
        engine
            .with(move |hub| hub.edit_conversation(session, |c| c.transcript.append(id, &text)))
            .await
    }
}
