//! Gives new worktrees the workspace's uncommitted work. It comes as an update would, so it is
//! not their own, and does not land again.

use std::path::Path;

use super::merge::merge;
use super::plan::{ApplyPlan, Transfer};
use super::planner::Planner;
use super::trees::{commit, tree_of, tree_on_disk, tree_with};
use super::{IsDenied, Worktree};
use crate::error::{GitError, Result};
use crate::run::Git;

/// A commit of the workspace's files as they are now, after `head`. No branch has it. It leaves
/// out what is ignored or denied, and the commit that a submodule has been moved to.
pub fn uncommitted_work(workspace: &Git, head: &str, is_denied: IsDenied) -> Result<String> {
    let git = workspace.top()?.with_scratch_index()?;
    let tree = tree_with(&git, |file, _| {
        let path = git.folder.join(file);
        !is_denied(&path) && !path.join(".git").exists()
    })?;
    commit(&git, &tree, Some(head))
}

impl Worktree {
    /// Writes the [`uncommitted_work`] in a worktree that has just been made at its parent, and
    /// also what is now uncommitted in the workspace's submodules.
    pub fn carry_over(&self, workspace: &Git, work: &str, is_denied: IsDenied) -> Result<()> {
        let (own, workspace, top) = (self.git(workspace)?, workspace.top()?, Path::new(""));
        let (start, source) = (tree_of(&own, &self.start)?, tree_of(&own, work)?);
        let git = own.with_scratch_index()?;
        let before = tree_on_disk(&git, &start, &[&source])?;
        let merged = merge(&git, &start, &before, &source)?;

        let plan = ApplyPlan { transfer: Transfer::Update, ..ApplyPlan::default() };
        let mut planner = Planner { worktree: self, workspace, own, is_denied, plan, gits: vec![] };
        let (own, workspace) = planner.sides();
        planner.add_part(git, top, before, source, merged)?;
        planner.add_submodules(Some(&own), &workspace, top)?;
        let refused = planner.plan.refusals.iter().flat_map(|refusal| &refusal.paths);
        let paths = Vec::from_iter(refused.chain(&planner.plan.conflicts).cloned());
        if !paths.is_empty() {
            return Err(GitError::Other(format!(
                "A worktree cannot take the uncommitted changes to {}. Commit those, or start without the uncommitted work.",
                paths.join(", ")
            )));
        }
        planner.write_files()?;
        // As the worktree sees them, or a file that it ignores would later count as deleted there.
        let written = tree_with(&own.with_scratch_index()?, |_, _| true)?;
        planner.plan.updated = Some(commit(&own, &written, Some(&self.start))?);
        planner.record().map(drop)
    }
}
