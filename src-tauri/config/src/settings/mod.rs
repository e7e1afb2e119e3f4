//! `settings.toml`. The file is the only copy: whatever needs a setting reads it afresh.

mod file;
mod keys;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use file::{SettingMistake, SettingValue, SettingsFile};
use lectern_files::editor::{EditorChoice, TerminalMode};
use lectern_model::Result;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The settings, under their names in the file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    pub backend_command: String,
    pub backend_args: Vec<String>,
    /// How long a workspace's Codex lives on unused.
    pub backend_idle_seconds: u32,
    /// How many turns and checks run at once. 0 is no limit.
    pub max_running: u32,
    /// How long a check may take. 0 is no limit.
    pub check_timeout_seconds: u32,
    pub file_open_editor: String,
    pub file_open_custom_command: String,
    /// For files on another host, in place of the editor's own remote form.
    pub file_open_remote_command: String,
    pub file_open_terminal_mode: TerminalMode,
    pub ssh_command: String,
    pub ssh_args: Vec<String>,
    pub theme: Theme,
    /// Of messages, in pixels.
    pub font_size: f64,
    /// Whether a finished turn of many steps shows them as one line.
    pub fold_turns: bool,
    pub notifications: bool,
    /// Has Codex name each session after its first turn.
    pub suggest_titles: bool,
    /// Shortcuts in place of the usual ones, by the id of an action. An empty one means none.
    #[serde(deserialize_with = "keys::read")]
    #[ts(type = "Record<string, string>")]
    pub keys: keys::Shortcuts,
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
