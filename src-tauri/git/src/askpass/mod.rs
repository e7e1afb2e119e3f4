//! Hears the prompts of git, ssh and gpg, and gives them their answers.
//!
//! Both pass through a terminal that is opened for the purpose. So an answer is never in a file, an
//! argument or a variable, and a command in Codex's sandbox, which could open any named pipe or
//! socket of ours, can neither read one nor ask for one.

use std::ffi::OsString;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use ts_rs::TS;

use crate::error::{GitError, Result, failed_at};
use crate::pty::open_terminal;
use crate::run::{Git, text};

const SCRIPTS: [(&str, &str); 2] =
    [("askpass", include_str!("askpass.sh")), ("gpg", include_str!("gpg.sh"))];
/// As much as every system's terminal takes at once.
const ANSWER_BYTES: usize = 1000;

/// What a program asks the user.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "AskpassPrompt")]
pub struct Prompt {
    pub text: String,
    pub kind: PromptKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "AskpassKind")]
pub enum PromptKind {
    Secret,
    Username,
    /// The answer that agrees is "yes".
    Confirmation,
}

/// Dropping it makes any program that still waits for an answer fail.
pub struct Askpass {
    folder: TempDir,
    terminal: File,
    /// While this is open, the terminal outlives each program that uses it.
    _device: File,
    unread: Mutex<Vec<u8>>,
}

impl Askpass {
    /// Keeps its scripts under `parent`, where the sandbox must not be able to write.
    pub fn new(parent: &Path) -> Result<Self> {
        let make = || {
            let folder = tempfile::Builder::new().prefix("askpass-").tempdir_in(parent)?;
            for (name, script) in SCRIPTS {
                let mut options = OpenOptions::new();
                options.write(true).create_new(true).mode(0o700);
                options.open(folder.path().join(name))?.write_all(script.as_bytes())?;
            }
            let (terminal, device) = open_terminal()?;
            let mut settings = tcgetattr(&device)?;
            cfmakeraw(&mut settings);
            tcsetattr(&device, SetArg::TCSANOW, &settings)?;
            symlink(nix::unistd::ttyname(&device)?, folder.path().join("terminal"))?;
            io::Result::Ok(Self { folder, terminal, _device: device, unread: Mutex::default() })
        };
        make().map_err(failed_at(parent))
    }

    /// What makes ssh ask here. So does git, unless the user has an askpass of their own for it.
    pub fn variables(&self) -> [(&'static str, OsString); 2] {
        let script = self.folder.path().join("askpass");
        [("SSH_ASKPASS", script.into()), ("SSH_ASKPASS_REQUIRE", "force".into())]
    }

    /// The next prompt, if one has come. It never waits.
    pub fn prompt(&self) -> Result<Option<Prompt>> {
        let mut unread = self.unread.lock().unwrap_or_else(PoisonError::into_inner);
        match (&self.terminal).read_to_end(&mut unread) {
            Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(lost(error)),
            _ => {}
        }
        let Some(end) = unread.iter().position(|&byte| byte == 0) else { return Ok(None) };
        let message = text(&unread[..end]);
        unread.drain(..=end);
        let (hint, text) = message.split_once(':').unwrap_or(("", &message));
        let kind = match text {
            _ if hint == "confirm" || text.contains("(yes/no") => PromptKind::Confirmation,
            _ if text.starts_with("Username for") => PromptKind::Username,
            _ => PromptKind::Secret,
        };
        Ok(Some(Prompt { text: text.trim().to_owned(), kind }))
    }

    /// Whether `answer` could be given.
    pub fn check(answer: &str) -> Result<()> {
        if answer.len() > ANSWER_BYTES || answer.contains(['\n', '\0']) {
            let limit = format!("An answer is one line of up to {ANSWER_BYTES} bytes.");
            return Err(GitError::Other(limit));
        }
        Ok(())
    }

    pub fn answer(&self, answer: &str) -> Result<()> {
        Self::check(answer)?;
        (&self.terminal).write_all(format!("{answer}\n").as_bytes()).map_err(lost)
    }
}

fn lost(error: io::Error) -> GitError {
    GitError::Other(format!("Could not pass on a prompt for a passphrase: {error}. Try again."))
}

impl Git {
    /// Has git, and the ssh and gpg that it starts, ask through `askpass`.
    pub(crate) fn asking(self, askpass: &Askpass) -> Self {
        let gpg = self.setting("gpg.openpgp.program").or_else(|| self.setting("gpg.program"));
        let git = self
            .with_variable("LECTERN_GPG", gpg.as_deref().unwrap_or("gpg"))
            .with_setting("gpg.openpgp.program", askpass.folder.path().join("gpg"));
        let variables = askpass.variables().into_iter();
        variables.fold(git, |git, (name, value)| git.with_variable(name, value))
    }
}
