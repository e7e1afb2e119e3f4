//! What a transfer between a worktree and its workspace would do.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::branch::BranchMove;
use super::conflicts::LeftConflict;

/// A way in which work goes between a worktree and its workspace.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Transfer {
    /// Lands it in the workspace's files alone.
    #[default]
    Loose,
    OneCommit,
    /// Lands the worktree's commits, and the rest as loose changes.
    Commits,
    /// Brings the workspace's newer work into the worktree.
    Update,
    /// Takes back the last of those.
    Undo,
}

/// What a transfer would do. Its paths are from the top of the repository.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ApplyPlan {
    pub transfer: Transfer,
    /// What an undo takes back.
    pub undoes: Option<Transfer>,
    pub files: Vec<IncomingFile>,
    /// An update leaves these to be settled. They stop any other transfer.
    pub conflicts: Vec<String>,
    /// While there is any, nothing can be done.
    pub refusals: Vec<Refusal>,
    /// The conflicts that the last update left, which have to be settled first.
    pub unsettled: Vec<String>,
    /// The branch that would move.
    pub branch: Option<String>,
    /// The commits that it would gain, or in an undo lose, each as its id and subject.
    pub commits: Vec<String>,
    /// Those are joined to it by a merge commit.
    pub is_merge: bool,
    /// The files that would be committed whole, with edits that are not committed yet.
    pub entangled: Vec<String>,
    /// The files whose changes would stay outside the commits.
    pub loose: Vec<String>,
    #[serde(skip)]
    pub(super) parts: Vec<Part>,
    #[serde(skip)]
    pub(super) branch_move: Option<BranchMove>,
    /// What the worktree's two refs will name.
    #[serde(skip)]
    pub(super) applied: Option<String>,
    #[serde(skip)]
    pub(super) updated: Option<String>,
}

/// A file that would change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct IncomingFile {
    pub path: String,
    pub is_new: bool,
    pub is_deleted: bool,
    pub added: u32,
    pub removed: u32,
}

/// What stands in a transfer's way.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "ApplyRefusal")]
pub struct Refusal {
    /// Why not, and what to do.
    pub reason: String,
    pub paths: Vec<String>,
}

/// One repository's share of a plan.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Part {
    /// Empty, or a submodule's path.
    pub prefix: PathBuf,
    /// The checkout that receives it.
    pub folder: PathBuf,
    pub trees: Trees,
    /// The two trees that the preview compares.
    pub shown: [String; 2],
    /// The objects of the files to write.
    pub written: Vec<String>,
    pub conflicts: Vec<LeftConflict>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Trees {
    /// The receiver's files, before and after.
    pub before: String,
    pub after: String,
    /// The giver's.
    pub source: String,
}

impl ApplyPlan {
    /// Whether it writes in the worktree, and not in the workspace.
    pub fn is_inward(&self) -> bool {
        self.undoes.unwrap_or(self.transfer) == Transfer::Update
    }
}
