//! The steps of a turn, in sum: while it runs, and once it has ended.

use lectern_codex::event::Plan;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ids::BlockId;

/// The line that stands for a turn's steps. It covers the blocks from its own to `last`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Fold {
    pub last: BlockId,
    /// Those of them that stay in view, in order, such as a message that steered the turn.
    pub kept: Vec<BlockId>,
    pub worked_ms: Option<f64>,
    pub steps: u32,
    pub commands: u32,
    pub failures: u32,
    pub files: u32,
}

impl Fold {
    /// What a [`crate::ViewState`] has among its open keys while the fold on `first` is open.
    pub fn key(first: BlockId) -> String {
        format!("steps:{first}")
    }

    /// Whether it hides a block that is not before its own.
    pub fn hides(&self, id: BlockId) -> bool {
        id <= self.last && !self.kept.contains(&id)
    }
}

/// Where a running turn has got to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TurnStatus {
    pub plan: Option<Plan>,
    /// Such as "Running cargo test".
    pub action: String,
}
