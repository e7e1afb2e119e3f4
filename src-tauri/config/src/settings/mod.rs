//! `settings.toml`. The file is the only copy: whatever needs a setting reads it afresh.

mod file;
mod keys;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use file::{SettingMistake, SettingValue, SettingsFile};
use lectern_files::editor::{EditorChoice, TerminalMode};
use lectern_model::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The settings, under their names in the file. Their comments are the manual's table of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// `"light"`, `"dark"`, or `"system"` to follow the desktop.
    pub theme: Theme,
    /// The size of messages, from 10 to 24 pixels. Code, output, diffs and previews follow it. Zoom
    /// (Ctrl+=, Ctrl+-) scales the whole window.
    pub font_size: f64,
    /// Whether a finished turn of more than five steps
    /// [folds them under one line](transcript.md#folding).
    pub fold_turns: bool,
    /// Whether a session that [needs you](attention.md) raises a desktop notification.
    pub notifications: bool,
    /// Whether Codex [names each session](sessions.md#titles) after its first turn.
    pub suggest_titles: bool,
    /// Your own [shortcuts](keys.md#changing-keys), by the id of an action, and what Enter does. An
    /// empty one means none.
    #[serde(deserialize_with = "keys::read")]
    #[ts(type = "Record<string, string>")]
    pub keys: keys::Shortcuts,
    /// How many turns and checks [run at once](checks.md#the-limit-on-what-runs-at-once) on this
    /// machine. The rest wait in line. 0 is no limit.
    pub max_running: u32,
    /// How long a [check](checks.md) may take. 0 is no limit.
    pub check_timeout_seconds: u32,
    /// The [editor](#editors) that opens files.
    pub file_open_editor: String,
    /// Where in tmux a terminal editor opens: in a new `"pane"`, or a new `"window"`.
    pub file_open_terminal_mode: TerminalMode,
    /// The command that the editor `custom` runs.
    pub file_open_custom_command: String,
    /// A command that opens [files on a remote host](host-and-desktop.md#editors), in place of the
    /// editor.
    pub file_open_remote_command: String,
    /// The program that reaches a [remote host](ssh.md). A change applies to the next connection.
    pub ssh_command: String,
    /// Arguments for `ssh_command`, which come before Lectern's own.
    pub ssh_args: Vec<String>,
    /// The Codex that is started in each workspace. A change applies the next time that it starts.
    pub backend_command: String,
    /// The arguments of `backend_command`.
    pub backend_args: Vec<String>,
    /// How long a workspace's Codex lives on unused. The next message restarts it.
    pub backend_idle_seconds: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    System,
    Light,
    Dark,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            backend_command: "codex".into(),
            backend_args: vec!["app-server".into()],
            backend_idle_seconds: 600,
            max_running: 16,
            check_timeout_seconds: 1800,
            file_open_editor: "default".into(),
            file_open_custom_command: String::new(),
            file_open_remote_command: String::new(),
            file_open_terminal_mode: TerminalMode::Pane,
            ssh_command: "ssh".into(),
            ssh_args: Vec::new(),
            theme: Theme::System,
            font_size: 14.0,
            fold_turns: true,
            notifications: true,
            suggest_titles: false,
            keys: keys::Shortcuts::new(),
        }
    }
}

impl Settings {
    /// A missing file gives the defaults, and so does a wrong value. A file that cannot be parsed,
    /// or a wrong `backend_` value, is an error, lest the wrong Codex run.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_for(path, "backend_")
    }

    /// Like [`Self::load`], for a caller that depends on the keys that begin with `prefix`.
    pub fn load_for(path: &Path, prefix: &str) -> Result<Self> {
        let file = SettingsFile::read(path).map_err(|mistake| mistake.in_file(path))?;
        let (settings, mistakes) = file.settings();
        match mistakes.iter().find(|it| it.key.as_ref().is_some_and(|key| key.starts_with(prefix)))
        {
            Some(mistake) => Err(mistake.in_file(path)),
            None => Ok(settings),
        }
    }

    pub fn editor(&self) -> EditorChoice<'_> {
        EditorChoice {
            editor: &self.file_open_editor,
            custom_command: &self.file_open_custom_command,
            terminal_mode: self.file_open_terminal_mode,
        }
    }
}
