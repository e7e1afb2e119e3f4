//! Runs a terminal editor in tmux.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::process::Command;
use std::time::Duration;

use super::{TerminalMode, process};
use crate::error::{LinkError, LinkErrorCode};

const PATIENCE: Duration = Duration::from_secs(5);

/// Runs `words` in the most recently used session. Given more than one word, tmux uses no shell.
pub(super) fn open(
    mut tmux: Command,
    mode: TerminalMode,
    words: &[OsString],
) -> Result<(), LinkError> {
    let subcommand = match mode {
        TerminalMode::Pane => "split-window",
        TerminalMode::Window => "new-window",
    };
    // With no target tmux takes that session, unless it thinks that it was called from a pane.
    tmux.env_remove("TMUX_PANE").args([subcommand, "--"]).args(words.iter().map(literal));
    match process::run_for(&mut tmux, PATIENCE) {
        Ok(true) => Ok(()),
        Ok(false) => Err(failed("tmux did not answer. Check that its server is running.".into())),
        Err(cause) if cause.to_string().contains("no space") => Err(failed(format!(
            "tmux said: {cause}. Close a pane, or set file_open_terminal_mode to \"window\"."
        ))),
        Err(cause) => Err(failed(format!("tmux said: {cause}. Start a tmux session first."))),
    }
}

pub(super) fn not_installed() -> LinkError {
    failed("Install tmux, or choose another editor in Settings.".into())
}

fn failed(remedy: String) -> LinkError {
    LinkError::from(LinkErrorCode::TmuxFailed).with_remedy(remedy)
}

/// To tmux, a final semicolon ends the command.
fn literal(word: &OsString) -> OsString {
    match word.as_encoded_bytes().strip_suffix(b";") {
        Some(start) => OsString::from_vec([start, br"\;"].concat()),
        None => word.clone(),
    }
}
