//! `settings.toml`.

use std::path::Path;

use serde::Deserialize;

use crate::error::{Code, Result};

/// What a new settings file starts as.
pub const TEMPLATE: &str = r#"# The program that Lectern starts in each workspace, and its arguments.
# backend_command = "codex"
# backend_args = ["app-server"]
"#;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub backend_command: String,
    pub backend_args: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { backend_command: "codex".into(), backend_args: vec!["app-server".into()] }
    }
}

impl Settings {
    /// A missing file gives the defaults. A broken one does not, lest the wrong Codex run.
    pub fn load(path: &Path) -> Result<Self> {
        let broken = |cause: &dyn std::fmt::Display| {
            Code::Settings.because(format!("Correct {}: {cause}", path.display()))
        };
        match std::fs::read_to_string(path) {
            Ok(text) => toml_edit::de::from_str(&text).map_err(|error| broken(&error)),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(broken(&error)),
        }
    }
}
