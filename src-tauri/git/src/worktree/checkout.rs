//! Fills a worktree's folder as git would: with its hook run, and what it lacks fetched.

use std::path::{Path, PathBuf};

use super::{IsDenied, Worktree, include, submodules};
use crate::error::{GitError, Result, failed_at};
use crate::run::Git;
use crate::terminal::{Ended, Watcher};

/// What did not stop a checkout, though the user should hear of it, each as a sentence.
pub type Warnings = Vec<String>;

impl Worktree {
    /// Makes its folder, from its branch if that is still there, or else from where it began.
    /// If that fails or is cancelled, all that it made is removed.
    pub fn check_out(
        &self,
        workspace: &Git,
        is_denied: IsDenied,
        watcher: &dyn Watcher,
    ) -> Result<Warnings> {
        let git = workspace.top()?;
        let folder = self.folder.to_string_lossy();
        // Checked here, so that cleaning up can never take a file of the user's.
        if self.folder.exists()
            && self.folder.read_dir().map_err(failed_at(&self.folder))?.next().is_some()
        {
            return Err(GitError::Other(format!(
                "{folder} is not empty. Move it away, and try again."
            )));
        }
        // What was uncommitted is gone, and landing must not take that for deleting it.
        self.forget_transfers(&git)?;
        let has_modules = self.set_modules_aside(&git)?;
        let is_new_branch = git.commit(&self.branch_ref()).is_none();
        if is_new_branch {
            git.run(&["branch", "--no-track", &self.branch, &self.start])?;
        }
        let filled = self.fill(&git, is_denied, watcher);
        if filled.is_err() {
            if has_modules {
                self.set_modules_aside(&git)?;
            }
            // Git may not have got this far. Forced twice, since it locks a worktree as it fills it.
            git.output(&["worktree", "remove", "--force", "--force", &folder], &[])?;
            if is_new_branch {
                git.output(&["branch", "--delete", "--force", &self.branch], &[])?;
            }
        }
        filled
    }

    fn fill(
        &self,
        workspace: &Git,
        is_denied: IsDenied,
        watcher: &dyn Watcher,
    ) -> Result<Warnings> {
        let folder = self.folder.to_string_lossy();
        // Forced, since git still has a record of a folder that was deleted by hand.
        let add = ["worktree", "add", "--force", &folder, &self.branch];
        let added = keeping_pointers(workspace).watch(&add, watcher)?;
        let mut warnings = Vec::from_iter(lfs_warning(&added));
        if !added.succeeded {
            // Git removes a checkout that failed, and keeps one whose hook did.
            if !self.folder.join(".git").exists() {
                return Err(added.error());
            }
            warnings.push(self.hook_warning(workspace, &added)?);
        }
        let own = self.git(workspace)?;
        self.take_modules_back(&own)?;
        submodules::fill(&own, Some(workspace), &self.folder, watcher, &mut warnings)?;
        std::fs::create_dir_all(&self.root).map_err(failed_at(&self.root))?;
        warnings.extend(include::copy_listed(workspace, &self.folder, is_denied, watcher)?);
        Ok(warnings)
    }

    fn hook_warning(&self, workspace: &Git, added: &Ended) -> Result<String> {
        // Git's own last line names the commit.
        let commit = workspace.line(&["rev-parse", "--short", &self.branch_ref()])?;
        let last_of_git = added.lines.iter().position(|line| line.contains(&format!(" {commit}")));
        let words = added.lines[last_of_git.map_or(0, |at| at + 1)..].join("\n");
        let said = if words.is_empty() { " nothing.".into() } else { format!(":\n{words}") };
        Ok(format!(
            "The post-checkout hook failed. The worktree is kept, but may lack what the hook sets up. It said{said}"
        ))
    }

    /// Git deletes the repositories of a worktree's submodules with its record, and they may have
    /// the only copy of a commit that the branch needs. Says whether any are now kept.
    pub(super) fn set_modules_aside(&self, workspace: &Git) -> Result<bool> {
        let aside = self.modules_aside(workspace)?;
        // By its name alone, which never repeats, since git may have written a relative path.
        let ours = Path::new(self.folder.file_name().unwrap_or_default()).join(".git");
        let is_ours = |record: &PathBuf| {
            let place = std::fs::read_to_string(record.join("gitdir"));
            place.is_ok_and(|place| Path::new(place.trim_end()).ends_with(&ours))
        };
        let records = workspace.common_folder()?.join("worktrees").read_dir();
        let record = records.into_iter().flatten().flatten().map(|it| it.path()).find(is_ours);
        let modules = record.map(|record| record.join("modules"));
        if let Some(modules) = modules.filter(|modules| modules.is_dir() && !aside.exists()) {
            std::fs::rename(&modules, &aside).map_err(failed_at(&modules))?;
        }
        Ok(aside.is_dir())
    }

    /// `own` is git in the worktree.
    pub(super) fn take_modules_back(&self, own: &Git) -> Result<()> {
        let (aside, modules) = (self.modules_aside(own)?, own.own_path("modules")?);
        if aside.is_dir() && !modules.exists() {
            std::fs::rename(&aside, modules).map_err(failed_at(&aside))?;
        }
        Ok(())
    }

    fn modules_aside(&self, workspace: &Git) -> Result<PathBuf> {
        Ok(workspace.common_folder()?.join(format!("lectern-modules-{}", self.id())))
    }
}

/// An LFS object that cannot be had then leaves its pointer, rather than half a checkout.
pub(super) fn keeping_pointers(git: &Git) -> Git {
    git.clone().with_setting("lfs.skipDownloadErrors", "true")
}

pub(super) fn lfs_warning(ended: &Ended) -> Option<String> {
    let said = ended.lines.iter().rfind(|line| line.starts_with("Error downloading object"))?;
    Some(format!(
        "Git LFS could not fetch every file, and left pointers in their place. Run `git lfs pull` in the worktree. It said:\n{said}"
    ))
}
