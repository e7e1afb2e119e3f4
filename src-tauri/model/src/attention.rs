//! What the user should know of while looking elsewhere.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::block::BlockRef;
use crate::ids::{AskpassId, SessionId, WorkspaceId};

/// A command that runs on after its turn, one that the user ran, or a sub-agent at work.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Leftover {
    pub at: BlockRef,
    pub kind: LeftoverKind,
    /// The start of the command's line, or of the sub-agent's task.
    pub label: String,
    /// When it was first listed.
    pub since: f64,
}

/// What a leftover is, and so how it is stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LeftoverKind {
    Command,
    UserCommand,
    Agent,
}

/// Lectern's own writing in a root, which cannot be stopped half-way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Operation {
    pub session: SessionId,
    pub kind: OperationKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum OperationKind {
    Switch,
    Pull,
    Undo,
    Redo,
    Apply,
    Update,
    RemoveWorktree,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Cancellable {
    NewWorktree { workspace: WorkspaceId },
    RestoreWorktree { session: SessionId },
    WorktreeLeftovers { session: SessionId },
    Transfer { session: SessionId },
    LandingMessage { session: SessionId },
    SuggestTitle { session: SessionId },
    SideQuestion { session: SessionId },
    Switch { session: SessionId },
    Fetch { session: SessionId },
    Pull { session: SessionId },
    Push { session: SessionId },
    DraftPullRequest { session: SessionId },
    ReadChecks { session: SessionId },
    Fork { session: SessionId },
    Commit { session: SessionId },
    CommitMessage { session: SessionId },
    Export { session: SessionId },
}

/// A prompt of git's, ssh's or gpg's that waits for `answer_askpass`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct AskpassRequest {
    pub id: AskpassId,
    pub prompt: lectern_git::Prompt,
}

/// It holds no text of the agent's, since a locked screen may show it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Notification {
    /// What a click on it shows.
    pub session: SessionId,
    pub title: String,
    pub body: String,
}
