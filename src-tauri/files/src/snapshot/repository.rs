//! Where each repository in a root stands: its `HEAD` and its stashes.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use lectern_git::Git;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::rules::git_folders;
use super::tree::{Stamp, label};
use super::{Result, Snapshots, Span};

/// A turn that moves `HEAD` more often than this is read as one move.
const MOST_MOVES: usize = 2000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Repository {
    /// Within the root. Empty for the root's own, or the one around it.
    pub folder: OsString,
    pub head: GitHead,
    /// The latest entry of `HEAD`'s reflog, by which to tell the later ones.
    latest_move: Option<String>,
    pub stashes: Vec<String>,
}

/// By root and folder, so that a root of many repositories asks git only of those that changed.
pub(super) type RepositoryCache = Mutex<HashMap<(PathBuf, PathBuf), (Stamps, Repository)>>;
type Stamps = [Option<Stamp>; 7];

/// What is checked out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct GitHead {
    /// Absent while `HEAD` is detached.
    pub branch: Option<String>,
    pub commit: String,
}

/// A repository's `HEAD` at the two ends of a span.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct HeadMove {
    /// Within the root. Empty for the root's own, or the one around it.
    pub repository: String,
    pub from: GitHead,
    pub to: GitHead,
}

/// Moves of `HEAD` in a row by which git wrote files: a checkout, reset, pull, merge or rebase.
pub(super) struct Checkout {
    pub from: String,
    pub to: String,
    /// The reflog does not say whether a reset wrote the files, or left them as they were.
    pub may_be_soft: bool,
}

impl Repository {
    /// Nothing without git, or before the first commit.
    fn read(git: &Git, root: &Path, folder: &Path) -> Option<Self> {
        let git = git.at(root.join(folder));
        let (commit, branch) = git.head()?;
        Some(Self {
            folder: folder.into(),
            head: GitHead { branch, commit },
            latest_move: git.reflog(1).unwrap_or_default().pop(),
            stashes: git.stashes().unwrap_or_default(),
        })
    }

    /// How `HEAD` came from here to `now`, oldest first, less the commits made on the way.
    pub fn checkouts_until(&self, now: &Self, git: &Git, root: &Path) -> Vec<Checkout> {
        let mut from = self.head.commit.as_str();
        let log = git.at(root.join(&self.folder)).reflog(MOST_MOVES).unwrap_or_default();
        let find = |mark: &Option<String>| log.iter().position(|it| Some(it) == mark.as_ref());
        let moves = find(&now.latest_move).zip(find(&self.latest_move));
        let moves = moves.and_then(|(last, first)| log.get(last..first));
        let Some(moves) = moves.filter(|moves| !moves.is_empty()) else {
            let to = now.head.commit.clone();
            return vec![Checkout { from: from.into(), to, may_be_soft: true }];
        };
        let (mut checkouts, mut continues) = (Vec::<Checkout>::new(), false);
        for entry in moves.iter().rev() {
            let mut columns = entry.splitn(3, ' ');
            let (to, action) = (columns.next().unwrap_or(from), columns.nth(1).unwrap_or_default());
            if to == from {
                continue;
            }
            let commits = ["commit:", "commit (amend)", "cherry-pick", "revert", "am:"];
            let is_commit = commits.iter().any(|it| action.starts_with(it));
            let may_be_soft = action.is_empty() || action.starts_with("reset");
            match checkouts.last_mut() {
                _ if is_commit => {}
                Some(last) if continues => {
                    last.to = to.into();
                    last.may_be_soft |= may_be_soft;
                }
                _ => checkouts.push(Checkout { from: from.into(), to: to.into(), may_be_soft }),
            }
            (from, continues) = (to, !is_commit);
        }
        checkouts
    }

    /// The paths in the stashes that have been dropped since, or `None` if git has lost one.
    pub fn unstashed(&self, git: &Git, root: &Path) -> Option<HashSet<PathBuf>> {
        let (git, mut paths) = (git.at(root.join(&self.folder)), HashSet::new());
        let left = if self.stashes.is_empty() { Vec::new() } else { git.stashes().ok()? };
        for stash in self.stashes.iter().filter(|stash| !left.contains(stash)) {
            let files = git.stashed_files(stash).ok()?;
            paths.extend(files.iter().map(|file| Path::new(&self.folder).join(file)));
        }
        Some(paths)
    }
}

/// Each repository whose `HEAD` differs, before and after.
pub(super) fn moved<'a>(
    before: &'a [Repository],
    after: &'a [Repository],
) -> impl Iterator<Item = (&'a Repository, &'a Repository)> {
    let later = |old: &Repository| after.iter().find(|new| new.folder == old.folder);
    let pairs = before.iter().filter_map(move |old| Some((old, later(old)?)));
    pairs.filter(|(old, new)| old.head != new.head)
}

/// Of the files that git writes when `HEAD` or a stash changes. Nothing if one was only just written.
pub(super) fn stamps(folder: &Path) -> Option<Stamps> {
    let (own, common) = git_folders(folder.ancestors().find(|it| it.join(".git").exists())?);
    let head = fs::read_to_string(own.join("HEAD")).ok()?;
    let branch = head.strip_prefix("ref: ").map_or("HEAD", str::trim_end);
    let files = [
        own.join("HEAD"),
        own.join("logs/HEAD"),
        own.join("reftable/tables.list"),
        common.join(branch),
        common.join("packed-refs"),
        common.join("logs/refs/stash"),
        common.join("reftable/tables.list"),
    ];
    let stamps = files.map(|file| file.metadata().ok().map(|it| Stamp::before_reading(&it)));
    stamps.iter().flatten().all(|stamp| !stamp.racy).then_some(stamps)
}

impl Snapshots {
    /// The repository at `folder` within `root`, or around it.
    pub(super) fn repository(&self, root: &Path, folder: &Path) -> Option<Repository> {
        let cache = || self.repositories.lock().unwrap_or_else(PoisonError::into_inner);
        let (key, stamps) = ((root.into(), folder.into()), stamps(&root.join(folder)));
        if let Some((_, known)) = cache().get(&key).filter(|(known, _)| Some(*known) == stamps) {
            return Some(known.clone());
        }
        let repository = Repository::read(&self.git, root, folder)?;
        cache().extend(stamps.map(|stamps| (key, (stamps, repository.clone()))));
        Some(repository)
    }

    /// Where `HEAD` moved in a span, for any reason.
    pub fn head_moves(&self, span: &Span) -> Result<Vec<HeadMove>> {
        let [before, after] = [span.before, span.after].map(|id| self.objects.snapshot(id));
        let (before, after) = (before?.git.repositories, after?.git.repositories);
        let moves = moved(&before, &after).map(|(old, new)| HeadMove {
            repository: label(old.folder.as_ref()),
            from: old.head.clone(),
            to: new.head.clone(),
        });
        Ok(moves.collect())
    }
}
