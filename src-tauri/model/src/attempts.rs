//! Attempts: one message, sent to several sessions that each have a worktree from the same base.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::checks::Check;
use crate::composer::{Choice, DraftProblem};
use crate::ids::{BlockId, SessionId};

/// How many open sessions a group can have.
pub const MAX_ATTEMPTS: usize = 8;

/// A session's place in a group of attempts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Attempt {
    /// The id of the group's first session, which may have been deleted since.
    pub group: SessionId,
    /// Counts from 1.
    pub number: u32,
    /// How long all its finished turns took.
    pub worked_ms: f64,
    /// A commit of the uncommitted work that the group began with.
    #[ts(skip)]
    pub carried: Option<String>,
}

/// What sets one attempt apart. What is absent stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct AttemptChoices {
    pub model: Option<String>,
    pub effort: Option<String>,
}

impl AttemptChoices {
    pub fn to_choices(&self) -> Vec<Choice> {
        let model = self.model.clone().map(|name| Choice::Model { name });
        let effort = self.effort.clone().map(|name| Choice::Effort { name });
        model.into_iter().chain(effort).collect()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AttemptsPlan {
    pub attempts: Vec<AttemptChoices>,
    /// A branch, a tag or a commit.
    pub base: String,
    /// Each worktree begins with the workspace's uncommitted work.
    pub with_uncommitted: bool,
    pub check: Option<Check>,
}

/// What came of making attempts, or of a message to all of them.
#[derive(Debug, Default, Serialize, Deserialize, TS)]
pub struct AttemptsOutcome {
    /// Those for which it worked, in order.
    pub sessions: Vec<SessionId>,
    /// A sentence for each of the others.
    pub failures: Vec<String>,
    /// If the draft has any, nothing was done.
    pub problems: Vec<DraftProblem>,
}

/// What an attempt is at, beyond what its session says.
#[derive(Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct AttemptProgress {
    /// Such as "Running cargo test", during a turn.
    pub action: Option<String>,
    pub setback: Option<Setback>,
    /// Grows with each step.
    pub latest: BlockId,
}

/// Why an attempt did not get to the end of its last turn.
#[derive(Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Setback {
    Failed { message: String },
    Stopped,
}
