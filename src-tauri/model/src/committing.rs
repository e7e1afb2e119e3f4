//! What the commit view shows, and what is chosen in it.

use lectern_files::snapshot::ChangedFile;
use lectern_git::commit::{CommitBase, Conflict, LastCommit, PartKind, WholeReason};
use lectern_text::diff::DiffRow;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ids::CommitViewId;

/// Which checkout to commit in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommitPlace {
    /// For a session in a worktree: its workspace, where its work has landed.
    pub in_workspace: bool,
    /// One of [`CommitView::submodules`].
    pub submodule: Option<String>,
}

/// All that could be committed in one place. Paths are from the session's root, or its workspace.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommitView {
    pub id: CommitViewId,
    pub place: CommitPlace,
    pub base: CommitBase,
    pub files: Vec<CommitFile>,
    /// Those with uncommitted changes inside, which take a commit of their own.
    pub submodules: Vec<String>,
    /// Repositories inside this one that are no submodule.
    pub strangers: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommitFile {
    pub file: ChangedFile,
    pub parts: Vec<CommitPart>,
    pub whole: Option<WholeReason>,
    pub conflict: Option<Conflict>,
    /// A merge takes all of it.
    pub is_required: bool,
}

/// Some of a part's lines, counted from 0 with the removed ones first: each a start and an end.
/// A part that has no lines counts as one.
pub type LineRuns = Vec<(u32, u32)>;

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommitPart {
    /// The same in every view, for as long as the part is.
    pub key: String,
    pub kind: PartKind,
    /// What this session's turns changed, or its landing.
    pub own: LineRuns,
    /// What any worktree has landed here.
    pub landed: LineRuns,
    pub staged: LineRuns,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct PartChoice {
    pub key: String,
    pub lines: LineRuns,
}

/// Some of a file's diff.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct CommitRows {
    pub total: u32,
    pub rows: Vec<DiffRow>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum CommitOutcome {
    Made {
        commit: LastCommit,
        warning: Option<String>,
    },
    /// By git or a hook, whose output says why.
    TurnedDown,
}
