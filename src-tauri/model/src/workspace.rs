//! The folders that the user works in, and how the Codex of each is doing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use lectern_codex::Choices;
use lectern_files::metrics::FileMetrics;
use lectern_files::snapshot::Span;
use lectern_git::worktree::{Bases, Leftovers, Worktree};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ids::{BlockId, SessionId, WorkspaceId};
use crate::terminal::WorkspaceAction;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Workspace {
    pub id: WorkspaceId,
    /// Canonical, so that one folder is one workspace.
    pub path: String,
    pub name: String,
    #[serde(default)]
    #[ts(skip)]
    pub removed: bool,
    /// What its new sessions start with.
    #[serde(default)]
    #[ts(skip)]
    pub defaults: Choices,
    /// Runs in each new worktree, in the user's shell.
    #[serde(default)]
    #[ts(skip)]
    pub setup_line: String,
    /// The same as earlier releases stored it: a program and its arguments, which no shell expands.
    #[serde(default)]
    #[ts(skip)]
    pub setup_command: String,
    #[serde(default)]
    pub actions: Vec<WorkspaceAction>,
    /// The first port of each checkout's range, by the worktree's folder. Its own is `.`.
    #[serde(default)]
    #[ts(skip)]
    pub ports: BTreeMap<PathBuf, u16>,
    /// The threads of deleted sessions, which Codex still lists.
    #[serde(default)]
    #[ts(skip)]
    pub deleted_threads: BTreeSet<String>,
    /// The latest that left loose changes and were not undone, oldest first.
    #[serde(default)]
    #[ts(skip)]
    pub landings: Vec<Landing>,
}

/// A worktree that is on disk.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ListedWorktree {
    pub workspace: WorkspaceId,
    pub worktree: Worktree,
    /// The open ones first. None is left if they were deleted and the worktree was kept.
    pub sessions: Vec<SessionId>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct WorktreeContents {
    pub bytes: f64,
    pub leftovers: Leftovers,
}

/// What a worktree brought to its workspace.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Landing {
    /// The worktree's session, which may have been deleted since.
    pub session: SessionId,
    /// The notice there that tells of it.
    pub block: BlockId,
    /// The workspace's folder before and after.
    pub span: Span,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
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

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Diagnostics {
    /// Lectern's own.
    pub version: String,
    /// The engine's own settings file, and the folder of its logs.
    pub settings: String,
    pub logs: String,
    pub backends: Vec<BackendReport>,
    pub metrics: FileMetrics,
}

/// One workspace's Codex. The details are those of a process that is running.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct BackendReport {
    pub workspace: WorkspaceId,
    pub state: BackendState,
    pub version: Option<String>,
    pub stderr: Option<String>,
}

/// What the form for a new worktree starts with.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct WorktreeOffer {
    pub bases: Bases,
    /// A name that no branch has.
    pub branch: String,
    pub setup: String,
}

/// The folders in a folder.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Folders {
    /// Canonical.
    pub path: String,
    pub names: Vec<String>,
    /// It has more than are listed.
    pub is_cut: bool,
}
