//! A run: one message, and all that the agent does for it while a client waits.

use lectern_files::snapshot::ChangedFile;
use serde::{Deserialize, Serialize};

use crate::checks::{CheckState, Verdict};
use crate::composer::DraftProblem;
use crate::ids::BlockId;

/// How a turn ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Completed,
    Stopped,
    Failed,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RunStart {
    pub message: BlockId,
    /// The mentions that name nothing, and so went as they were typed.
    pub problems: Vec<DraftProblem>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RunReport {
    /// That of its last turn.
    pub ending: Ending,
    /// The last thing that the agent said, if it said anything.
    pub answer: String,
    /// In order of path.
    pub changes: Vec<ChangedFile>,
    /// Of the session's check, if that ran.
    #[serde(default)]
    pub check: Option<Verdict>,
}

impl RunReport {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Completed
            && self.check.as_ref().is_none_or(|verdict| verdict.state == CheckState::Passed)
    }
}
