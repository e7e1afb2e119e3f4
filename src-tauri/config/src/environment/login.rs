//! Asks the user's login shell for its environment.

use std::os::fd::OwnedFd;
use std::process::Stdio;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::UnixStream;
use tokio::process::{Child, Command};
use tokio::time::{Instant, timeout_at};

use super::Variables;

const PATIENCE: Duration = Duration::from_secs(10);
/// Every shell reads this line alike. The answer goes back through standard input, a socket, so
/// that nothing which a profile prints can get into it. An empty entry ends it.
const REPORT: &str = r#"/bin/sh -c '/usr/bin/env -0 >&0 && printf "\000" >&0'"#;
/// These describe that one shell, not the user's set-up.
const OWN: [&str; 9] = ["_", "COLUMNS", "GPG_TTY", "LINES", "OLDPWD", "PS1", "PS2", "PWD", "SHLVL"];

/// Dropping it ends a shell that has yet to answer.
pub struct Login {
    shell: String,
    deadline: Instant,
    state: State,
}

enum State {
    Asking { child: Box<Child>, socket: UnixStream, answer: Vec<u8> },
    Answered(Variables),
    Failed(String),
}

impl Login {
    pub fn start(shell: String, given: &Variables) -> Self {
        let state = ask(&shell, given)
            .unwrap_or_else(|error| State::Failed(format!("could not be started: {error}")));
        Self { shell, deadline: Instant::now() + PATIENCE, state }
    }

    /// Nobody waits past the deadline, but an answer that has come since then counts.
    pub async fn variables(&mut self) -> Result<Variables, String> {
        if let State::Asking { socket, answer, .. } = &mut self.state
            && let Ok(read) = timeout_at(self.deadline, listen(socket, answer)).await
        {
            let next = match read {
                Ok(()) => State::Answered(parse(answer)),
                Err(_) => State::Failed("ended without giving its environment".into()),
            };
            if let State::Asking { mut child, .. } = std::mem::replace(&mut self.state, next) {
                // It may still be running the user's logout script.
                tokio::spawn(async move { child.wait().await });
            }
        }
        let (cause, remedy) = match &self.state {
            State::Answered(variables) => return Ok(variables.clone()),
            State::Asking { .. } => (
                format!("took more than {} seconds", PATIENCE.as_secs()),
                "Make its profile quicker",
            ),
            State::Failed(cause) => (cause.clone(), "Check SHELL and that shell's profile"),
        };
        Err(format!(
            "Your login shell, {}, {cause}, so Codex and git start without the variables of your profile. {remedy}, or start Lectern from a terminal.",
            self.shell
        ))
    }
}

/// The shell is interactive as well, since nvm and its kind set themselves up only then.
fn ask(shell: &str, given: &Variables) -> std::io::Result<State> {
    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    // A profile that asks a question gets no answer, at once.
    ours.shutdown(std::net::Shutdown::Write)?;
    ours.set_nonblocking(true)?;
    let mut command = Command::new(shell);
    command.args(["-i", "-l", "-c", REPORT]).envs(given.iter().cloned()).kill_on_drop(true);
    command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null()).stderr(Stdio::null());
    lectern_codex::detach(&mut command);
    let socket = UnixStream::from_std(ours)?;
    Ok(State::Asking { child: command.spawn()?.into(), socket, answer: Vec::new() })
}

/// Does not wait for the socket to close, which a program that the profile started can hold open.
async fn listen(socket: &mut UnixStream, answer: &mut Vec<u8>) -> std::io::Result<()> {
    while !answer.ends_with(b"\0\0") {
        if socket.read_buf(answer).await? == 0 {
            return Err(std::io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(())
}

/// A variable that is not UTF-8 is left out, rather than changed.
pub fn parse(answer: &[u8]) -> Variables {
    let entries = answer.split(|&byte| byte == 0);
    let pairs = entries.filter_map(|entry| str::from_utf8(entry).ok()?.split_once('='));
    let pairs = pairs.filter(|(name, _)| !name.is_empty() && !OWN.contains(name));
    pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

pub fn user_shell() -> String {
    let user = nix::unistd::User::from_uid(nix::unistd::getuid()).ok().flatten();
    user.map_or_else(|| "/bin/sh".into(), |user| user.shell.to_string_lossy().into_owned())
}
