//! Works out what a transfer would do to the files that receive it, in their repository and in
//! each submodule. `landing`, `update` and `undo` each add what is particular to them.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::base::Base;
use super::merge::{Merged, merge};
use super::obstacles::{Obstacle, obstacle, would_bury};
use super::plan::{ApplyPlan, IncomingFile, Part, Refusal, Transfer, Trees};
use super::trees::{commit, label, tree_of, tree_on_disk, tree_with, whole_tree};
use super::{IsDenied, Worktree, conflicts};
use crate::entries::Difference;
use crate::error::Result;
use crate::run::{Git, fields, text};

impl Worktree {
    /// What landing as loose changes would do.
    pub fn plan(&self, workspace: &Git) -> Result<ApplyPlan> {
        self.plan_transfer(workspace, Transfer::Loose, &|_| false)
    }

    /// Changes no file. An update leaves the workspace's edits to denied files where they are.
    pub fn plan_transfer(
        &self,
        workspace: &Git,
        transfer: Transfer,
        is_denied: IsDenied,
    ) -> Result<ApplyPlan> {
        Ok(self.planned(workspace, transfer, is_denied)?.plan)
    }

    pub(super) fn planned<'a>(
        &'a self,
        workspace: &Git,
        transfer: Transfer,
        is_denied: IsDenied<'a>,
    ) -> Result<Planner<'a>> {
        let (own, workspace) = (self.git(workspace)?, workspace.top()?);
        let mut plan = ApplyPlan { transfer, ..ApplyPlan::default() };
        if transfer != Transfer::Undo {
            plan.unsettled = conflicts::unsettled(&own)?;
        }
        let mut planner = Planner { worktree: self, workspace, own, is_denied, plan, gits: vec![] };
        match transfer {
            _ if !planner.plan.unsettled.is_empty() => {}
            Transfer::Update => planner.plan_update()?,
            Transfer::Undo => planner.plan_undo()?,
            Transfer::Loose | Transfer::OneCommit | Transfer::Commits => planner.plan_landing()?,
        }
        planner.plan.files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(planner)
    }
}

pub(super) struct Planner<'a> {
    pub worktree: &'a Worktree,
    pub workspace: Git,
    pub own: Git,
    pub is_denied: IsDenied<'a>,
    pub plan: ApplyPlan,
    /// Git in each part's folder, with a scratch index that is as that is on disk.
    pub gits: Vec<Git>,
}

