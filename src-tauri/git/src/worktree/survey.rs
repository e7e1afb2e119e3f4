//! How a workspace's worktrees stand to it and to each other. It changes no file, and runs unasked,
//! so it does not look inside submodules.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::journal::{Journal, Summary};
use super::merge::{is_ancestor, merge};
use super::plan::Transfer;
use super::trees::{changed_paths, label, tree_with};
use super::{IsDenied, Worktree, conflicts};
use crate::error::Result;
use crate::run::Git;

const NAMED_FILES: usize = 50;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// The worktree's.
    pub folder: PathBuf,
    /// How many files have changes that the workspace lacks.
    pub unlanded: u32,
    /// It has landed, and has done nothing since.
    pub is_landed: bool,
    /// The workspace has work that it lacks.
    pub is_behind: bool,
    /// How many files the last update left in conflict that still are.
    pub unsettled: u32,
    /// The transfer that an undo would take back.
    pub last: Option<Summary>,
    pub overlaps: Vec<Overlap>,
}

/// Files that a worktree has changed, and that have changed elsewhere too.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Overlap {
    /// The other worktree's. Nothing for the workspace.
    pub folder: Option<PathBuf>,
    /// The first of `count`.
    pub files: Vec<String>,
    pub count: u32,
    /// The two cannot be merged by git alone.
    pub conflicts: bool,
}

struct Surveyed {
    standing: Standing,
    base: String,
    tree: String,
    unlanded: BTreeSet<PathBuf>,
}

/// Leaves out a worktree that is gone or cannot be read. Git gets no copy of a denied file, since
/// the agent could read that. Two worktrees that `are_rivals`, by their folders, are not compared.
pub fn survey(
    workspace: &Git,
    worktrees: &[Worktree],
    is_denied: IsDenied,
    are_rivals: impl Fn(&Path, &Path) -> bool,
) -> Result<Vec<Standing>> {
    let (git, mut new_files) = (workspace.top()?, false);
    // A profile's rules may be known for only one of the checkouts, and hold for its copies too.
    let tops = || worktrees.iter().map(|it| &it.folder).chain([&git.folder]);
    let is_withheld = |file: &Path| tops().any(|top| is_denied(&top.join(file)));
    let files = tree_with(&git.with_scratch_index()?, |file, is_tracked| {
        let is_open = !is_withheld(file);
        // An untracked file that no worktree has cannot overlap, so it need not be read.
        let matters = is_tracked || worktrees.iter().any(|it| it.folder.join(file).exists());
        new_files |= is_open && !matters;
        is_open && matters
    })?;
    let mut all = Vec::new();
    for worktree in worktrees {
        match worktree.survey(&git, &files, new_files, &is_withheld) {
            Ok(surveyed) => all.push(surveyed),
            Err(error) => tracing::info!(%error, "could not tell how a worktree stands"),
        }
    }
    for second in 0..all.len() {
        for first in 0..second {
            let shared = &all[first].unlanded & &all[second].unlanded;
            if shared.is_empty()
                || are_rivals(&all[first].standing.folder, &all[second].standing.folder)
            {
                continue;
            }
            let merged = merge(&git, &all[second].base, &all[first].tree, &all[second].tree);
            let conflicts = !merged.is_ok_and(|it| it.conflicts.is_disjoint(&shared));
            for (own, other) in [(first, second), (second, first)] {
                let overlap = Overlap::new(Some(&all[other].standing.folder), &shared, conflicts);
                all[own].standing.overlaps.push(overlap);
            }
        }
    }
    Ok(all.into_iter().map(|it| it.standing).collect())
}

impl Worktree {
    /// `files` is the workspace's tree, which may lack some `new_files`.
    fn survey(
        &self,
        workspace: &Git,
        files: &str,
        new_files: bool,
        is_withheld: &dyn Fn(&Path) -> bool,
    ) -> Result<Surveyed> {
        let own = self.git(workspace)?;
        let tree = tree_with(&own.with_scratch_index()?, |file, _| !is_withheld(file))?;
        let base = self.base(workspace, &own, &tree, false)?;
        let (has_applied, base) = (base.applied.is_some(), base.tree(&own, files)?);
        let merged = merge(&own, &base, files, &tree)?;
        let unlanded =
            &(&changed_paths(&own, files, &merged.tree)? - &merged.asides) | &merged.conflicts;
        let shared = &(&unlanded & &changed_paths(&own, &base, files)?) | &merged.conflicts;
        let conflicts = !merged.conflicts.is_empty();
        let overlap = (!shared.is_empty()).then(|| Overlap::new(None, &shared, conflicts));

        let journal = Journal::read(&own)?;
        let unsettled =
            conflicts::listed(&own, &journal).iter().filter(|it| !it.is_settled).count();
        let mut transfers = journal.records.iter().map(|it| it.summary.transfer);
        let has_landed = has_applied || transfers.any(|it| it != Transfer::Update);
        let lacks_commits =
            workspace.commit("HEAD").is_some_and(|it| !is_ancestor(&own, &it, "HEAD"));
        let standing = Standing {
            folder: self.folder.clone(),
            unlanded: unlanded.len() as u32,
            is_landed: has_landed && unlanded.is_empty() && unsettled == 0,
            is_behind: new_files || lacks_commits || conflicts || merged.tree != tree,
            unsettled: unsettled as u32,
            last: journal.records.last().map(|it| it.summary.clone()),
            overlaps: overlap.into_iter().collect(),
        };
        Ok(Surveyed { standing, base, tree, unlanded })
    }
}

impl Overlap {
    fn new(folder: Option<&Path>, shared: &BTreeSet<PathBuf>, conflicts: bool) -> Self {
        let files = shared.iter().take(NAMED_FILES).map(label).collect();
        Self { folder: folder.map(Path::to_owned), files, count: shared.len() as u32, conflicts }
    }
}
