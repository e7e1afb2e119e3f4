//! Commits some of what is uncommitted: whole files, hunks or single lines.
//!
//! The commit is made by `git commit` from a copy of the index, so the user's hooks and signing
//! apply, no file on disk is written, and what they had staged stays staged.

mod base;
mod change;
mod listing;
mod make;
mod restage;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::entries::Difference;
pub use base::{CommitBase, LastCommit, Underway};
pub use change::{Change, Conflict, Part, PartKind, WholeReason};
pub use make::{Commit, Made};
use tempfile::TempDir;

use crate::error::Result;
use crate::run::Git;

/// For each chosen [`Part`], by its key: a flag for each of its lines, the removed ones first.
pub type Selection = HashMap<String, Vec<bool>>;

/// Says which files, by their absolute paths, must be neither shown nor copied.
pub type IsDenied<'a> = &'a dyn Fn(&Path) -> bool;

/// All that could be committed in one checkout, as it was when it was read.
pub struct Pending {
    pub base: CommitBase,
    /// In order of path.
    pub changes: Vec<Change>,
    /// Repositories inside it that are no submodule, and so cannot be committed.
    pub strangers: Vec<PathBuf>,
    /// At the top of the checkout.
    git: Git,
    /// With the copy of the index that was read, and how that differs from `HEAD`.
    index: Git,
    staged: Vec<Difference>,
    /// With the files on disk staged, in an object folder of its own.
    disk: Git,
    _objects: TempDir,
}

impl Pending {
    /// Reads the checkout that `git` lies in, and changes nothing.
    pub fn read(git: &Git, is_denied: IsDenied) -> Result<Self> {
        listing::read(git.top()?, is_denied)
    }

    /// The folder from which its paths start.
    pub fn top(&self) -> &Path {
        &self.git.folder
    }
}

impl Git {
    /// The submodules of this checkout, at any depth, that have uncommitted changes of their own.
    pub fn busy_submodules(&self) -> Result<Vec<PathBuf>> {
        let top = self.top()?;
        if top.submodules()?.is_empty() {
            return Ok(Vec::new());
        }
        let inner = top.status()?.into_iter().skip(1);
        let busy = inner.filter(|it| !it.files.is_empty() || !it.submodules.is_empty());
        Ok(busy.map(|it| it.git.folder).collect())
    }
}
