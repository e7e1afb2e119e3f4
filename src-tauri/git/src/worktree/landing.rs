//! Plans a landing: as loose changes, as one commit, or with the worktree's commits.

use std::collections::BTreeSet;
use std::path::Path;

use super::branch::{Step, commits_between};
use super::merge::merge;
use super::plan::Transfer;
use super::planner::{Planner, listed};
use super::trees::{changed_paths, label, tree_of, tree_on_disk};
use crate::error::Result;

impl Planner<'_> {
    pub fn plan_landing(&mut self) -> Result<()> {
        let ((workspace, own), transfer) = (self.sides(), self.plan.transfer);
        let (source, top) = (self.source_tree(&own)?, Path::new(""));
        let base = self.worktree.base(&workspace, &own, &source, transfer == Transfer::Commits)?;
        (self.plan.applied, self.plan.updated) = (Some(source.clone()), base.updated.clone());
        let git = workspace.with_scratch_index()?;
        let sides: Vec<_> = base.applied.iter().chain([&source]).collect();
        let before = tree_on_disk(&git, &base.first, &sides)?;
        let merged = merge(&git, &base.tree(&git, &before)?, &before, &source)?;
        let on_disk = merged.tree.clone();
        self.add_part(git, top, before, source.clone(), merged)?;
        let own_files = self.plan.files.len();
        self.add_submodules(Some(&workspace), &own, top)?;
        if transfer == Transfer::Loose || !self.plan.conflicts.is_empty() {
            return Ok(());
        }

        let head = workspace.line(&["rev-parse", "HEAD"])?;
        // What is uncommitted in a submodule cannot be part of its parent's commit.
        self.plan.loose = self.plan.files[own_files..].iter().map(|it| it.path.clone()).collect();
        if transfer == Transfer::Commits {
            let tip = own.line(&["rev-parse", "HEAD"])?;
            if commits_between(&own, &head, &tip)?.is_empty() {
                self.refuse("The worktree has no commit that the workspace lacks. Commit there first, or land it in another way.".into());
                return Ok(());
            }
            let uncommitted: BTreeSet<_> =
                changed_paths(&own, &tip, &source)?.iter().map(label).collect();
            let files = self.plan.files[..own_files].iter().map(|it| &it.path);
            self.plan.loose.extend(files.filter(|it| uncommitted.contains(*it)).cloned());
            self.plan_join(&head, &tip, Some(&on_disk))?;
            let entangled = &self.plan.entangled;
            self.plan.loose.retain(|file| !entangled.contains(file));
            return Ok(());
        }

        // The commit has all of the worktree's work, even what is loose in the workspace already.
        let committed = tree_of(&workspace, &head)?;
        let merged = merge(&workspace, &base.tree(&workspace, &committed)?, &committed, &source)?;
        let tree = merged.settled_by(&workspace, &on_disk)?;
        let files = listed(&workspace, top, &committed, &tree, &BTreeSet::new())?;
        let conflicts: BTreeSet<_> = merged.conflicts.iter().map(label).collect();
        let paths = files.iter().map(|it| it.path.clone());
        self.plan.entangled = paths.filter(|it| conflicts.contains(it)).collect();
        self.plan.files.splice(..own_files, files);
        self.plan.parts[0].shown = [committed.clone(), tree.clone()];
        if tree != committed {
            self.plan_branch_move(head, Step::Commit { tree })?;
        }
        Ok(())
    }
}
