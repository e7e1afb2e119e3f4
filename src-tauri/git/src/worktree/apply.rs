//! Carries out a plan in the workspace's files, leaving its index and its branch alone.

use std::path::Path;

use nix::sys::statvfs::statvfs;

use super::Worktree;
use super::checkout::keeping_pointers;
use super::merge::Trees;
use super::plan::{ApplyPlan, IncomingFile, Part};
use crate::error::{GitError, Result, failed_at};
use crate::run::{Git, text};

impl Worktree {
    /// Does all that was `shown`, or nothing.
    pub fn apply(&self, workspace: &Git, shown: &ApplyPlan) -> Result<()> {
        let refuse = |reason: String| Err(GitError::Other(format!("Nothing was changed{reason}")));
        if !shown.conflicts.is_empty() {
            let files = shown.conflicts.join(", ");
            return refuse(format!(". These conflict: {files}. Settle them on either side."));
        }
        if let Some(refusal) = shown.refusals.first() {
            return refuse(format!(
                ", because of {}. {}",
                refusal.paths.join(", "),
                refusal.reason
            ));
        }
        let (plan, gits) = self.plan_with_indexes(workspace)?;
        if plan != *shown {
            return refuse(", because files have changed since the preview. Check the new one, and apply again.".into());
        }
        let parts = || plan.parts.iter().zip(&gits);
        let needed = parts().map(|(part, git)| part.bytes(git)).sum::<Result<u64>>()?;
        if !has_room(&workspace.folder, needed)? {
            return refuse(", because the workspace's disk is too full. Make room.".into());
        }
        parts().try_for_each(|(part, git)| part.write(git, &["--dry-run"]))?;
        for (part, git) in parts() {
            let mut git = keeping_pointers(git);
            if part.prefix != Path::new("") {
                // Only the worktree's copy of a submodule has its new LFS objects.
                git = git.borrowing_from(&workspace.at(self.folder.join(&part.prefix)))?;
            }
            part.write(&git, &[])?;
            git.run(&["update-ref", &self.applied_ref(), &part.trees.worktree])?;
        }
        Ok(())
    }
}

impl ApplyPlan {
    /// What would happen to one of its files, as unified hunks.
    pub fn hunks(&self, workspace: &Git, file: &IncomingFile) -> Result<String> {
        // A submodule's part comes after its parent's.
        let within = |part: &Part| Path::new(&file.path).strip_prefix(&part.prefix).ok();
        let Some((part, path)) = self.parts.iter().rev().find_map(|it| Some((it, within(it)?)))
        else {
            return Ok(String::new());
        };
        let git = workspace.at(workspace.top()?.folder.join(&part.prefix));
        let Trees { workspace: from, merged, .. } = &part.trees;
        let only = format!(":(literal){}", path.display());
        let patch = text(&git.run(&["diff-tree", "-r", "-p", from, merged, "--", &only])?);
        Ok(patch.find("\n@@").map_or_else(String::new, |at| patch[at + 1..].to_owned()))
    }
}

impl Part {
    fn write(&self, git: &Git, options: &[&str]) -> Result<()> {
        let trees = [&*self.trees.workspace, &*self.trees.merged];
        let read = ["read-tree", "-m", "-u", "--no-recurse-submodules"];
        git.run(&[&read, options, &trees].concat()).map(drop)
    }

    /// The room that its files take on disk.
    fn bytes(&self, git: &Git) -> Result<u64> {
        const BLOCK: u64 = 4096;
        let objects: String = self.written.iter().map(|object| format!("{object}\n")).collect();
        let sizes = git.feed(&["cat-file", "--batch-check=%(objectsize)"], objects.as_bytes())?;
        let size = |line: &str| Some(line.parse::<u64>().ok()?.next_multiple_of(BLOCK));
        Ok(text(&sizes).lines().filter_map(size).sum())
    }
}

/// Git writes each file in place, so one that did not fit would be left half-written.
fn has_room(folder: &Path, needed: u64) -> Result<bool> {
    let disk = statvfs(folder).map_err(|error| failed_at(folder)(error.into()))?;
    let free = u128::from(disk.blocks_available()) * u128::from(disk.fragment_size());
    // Some file systems tell nothing of their size.
    Ok(disk.blocks() == 0 || free >= needed.into())
}
