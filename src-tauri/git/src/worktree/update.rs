//! Plans an update: the workspace's newer work comes into the worktree, whose branch takes the
//! workspace's commits.

use std::path::Path;

use super::branch::under_way;
use super::merge::{is_ancestor, merge};
use super::planner::Planner;
use super::trees::{changed_paths, commit, overlay, tree_on_disk, whole_tree};
use crate::error::Result;

impl Planner<'_> {
    pub fn plan_update(&mut self) -> Result<()> {
        let ((own, workspace), top) = (self.sides(), Path::new(""));
        for (git, place) in [(&workspace, "workspace"), (&own, "worktree")] {
            if let Some(reason) = under_way(git, place)? {
                self.refuse(reason);
                return Ok(());
            }
        }
        let (source, git) = (self.source_tree(&workspace)?, own.with_scratch_index()?);
        let base = self.worktree.base(&workspace, &own, &whole_tree(&git)?, true)?;
        let common = &base.tree(&own, &source)?;
        let before = tree_on_disk(&git, common, &[&source])?;
        let mut merged = merge(&git, common, &before, &source)?;

        let (head, tip) =
            (own.line(&["rev-parse", "HEAD"])?, workspace.line(&["rev-parse", "HEAD"])?);
        let settled = merged.conflicts.is_empty().then_some(&*merged.tree);
        if !is_ancestor(&own, &tip, &head)
            && let Some(committed) = self.plan_join(&head, &tip, settled)?
        {
            // What the commits change outside a sparse checkout's cone stays off the disk.
            let mut outside = git.flagged()?.skipped;
            if !outside.is_empty() {
                let unseen = workspace.with_scratch_index()?.flagged()?.skipped.into_iter();
                outside.extend(unseen.filter(|it| own.folder.join(it).symlink_metadata().is_err()));
                let outside = &outside - &changed_paths(&own, &committed, &merged.tree)?;
                merged.tree = overlay(&own, &merged.tree, &before, &outside)?;
            }
        }
        // What the worktree has landed stays its own work, which can be landed again if it is lost.
        let without = merge(&own, common, &source, &base.first)?;
        let first = if without.conflicts.is_empty() { &without.tree } else { &source };
        self.plan.updated = Some(commit(&own, first, Some(&tip))?);
        self.plan.applied = (*first != source).then(|| source.clone());
        self.add_part(git, top, before, source, merged)?;
        self.add_submodules(Some(&own), &workspace, top)
    }
}
