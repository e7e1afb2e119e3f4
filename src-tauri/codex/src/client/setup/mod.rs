//! What Codex is set up to do, and the changes that the user can make to that.

mod access;
mod account;
mod config_file;
mod hooks;
mod instructions;
mod layers;
mod mcp;
mod rules;
mod skills;

use std::io;
use std::path::Path;

use serde_json::json;

pub use self::access::{AccessReport, FolderTrust};
pub use self::account::{AccountChoice, AccountReport, DeviceCode};
pub use self::hooks::{HookList, HookTrust, ListedHook};
pub use self::instructions::{InstructionFile, Instructions};
pub use self::layers::{ConfigLayer, ConfigSource};
pub use self::mcp::{McpForm, McpServer, McpState, McpStatus, McpTool, McpVariable, read_pasted};
pub use self::rules::{Rule, RuleCheck, RuleDecision, RuleFile, RuleKind, Rules, ToolApproval};
pub use self::skills::{ListedPlugin, ListedSkill, NewSkill, SkillList};
use super::Codex;
use crate::connection::lock;
use crate::error::Error;

/// No larger file is read.
const MAX_FILE_BYTES: u64 = 1 << 20;

impl Codex {
    /// Has the loaded threads take up the MCP servers, skills and hooks of the configuration.
    pub async fn reload_config(&self) -> Result<(), Error> {
        if !self.abilities().profiles {
            self.outdate_threads();
            return Ok(());
        }
        let params = json!({"edits": [], "reloadUserConfig": true});
        self.call("config/batchWrite", params).await.map(drop)
    }

    /// Has each thread loaded anew before its next turn. Codex reads rules, instructions and trust
    /// only then.
    pub fn outdate_threads(&self) {
        let threads = Vec::from_iter(lock(&self.0.threads).keys().cloned());
        lock(&self.0.outdated).extend(threads);
    }

    /// Likewise for one.
    pub fn outdate_thread(&self, thread: &str) {
        lock(&self.0.outdated).insert(thread.to_owned());
    }

    /// One variable of Codex's environment.
    fn variable(&self, name: &str) -> Option<String> {
        let given = self.0.launch.env.iter().rfind(|(found, _)| found == name);
        given.map(|(_, value)| value.clone()).or_else(|| std::env::var(name).ok())
    }

    fn too_old(&self) -> String {
        format!("Codex {} cannot do this. It needs a newer version.", self.version())
    }

    /// Says which version it is that lacks a method.
    fn explain(&self, error: Error) -> Error {
        if error == Error::Unsupported { Error::Refused(self.too_old()) } else { error }
    }
}

fn refused(reason: impl Into<String>) -> Error {
    Error::Refused(reason.into())
}

fn cannot(action: &str, path: &Path, error: &io::Error) -> Error {
    refused(format!("Cannot {action} {}: {error}. Check the file, and try again.", path.display()))
}

fn shown(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

async fn on_disk<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(|error| refused(error.to_string()))?
}

fn read_file(path: &Path) -> Result<String, Error> {
    let read = || {
        let found = path.metadata()?;
        if !found.is_file() || found.len() > MAX_FILE_BYTES {
            return Err(io::Error::other("it is not a file of 1 MiB or less"));
        }
        std::fs::read(path)
    };
    let bytes = read().map_err(|error| cannot("read", path, &error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
