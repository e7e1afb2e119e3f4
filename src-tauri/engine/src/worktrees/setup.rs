//! The workspace's set-up command, run in a new worktree. Messages wait until it has ended.

use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::time::Instant;

use lectern_codex::event::Command;
use lectern_model::{BlockId, BlockState, Code, Content, Result, SessionId};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::net::unix::pipe;

use super::{Worktrees, worktree_of};
use crate::hub::{Engine, Hub, HubEvent};
use crate::{changes, roots, threads};

const SHELL_WORDS: [&str; 8] = ["&&", "||", "|", ";", "&", "<", ">", ">>"];
/// Output is shown a line at a time, or this much of a longer one.
const LINE_BYTES: u64 = 64 << 10;

/// A set-up's process group. Dropping it ends all that is left of that.
pub(super) struct ProcessGroup(Pid);

impl Drop for ProcessGroup {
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

pub async fn rerun_setup(engine: &Engine, session: SessionId) -> Result<()> {
    let root = threads::check_root(engine, session).await?;
    // What it writes must not count as the last turn's.
    changes::settled(engine, session).await?;
    let checked = engine.with(move |hub| {
        worktree_of(hub, session)?;
        roots::check_free(hub, &root)?;
        hub.edit_session(session, |it| it.setup_unfinished = false)?;
        match hub.workspace(hub.session(session)?.workspace)?.setup_command.is_empty() {
            true => Err(Code::BadRequest
                .because("This workspace has no set-up command. Give one with a new worktree.")),
            false => Ok(()),
        }
    });
    checked.await?;
    set_up(engine, session).await
}

/// Starts the set-up, if there is one, and after it the session's thread.
pub(super) async fn set_up(engine: &Engine, id: SessionId) -> Result<()> {
    let (alone, session) = threads::hold_thread(engine, id).await?;
    let look = move |hub: &mut Hub| {
        Ok((hub.workspace(session.workspace)?.setup_command.clone(), hub.root(id)?))
    };
    let (line, root) = engine.with(look).await?;
    let words = words(&line)?;
    let cwd = root.to_string_lossy().into_owned();
    let command = Command { line, cwd, explores: vec![], exit_code: None, duration_ms: None };
    // Before we return, so that it stands above the first message.
    let begin = move |hub: &mut Hub| {
        hub.edit_session(id, |it| (it.setting_up, it.setup_unfinished) = (true, true))?;
        let content = Content::Command { command, lines: 0 };
        hub.edit_conversation(id, |c| c.transcript.push(None, BlockState::Running, content))
    };
    let block = if words.is_empty() { None } else { Some(engine.with(begin).await?) };
    engine.spawn(|engine| async move {
        if let Some(block) = block {
            run_setup(&engine, id, block, words, root).await?;
        }
        drop(alone);
        threads::prepare(engine, id).await
    });
    Ok(())
}

async fn run_setup(
    engine: &Engine,
    id: SessionId,
    block: BlockId,
    words: Vec<String>,
    root: PathBuf,
) -> Result<()> {
    let began = Instant::now();
    let ended = stream(engine, id, block, &words, root).await;
    engine
        .with(move |hub| {
            stop_setup(hub, id)?;
            let code = ended.as_ref().ok().and_then(ExitStatus::code);
            hub.edit_session(id, |session| session.setup_unfinished = code != Some(0))?;
            hub.edit_conversation(id, |conversation| {
                let transcript = &mut conversation.transcript;
                if let Err(error) = &ended {
                    transcript.append(
                        block,
                        &format!(
                            "Could not run {}: {error}. Install it, or run the set-up by hand.\n",
                            words[0]
                        ),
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
    engine: &Engine,
    id: SessionId,
    block: BlockId,
    words: &[String],
    root: PathBuf,
) -> std::io::Result<ExitStatus> {
    let (reader, writer) = std::io::pipe()?;
    let mut child = tokio::process::Command::new(&words[0])
        .args(&words[1..])
        .current_dir(root)
        .envs(engine.environment.for_backend().await)
        .process_group(0)
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let group = child.id().map(|pid| ProcessGroup(Pid::from_raw(pid as i32)));
    engine.post(move |hub| {
        hub.state::<Worktrees>().setups.extend(group.map(|group| (id, group)));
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
            let shown = engine
                .with(move |hub| hub.edit_conversation(id, |c| c.transcript.append(block, &text)));
            shown.await.map_err(std::io::Error::other)?;
        }
    };
    let wait = async {
        let status = child.wait().await;
        // What it left behind would keep the pipe open.
        engine.post(move |hub| stop_setup(hub, id));
        status
    };
    Ok(tokio::try_join!(copy, wait)?.1)
}

/// Ends a session's set-up, if one runs.
pub fn stop_setup(hub: &mut Hub, id: SessionId) -> Result<()> {
    hub.state::<Worktrees>().setups.remove(&id);
    hub.edit_session(id, |session| session.setting_up = false)
}

/// A set-up that the last launch left running was ended with it.
pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    if let HubEvent::Started = event {
        let cut: Vec<_> = hub.sessions().filter(|it| it.setting_up).map(|it| it.id).collect();
        for id in cut {
            hub.edit_session(id, |it| (it.setting_up, it.setup_unfinished) = (false, true))?;
        }
    }
    Ok(())
}
