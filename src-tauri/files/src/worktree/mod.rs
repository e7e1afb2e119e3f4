//! A git worktree of a workspace: making it, bringing its changes back, and removing it.
//!
//! Each function takes the `workspace` afresh, since that folder can move. All of them block.

mod apply;
mod include;
mod remove;
mod run;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use apply::{ApplyPlan, IncomingFile};
pub use remove::Leftovers;
use run::Git;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What went wrong, as a sentence for the user.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WorktreeError(String);

type Result<T> = std::result::Result<T, WorktreeError>;

/// Says whether the user has called the work off.
type IsCancelled<'a> = &'a dyn Fn() -> bool;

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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct Bases {
    /// The workspace's branch, or `HEAD` if it is on none.
    pub current: String,
    /// Local branches, then remote ones, each with the latest first.
    pub branches: Vec<String>,
}

/// Fails, with the reason, for a folder that can have no worktree.
pub fn bases(workspace: &Path) -> Result<Bases> {
    let git = Git::at_top_of(workspace)?;
    let current = git.line(&["rev-parse", "--abbrev-ref", "HEAD"]).map_err(|_| {
        WorktreeError("This repository has no commit yet. Make one to start from.".into())
    })?;
    let mut branches = Vec::new();
    for kind in ["refs/heads", "refs/remotes"] {
        let format = "--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)";
        let names = git.line(&["for-each-ref", "--sort=-committerdate", format, kind])?;
        branches.extend(names.split_whitespace().map(str::to_owned));
    }
    Ok(Bases { current, branches })
}

impl Worktree {
    /// Checks `base` out on a new `branch`, in a new folder under `parent`.
    pub fn create(
        workspace: &Path,
        parent: &Path,
        branch: &str,
        base: &str,
        is_cancelled: IsCancelled,
    ) -> Result<Self> {
        let git = Git::at_top_of(workspace)?;
        let refuse = |reason| Err(WorktreeError(reason));
        if git.line(&["check-ref-format", "--branch", branch]).ok().as_deref() != Some(branch) {
            return refuse(format!(
                "Git does not take \"{branch}\" as the name of a branch. Choose another."
            ));
        }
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
        let within = workspace.strip_prefix(&git.folder).unwrap_or(Path::new(""));
        let root = folder.components().chain(within.components()).collect();
        let worktree = Self { folder, root, branch: branch.to_owned(), start };
        worktree.check_out(workspace, is_cancelled)?;
        drop(made.keep());
        Ok(worktree)
    }

    /// Makes its folder, from its branch if that is still there, or else from where it began.
    /// If that fails or is cancelled, all that it made is removed.
    pub fn check_out(&self, workspace: &Path, is_cancelled: IsCancelled) -> Result<()> {
        let git = Git::at_top_of(workspace)?;
        let folder = self.folder.to_string_lossy();
        // Checked here, so that cleaning up can never take a file of the user's.
        if self.folder.exists()
            && self.folder.read_dir().map_err(failed_at(&self.folder))?.next().is_some()
        {
            return Err(WorktreeError(format!(
                "{folder} is not empty. Move it away, and try again."
            )));
        }
        let is_new_branch = git.commit(&self.branch_ref()).is_none();
        if is_new_branch {
            git.run(&["branch", "--no-track", &self.branch, &self.start])?;
        }
        let filled = self.fill(&git, is_cancelled);
        if filled.is_err() {
            // Git may not have got this far. Forced twice, since it locks a worktree as it fills it.
            git.output(&["worktree", "remove", "--force", "--force", &folder], &[])?;
            if is_new_branch {
                git.output(&["branch", "--delete", "--force", &self.branch], &[])?;
            }
        }
        filled
    }

    fn fill(&self, git: &Git, is_cancelled: IsCancelled) -> Result<()> {
        let folder = self.folder.to_string_lossy();
        // Forced, since git still has a record of a folder that was deleted by hand.
        git.run_unless(
            is_cancelled,
            &["worktree", "add", "--force", "--quiet", &folder, &self.branch],
        )?;
        std::fs::create_dir_all(&self.root).map_err(failed_at(&self.root))?;
        include::copy_listed(git, &self.folder, is_cancelled)
    }

    /// Points it at the new place of a workspace that has moved.
    pub fn repair(&self, workspace: &Path) -> Result<()> {
        let folder = self.folder.to_string_lossy();
        Git::at_top_of(workspace)?.run(&["worktree", "repair", &folder]).map(drop)
    }

    fn branch_ref(&self) -> String {
        format!("refs/heads/{}", self.branch)
    }

    /// Names the tree that was last applied, and keeps git from collecting it.
    fn applied_ref(&self) -> String {
        let name = blake3::hash(self.folder.as_os_str().as_encoded_bytes()).to_hex();
        format!("refs/lectern/applied/{}", &name[..16])
    }

    /// Git in its folder. Without that, git would find whatever repository lies above.
    fn git(&self) -> Result<Git> {
        match self.folder.join(".git").exists() {
            true => Git::at_top_of(&self.folder),
            false => Err(WorktreeError(format!(
                "The worktree {} is gone. Open its session to make it again.",
                self.folder.display()
            ))),
        }
    }
}

fn check(is_cancelled: IsCancelled) -> Result<()> {
    if is_cancelled() { Err(WorktreeError("The checkout was cancelled.".into())) } else { Ok(()) }
}

fn failed_at(path: &Path) -> impl Fn(std::io::Error) -> WorktreeError {
    move |error| {
        WorktreeError(format!(
            "{}: {error}. Check its permissions and the free space.",
            path.display()
        ))
    }
}