impl Planner<'_> {
    /// The checkout that receives, and the one that gives.
    pub fn sides(&self) -> (Git, Git) {
        let (own, workspace) = (self.own.clone(), self.workspace.clone());
        if self.plan.is_inward() { (own, workspace) } else { (workspace, own) }
    }

    /// The files of a checkout that gives.
    pub fn source_tree(&self, giver: &Git) -> Result<String> {
        let git = giver.with_scratch_index()?;
        match self.plan.is_inward() {
            true => tree_with(&git, |file, _| !(self.is_denied)(&git.folder.join(file))),
            false => whole_tree(&git),
        }
    }

    /// Each submodule brings what is uncommitted in it. Its commit is its parent's business.
    pub fn add_submodules(
        &mut self,
        ours: Option<&Git>,
        theirs: &Git,
        prefix: &Path,
    ) -> Result<()> {
        for submodule in theirs.submodules()? {
            let prefix = prefix.join(&submodule.path);
            let Some(inner) = submodule.open_in(theirs) else {
                if submodule.has_stray_files(theirs) && !self.plan.is_inward() {
                    self.refuse_file(Obstacle::Stray, &prefix);
                }
                continue;
            };
            let head = inner.line(&["rev-parse", "HEAD"])?;
            let source = self.source_tree(&inner)?;
            let is_edited = tree_of(&inner, &head)? != source;
            let ours = ours.and_then(|ours| submodule.open_in(ours));
            match &ours {
                Some(ours) => {
                    // The two have an object store each.
                    if is_edited || ours.commit(&head).is_none() {
                        fetch(ours, &inner, &commit(&inner, &source, Some(&head))?)?;
                    }
                    let applied = ours.object(&self.worktree.applied_ref());
                    if is_edited || applied.is_some() {
                        let git = ours.with_scratch_index()?;
                        let base = Base::at(&git, &head, applied)?;
                        let sides: Vec<_> = base.applied.iter().chain([&source]).collect();
                        let before = tree_on_disk(&git, &base.first, &sides)?;
                        let merged = merge(&git, &base.tree(&git, &before)?, &before, &source)?;
                        self.add_part(git, &prefix, before, source, merged)?;
                    }
                }
                None if is_edited => self.refuse_file(Obstacle::NotFilled, &prefix),
                None => {}
            }
            self.add_submodules(ours.as_ref(), &inner, &prefix)?;
        }
        Ok(())
    }

    /// `git` is the receiver's, with a scratch index that holds `before`.
    pub fn add_part(
        &mut self,
        git: Git,
        prefix: &Path,
        before: String,
        source: String,
        mut merged: Merged,
    ) -> Result<()> {
        for change in git.tree_differences(&before, &merged.tree)? {
            if would_bury(&git, &change)? {
                merged.conflicts.insert(change.path);
            }
        }
        let (after, conflicts) = match self.plan.transfer {
            Transfer::Update => conflicts::leave(&git, &merged, &before, &source)?,
            _ => (merged.settled_by(&git, &before)?, Vec::new()),
        };
        let off_disk = git.flagged()?.skipped;
        let (mut written, mut brought_in, mut unlisted) =
            (vec![], vec![], merged.conflicts.clone());
        for change in git.tree_differences(&before, &after)? {
            match obstacle(&git, &change, &off_disk) {
                Some(obstacle) => {
                    self.refuse_file(obstacle, &prefix.join(&change.path));
                    unlisted.insert(change.path);
                }
                None => {
                    written.extend(change.new.map(|entry| entry.id));
                    brought_in.extend(off_disk.contains(&change.path).then_some(change.path));
                }
            }
        }
        // Once such a file is on disk, git sees it as modified, whatever the cone says.
        git.unflag("--no-skip-worktree", brought_in.iter().map(PathBuf::as_path))?;
        self.plan.files.extend(listed(&git, prefix, &before, &after, &unlisted)?);
        self.plan.conflicts.extend(merged.conflicts.iter().map(|it| label(prefix.join(it))));
        let (shown, trees) = ([before.clone(), after.clone()], Trees { before, after, source });
        let (prefix, folder) = (prefix.into(), git.folder.clone());
        self.plan.parts.push(Part { prefix, folder, trees, shown, written, conflicts });
        self.gits.push(git);
        Ok(())
    }

    pub fn refuse(&mut self, reason: String) {
        self.plan.refusals.push(Refusal { reason, paths: Vec::new() });
    }

    fn refuse_file(&mut self, obstacle: Obstacle, path: &Path) {
        let reason = obstacle.reason(self.plan.is_inward());
        let (refusals, path) = (&mut self.plan.refusals, label(path));
        match refusals.iter_mut().find(|refusal| refusal.reason == reason) {
            Some(refusal) if refusal.paths.last() == Some(&path) => {}
            Some(refusal) => refusal.paths.push(path),
            None => refusals.push(Refusal { reason, paths: vec![path] }),
        }
    }
}

/// The files that differ between two trees, but for the `unlisted`.
pub(super) fn listed(
    git: &Git,
    prefix: &Path,
    from: &str,
    to: &str,
    unlisted: &BTreeSet<PathBuf>,
) -> Result<Vec<IncomingFile>> {
    let counts =
        git.run(&["diff-tree", "-r", "-z", "--numstat", "--ignore-submodules=none", from, to])?;
    let changes = git.tree_differences(from, to)?.into_iter().zip(fields(&counts).map(text));
    let files = changes.filter(|(change, _)| !unlisted.contains(&change.path));
    let file = |(change, counts): (Difference, String)| {
        // A binary file has dashes for its counts.
        let count = |n| counts.split('\t').nth(n).and_then(|it| it.parse().ok()).unwrap_or(0);
        let (is_new, is_deleted) = (change.is_new(), change.is_deleted());
        let path = label(prefix.join(change.path));
        IncomingFile { path, is_new, is_deleted, added: count(0), removed: count(1) }
    };
    Ok(files.map(file).collect())
}

/// Copies a commit's objects, and writes no ref.
fn fetch(to: &Git, from: &Git, commit: &str) -> Result<()> {
    let options =
        "fetch --quiet --no-tags --no-write-fetch-head --no-recurse-submodules --no-auto-gc";
    let args = options.split(' ').map(OsStr::new).chain([from.folder.as_os_str(), commit.as_ref()]);
    to.clone().allowing_paths().run(&args.collect::<Vec<_>>()).map(drop)
}
