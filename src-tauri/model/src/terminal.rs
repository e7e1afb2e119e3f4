//! Terminals, and the actions of a workspace, which run in them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ids::{SessionId, TerminalId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Terminal {
    pub id: TerminalId,
    pub session: SessionId,
    pub name: String,
    /// The line of the action that it runs. Without one, it runs the login shell.
    pub line: Option<String>,
    pub state: TerminalState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum TerminalState {
    Running,
    Exited { code: i32 },
    Stopped,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TerminalSize {
    pub columns: u16,
    pub rows: u16,
}

impl Default for TerminalSize {
    fn default() -> Self {
        Self { columns: 80, rows: 24 }
    }
}

/// What a terminal printed earlier. Its queries have had their answer, and must get no other.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct TerminalReplay {
    /// Each text comes with the size that it was printed for.
    pub parts: Vec<(TerminalSize, String)>,
    /// Where to read on from.
    pub next: f64,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum TerminalOutput {
    Text {
        text: String,
        next: f64,
    },
    /// What was asked for is no longer kept. Begin again with a replay.
    Missed,
    /// There will be no more.
    Ended,
}

/// What a terminal runs besides its shell.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TerminalProgram {
    pub session: SessionId,
    pub terminal: TerminalId,
    pub label: String,
}

/// A line for the user's shell, under a name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct WorkspaceAction {
    pub name: String,
    pub line: String,
}

/// The lines that a workspace keeps, or that a repository suggests.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct WorkspaceLines {
    /// Runs in each new worktree. Empty for none.
    pub setup: String,
    pub actions: Vec<WorkspaceAction>,
}
