//! What is stored about a session, besides its blocks.

use std::collections::BTreeSet;

use lectern_codex::event::{Goal, Usage};
use lectern_codex::{Choices, ReviewTarget, Setup};
use lectern_git::worktree::Worktree;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::history::{Hindrance, Import};
use crate::transcript::BlockId;
use crate::workspace::WorkspaceId;

pub type SessionId = u32;

/// What the tree, the tabs and the status line show. Every session's is in memory.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Session {
    pub id: SessionId,
    pub workspace: WorkspaceId,
    /// Absent until the first message, or a rename.
    pub title: Option<String>,
    /// Codex's id for the conversation.
    pub thread: Option<String>,
    /// It has a title of the user's that Codex has yet to be told.
    #[ts(skip)]
    pub renamed: bool,
    pub hindrance: Option<Hindrance>,
    /// Until the history of a thread from another program has first been read.
    pub importing: Option<Import>,
    /// Its root, where that is not the workspace's folder.
    pub worktree: Option<Worktree>,
    /// The worktree's set-up command is running.
    pub setting_up: bool,
    pub pinned: bool,
    pub closed: bool,
    pub activity: Activity,
    pub unread: bool,
    /// Times are in milliseconds since the Unix epoch.
    pub updated_at: f64,
    /// Set exactly while a turn runs.
    pub turn_started_at: Option<f64>,
    /// How long the last turn took.
    pub worked_ms: Option<f64>,
    pub usage: Option<Usage>,
    /// Its thread's, as Codex last told it.
    pub goal: Option<Goal>,
    /// Sent with every message.
    pub choices: Choices,
    /// What Codex last said that the thread uses.
    pub setup: Option<Setup>,
    /// Changes whenever its blocks are saved, so that the search index can tell that it is behind.
    #[ts(skip)]
    pub revision: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Activity {
    #[default]
    Idle,
    Running,
    /// A request waits for the user.
    Waiting,
    Failed,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Layout {
    pub tabs: Vec<SessionId>,
    pub active: Option<SessionId>,
    /// Where a new session goes.
    pub workspace: Option<WorkspaceId>,
    /// The tabs that can be reopened, the latest last.
    pub hidden: Vec<SessionId>,
    /// So that no id is used twice.
    #[ts(skip)]
    pub highest_deleted: SessionId,
}

/// How the user left a transcript.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ViewState {
    pub open: BTreeSet<String>,
    pub place: Option<Place>,
}

/// The block at the top of the view, and how many of its pixels lie above.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Place {
    pub block: BlockId,
    pub offset: f64,
}

/// A message on its way to Codex.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Outgoing {
    pub text: String,
    /// What the user typed, where that differs.
    pub typed: Option<String>,
    pub images: Vec<String>,
    /// Done instead of sending the text.
    pub task: Option<Task>,
}

/// A turn that Codex runs on a command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "CodexTask")]
pub enum Task {
    Compact,
    Review { target: ReviewTarget },
}

/// Messages that wait for the running turn to end.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Queue {
    pub messages: Vec<Queued>,
    /// After a stop, a failure or a restart, nothing goes until `resume_queue`.
    pub paused: bool,
    /// The ids that were behind the message that is being edited.
    #[ts(skip)]
    pub behind_edited: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Queued {
    pub id: u32,
    pub message: Outgoing,
    /// While it is on its way into the running turn, the id that Codex will echo.
    #[serde(default)]
    pub steering: Option<String>,
}
