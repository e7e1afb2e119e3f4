//! What an engine runs, and how long it stays up.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ids::SessionId;

/// One thing that a session has going.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RunningWork {
    pub session: SessionId,
    pub kind: WorkKind,
    /// A command's line, a sub-agent's task, or else a few words on what is being done.
    pub label: String,
    pub ends_with: EndsWith,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum WorkKind {
    Turn,
    /// A turn that waits for the user.
    Waiting,
    Setup,
    /// A wait for a usage limit to reset.
    Limit,
    Command,
    Agent,
    Terminal,
    /// An undo or the like, which the engine finishes before it exits.
    Operation,
    /// Lectern's own work for the session, such as a commit.
    #[serde(other)]
    Task,
}

/// The client whose leaving stops some work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum EndsWith {
    Window,
    Run,
    /// It is detached.
    Nothing,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EngineStatus {
    pub pid: u32,
    pub is_served: bool,
    pub has_window: bool,
    pub work: Vec<RunningWork>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Uptime {
    /// Whether `serve` keeps the engine up while it has no client and no work.
    pub is_served: bool,
    /// What can still end an engine that is served, and what to do about that.
    pub advice: Option<String>,
}
