//! A session's check, such as its tests, and what came of it.

use lectern_files::snapshot::SnapshotId;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ids::BlockId;

/// Runs after each turn that changed files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Check {
    pub command: CheckCommand,
    /// How many times in a row a failure goes back to the agent.
    #[serde(default)]
    pub repairs: u8,
    /// The user has said that it runs outside the session's sandbox.
    #[serde(default)]
    pub unsandboxed: bool,
}

impl Check {
    pub const MAX_REPAIRS: u8 = 10;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum CheckCommand {
    /// One of the workspace's, with the line that it has when it runs.
    Action {
        name: String,
    },
    Line {
        line: String,
    },
}

/// The latest run of a session's check.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(rename = "CheckVerdict")]
pub struct Verdict {
    /// The command block that has its output.
    pub block: BlockId,
    /// The latest block of changes that came before it.
    pub turn: Option<BlockId>,
    pub state: CheckState,
    pub exit_code: Option<i32>,
    /// How many rounds of repair led up to it.
    pub round: u8,
    /// The files have changed since.
    pub stale: bool,
    /// The session's folders as it left them. Empty where they could not be snapshotted.
    #[ts(skip)]
    pub snapshots: Vec<SnapshotId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum CheckState {
    Running,
    Passed,
    Failed,
    TimedOut,
    /// By the user, by a turn that Codex began, or by Lectern's end.
    #[default]
    Stopped,
    /// Its action is gone, or its sandbox could not be had. Its block says why.
    NotRun,
}

impl Verdict {
    pub fn has_failed(&self) -> bool {
        matches!(self.state, CheckState::Failed | CheckState::TimedOut | CheckState::NotRun)
    }
}

impl CheckState {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Running => "The check is running.",
            Self::Passed => "The check passed.",
            Self::Failed => "The check failed.",
            Self::TimedOut => "The check ran out of time.",
            Self::Stopped => "The check was stopped.",
            Self::NotRun => "The check could not run.",
        }
    }
}
