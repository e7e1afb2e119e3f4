//! How a workspace's Codex is doing, as the window shows it.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BackendState {
    /// It starts on the next need.
    #[default]
    Stopped,
    Starting,
    Ready {
        version: String,
    },
    /// `error` says why the last attempt to sign in failed.
    SignedOut {
        error: Option<String>,
    },
    Missing {
        command: String,
    },
    /// Codex's own `config.toml` is at fault.
    BadConfig {
        detail: String,
    },
    /// It died too often, and is not started again until the user asks.
    Crashing {
        stderr: String,
    },
    /// Any other reason that it cannot start, with its remedy.
    Unusable {
        message: String,
    },
}
