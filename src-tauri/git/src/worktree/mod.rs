//! A git worktree of a workspace: making it, passing work between the two, and removing it.
//!
//! Each function takes the `workspace` afresh, since that folder can move.

mod apply;
mod base;
mod branch;
mod carrying;
mod checkout;
mod conflicts;
mod include;
mod journal;
mod landing;
mod listing;
mod markers;
mod merge;
mod obstacles;
mod plan;
mod planner;
mod remove;
mod settling;
mod submodules;
mod survey;
#[cfg(test)]
mod tests;
mod trees;
mod undo;
mod update;

use std::path::{Path, PathBuf};

pub use carrying::uncommitted_work;
pub use checkout::Warnings;
pub use conflicts::{Conflict, ConflictKind};
pub use include::IsDenied;
pub use journal::Summary;
pub use listing::worktrees_under;
pub use plan::{ApplyPlan, IncomingFile, Refusal, Transfer};
pub use remove::Leftovers;
use serde::{Deserialize, Serialize};
pub use settling::{ConflictChoice, ConflictLines, ConflictPlace};
pub use survey::{Overlap, Standing, survey};
use ts_rs::TS;

use crate::error::{GitError, Result, failed_at};
use crate::run::Git;
use crate::terminal::Watcher;

/// A checkout on a branch of its own.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Worktree {
    /// The top of the checkout.
    pub folder: PathBuf,
    /// What stands for the workspace in it, which is deeper if that is part of a repository.
    pub root: PathBuf,
    pub branch: String,
    /// The commit that it began at.
    pub start: String,
}

/// What a new worktree can start from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Bases {
    /// The workspace's branch, or `HEAD` if it is on none.
    pub current: String,
    /// Local branches, then remote ones, each with the latest first.
    pub branches: Vec<String>,
}

/// Fails, with the reason, for a folder that can have no worktree.
pub fn bases(workspace: &Git) -> Result<Bases> {
    let git = workspace.top()?;
    let current = git.line(&["rev-parse", "--abbrev-ref", "HEAD"]).map_err(|_| {
        GitError::Other("This repository has no commit yet. Make one to start from.".into())
    })?;
    let mut branches = Vec::new();
    for kind in ["refs/heads", "refs/remotes"] {
        let format = "--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)";
        let names = git.line(&["for-each-ref", "--sort=-committerdate", format, kind])?;
        branches.extend(names.split_whitespace().map(str::to_owned));
    }
    Ok(Bases { current, branches })
}

/// A folder that is the same for every checkout of one repository.
pub fn repository(workspace: &Git) -> Result<PathBuf> {
    let common = workspace.top()?.common_folder()?;
    common.canonicalize().map_err(failed_at(&common))
}

impl Worktree {
    /// Checks `base` out on a new `branch`, in a new folder under `parent`.
    pub fn create(
        workspace: &Git,
        parent: &Path,
        branch: &str,
        base: &str,
        is_denied: IsDenied,
        watcher: &dyn Watcher,
    ) -> Result<(Self, Warnings)> {
        let git = workspace.top()?;
        let refuse = |reason| Err(GitError::Other(reason));
        git.check_branch_name(branch)?;
        if git.commit(&format!("refs/heads/{branch}")).is_some() {
            return refuse(format!("The branch {branch} exists already. Choose another name."));
        }
        let Some(start) = git.commit(base) else {
            return refuse(format!(
                "No branch, tag or commit is named \"{base}\". Choose one from the list."
            ));
        };
        let parent = parent.canonicalize().map_err(failed_at(parent))?;
        if parent.starts_with(&git.folder) {
            let parent = parent.display();
            return refuse(format!(
                "Worktrees go in {parent}, which is inside this repository. Set LECTERN_HOME to a folder outside it."
            ));
        }
        if parent.to_str().is_none() {
            return refuse(format!(
                "Worktrees go in {}, whose name is not UTF-8.",
                parent.display()
            ));
        }
        let project = git.folder.file_name().unwrap_or_default().to_string_lossy();
        let name = format!("{project}-{}", branch.rsplit('/').next().unwrap_or(branch));
        // With a part that never repeats, since a session outlives its removed worktree.
        let made = tempfile::Builder::new().prefix(&format!("{name}-")).tempdir_in(&parent);
        let made = made.map_err(failed_at(&parent))?;
        let folder = made.path().to_owned();
        let within = workspace.folder.strip_prefix(&git.folder).unwrap_or(Path::new(""));
        let root = folder.components().chain(within.components()).collect();
        let worktree = Self { folder, root, branch: branch.to_owned(), start };
        let warnings = worktree.check_out(workspace, is_denied, watcher)?;
        drop(made.keep());
        Ok((worktree, warnings))
    }

    /// Points it at the new place of a workspace that has moved.
    pub fn repair(&self, workspace: &Git) -> Result<()> {
        workspace.top()?.run(&["worktree", "repair", &self.folder.to_string_lossy()])?;
        submodules::repair(&self.git(workspace)?)
    }

    fn branch_ref(&self) -> String {
        format!("refs/heads/{}", self.branch)
    }

    /// Names the tree that was last applied, and keeps git from collecting it.
    fn applied_ref(&self) -> String {
        format!("refs/lectern/applied/{}", self.id())
    }

    /// Names the workspace's files as the last update found them.
    fn updated_ref(&self) -> String {
        format!("refs/lectern/updated/{}", self.id())
    }

    fn id(&self) -> String {
        blake3::hash(self.folder.as_os_str().as_encoded_bytes()).to_hex()[..16].to_owned()
    }

    /// Git in its folder. Without that, git would find whatever repository lies above.
    fn git(&self, workspace: &Git) -> Result<Git> {
        match self.folder.join(".git").exists() {
            true => workspace.at(&self.folder).top(),
            false => Err(GitError::Other(format!(
                "The worktree {} is gone. Open its session to make it again.",
                self.folder.display()
            ))),
        }
    }
}
