//! The workspace's set-up command, run in a new worktree. Messages wait until it has ended.

use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::time::Instant;

use lectern_codex::event::Command;
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::net::unix::pipe;

use crate::Lectern;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::{BlockId, BlockState, Content};

const SHELL_WORDS: [&str; 8] = ["&&", "||", "|", ";", "&", "<", ">", ">>"];
/// Output is shown a line at a time, or this much of a longer one.
const LINE_BYTES: u64 = 64 << 10;

/// A set-up's process group. Dropping it ends all that is left of that.
pub(super) struct Running(Pid);

impl Drop for Running {
    fn drop(&mut self) {
        if let Err(error) = killpg(self.0, Signal::SIGKILL) {
            tracing::debug!(%error, "a set-up had ended by itself");
        }
    }
}

/// The program and its arguments. Empty for no command.
pub(super) fn words(line: &str) -> Result<Vec<String>> {
    let refuse = |reason| Code::BadRequest.because(format!("The set-up command {reason}."));
    let words =
        shell_words::split(line).map_err(|error| refuse(format!("has a {error}. Correct it")))?;
    match words.iter().find(|word| SHELL_WORDS.contains(&word.as_str())) {
        Some(word) => Err(refuse(format!(
            "runs without a shell. To use {word}, write: sh -c {}",
            shell_words::quote(line.trim())
        ))),
        None => Ok(words),
    }
}

impl Lectern {
    /// Starts the set-up, if there is one, and after it the session's thread.
    pub(super) async fn set_up(&self, id: SessionId) -> Result<()> {
        let (alone, session) = self.hold_thread(id).await?;
        let look = move |hub: &mut Hub| {
            Ok((hub.workspace(session.workspace)?.setup_command.clone(), hub.root(id)?))
        };
        let (line, root) = self.with(look).await?;
        self.spawn(|app| async move {
            if !words(&line)?.is_empty() {
                app.run_setup(id, line, root).await?;
            }
            drop(alone);
            app.prepare(id).await
        });
        Ok(())
    }

    /// Does nothing once the set-up has ended.
    pub async fn stop_setup(&self, session: SessionId) -> Result<()> {
        self.with(move |hub| hub.stop_setup(session)).await
    }

    async fn run_setup(&self, id: SessionId, line: String, root: PathBuf) -> Result<()> {
        let (words, cwd) = (words(&line)?, root.to_string_lossy().into_owned());
        let command = Command { line, cwd, explores: vec![], exit_code: None, duration_ms: None };
        let content = Content::Command { command, lines: 0 };
        let block = self
            .with(move |hub| {
                hub.edit_session(id, |session| session.setting_up = true)?;
                hub.converse(id, |c| c.transcript.push(None, BlockState::Running, content))
            })
            .await?;
        let began = Instant::now();
        let ended = self.stream(id, block, &words, root).await;
        self.with(move |hub| {
            hub.stop_setup(id)?;
            hub.converse(id, |conversation| {
                let transcript = &mut conversation.transcript;
                let code = ended.as_ref().ok().and_then(ExitStatus::code);
                if let Err(error) = &ended {
                    transcript.append(
                        block,
                        &format!("Could not run {}: {error}. Run the set-up by hand.\n", words[0]),
                    );
                }
                transcript.edit(block, |entry| {
                    entry.block.state = match code {
                        Some(0) => BlockState::Done,
                        None if ended.is_ok() => BlockState::Interrupted,
                        _ => BlockState::Failed,
                    };
                    if let Content::Command { command, .. } = &mut entry.block.content {
                        command.exit_code = code;
                        command.duration_ms = began.elapsed().as_millis().try_into().ok();
                    }
                });
            })
        })
        .await
    }

    /// Runs a program, with both of its outputs going to `block`.
    async fn stream(
        &self,
        id: SessionId,
        block: BlockId,
        words: &[String],
        root: PathBuf,
    ) -> std::io::Result<ExitStatus> {
        let (reader, writer) = std::io::pipe()?;
        let mut child = tokio::process::Command::new(&words[0])
            .args(&words[1..])
            .current_dir(root)
            .envs(self.environment.for_backend().await)
            .process_group(0)
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let running = child.id().map(|pid| Running(Pid::from_raw(pid as i32)));
        self.post(move |hub| {
            hub.worktrees.setups.extend(running.map(|running| (id, running)));
            Ok(())
        });
        let mut output = BufReader::new(pipe::Receiver::from_owned_fd(OwnedFd::from(reader))?);
        let copy = async {
            loop {
                let mut line = Vec::new();
                if (&mut output).take(LINE_BYTES).read_until(b'\n', &mut line).await? == 0 {
                    return std::io::Result::Ok(());
                }
                let text = String::from_utf8_lossy(&line).into_owned();
                let shown =
                    self.with(move |hub| hub.converse(id, |c| c.transcript.append(block, &text)));
                shown.await.map_err(std::io::Error::other)?;
            }
        };
        let wait = async {
            let status = child.wait().await;
            // What it left behind would keep the pipe open.
            self.post(move |hub| hub.stop_setup(id));
            status
        };
        Ok(tokio::try_join!(copy, wait)?.1)
    }
}

impl Hub {
    /// Ends a session's set-up, if one runs.
    pub fn stop_setup(&mut self, id: SessionId) -> Result<()> {
        self.worktrees.setups.remove(&id);
        self.edit_session(id, |session| session.setting_up = false)
    }
}
