//! Prompts that run by themselves at set times. Times are in milliseconds since the Unix epoch.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::checks::Check;
use crate::ids::{ScheduleId, SessionId, WorkspaceId};

/// What the user has asked for.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct SchedulePlan {
    /// An empty one is taken from the prompt.
    pub name: String,
    pub prompt: String,
    /// Five fields, or a name such as `@daily`.
    pub cron: String,
    /// Its IANA name.
    pub zone: String,
    /// One run makes up for any number of missed ones.
    pub make_up: bool,
    /// Each run gets a new worktree. Otherwise it works in the workspace's folder.
    pub worktree: bool,
    /// The branch that a worktree starts from, if not the one that the workspace is then on.
    pub base: Option<String>,
    pub model: Option<String>,
    pub effort: Option<String>,
    /// A permission profile's id. Without one, a run has Codex's usual access, short of full.
    pub access: Option<String>,
    /// The denied paths that the user agreed to open by choosing this access.
    pub lifts: Vec<String>,
    pub check: Option<Check>,
    /// A run that takes longer, or uses more tokens, is stopped.
    pub budget_seconds: u32,
    pub budget_tokens: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Schedule {
    pub id: ScheduleId,
    pub workspace: WorkspaceId,
    pub plan: SchedulePlan,
    pub paused: bool,
    /// Why it paused itself.
    pub pause_reason: Option<String>,
    /// Oldest first.
    pub runs: Vec<ScheduledRun>,
    /// Every time up to this one has been run, recorded or passed over.
    #[ts(skip)]
    pub covered_until: f64,
    /// A missed run has yet to be made up.
    pub owes_run: bool,
    /// How many runs have failed in a row.
    #[ts(skip)]
    pub failures: u32,
    /// Only its id is left, so that no other schedule gets it.
    #[ts(skip)]
    pub removed: bool,
}

/// An entry of a schedule's history: a run, or times at which there was none.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct ScheduledRun {
    /// When it was due, or asked for.
    pub at: f64,
    /// How many times in a row it stands for, if they were missed or skipped.
    pub count: u32,
    pub trigger: RunTrigger,
    pub outcome: RunOutcome,
    /// What went wrong, unless it was the turn or the check, which the session shows.
    pub reason: Option<String>,
    pub session: Option<SessionId>,
    /// Its worktree's, stored before that is made so that a crash cannot hide it.
    #[ts(skip)]
    pub branch: Option<String>,
    /// It changed files, or made commits.
    pub changed: bool,
    pub worked_ms: f64,
    pub tokens: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RunTrigger {
    #[default]
    Timetable,
    MakeUp,
    /// The user asked for it.
    Manual,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RunOutcome {
    #[default]
    Running,
    Completed,
    CheckFailed,
    Failed,
    OverBudget,
    /// By the user.
    Stopped,
    /// The engine ended during it.
    Interrupted,
    /// No engine was up, or the machine was asleep.
    Missed,
    /// The run before was still going.
    Skipped,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedSchedule {
    pub schedule: Schedule,
    /// Its workspace's.
    pub folder: String,
    /// Nothing while it is paused.
    pub next: Option<f64>,
    /// Until its run has been cleaned up after.
    pub is_running: bool,
}
