//! Works out what a transfer would do to the files that receive it, in their repository and in
//! each submodule.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::base::Base;
use super::branch::BranchMove;
use super::conflicts::{self, LeftConflict};
use super::merge::{Merged, merge};
use super::obstacles::{Obstacle, obstacle, would_bury};
use super::trees::{
    Difference, commit, differences, label, tree_of, tree_on_disk, tree_with, whole_tree,
};
use super::{IsDenied, Worktree};
use crate::error::Result;
use crate::run::{Git, fields, text};
use crate::submodule;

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

impl ApplyPlan {
    /// Whether it writes in the worktree, and not in the workspace.
    pub fn is_inward(&self) -> bool {
        self.undoes.unwrap_or(self.transfer) == Transfer::Update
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
                        let merged = merge(&git, base.tree(&git, &before)?, &before, &source)?;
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
        for change in differences(&git, &before, &merged.tree)? {
            if change.mode != submodule::MODE && would_bury(&git, &change)? {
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
        for change in differences(&git, &before, &after)? {
            match obstacle(&git, &change, &off_disk) {
                Some(obstacle) => {
                    self.refuse_file(obstacle, &prefix.join(&change.path));
                    unlisted.insert(change.path);
                }
                None => {
                    written.extend((!change.is_deleted()).then_some(change.object));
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
    let changes = differences(git, from, to)?.into_iter().zip(fields(&counts).map(text));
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
