//! A checkout's index, and a scratch copy of it that sees the disk as it is.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Result, failed_at};
use crate::run::{Git, fields, joined, path, split};

impl Git {
    /// The paths in the index, sorted.
    pub fn tracked(&self) -> Result<Vec<Box<[u8]>>> {
        Ok(fields(&self.clone().offline().run(&["ls-files", "-z"])?).map(Box::from).collect())
    }

    /// The same checkout with a copy of its index, so that what the user has staged stays so.
    pub(crate) fn with_index_copy(&self) -> Result<Self> {
        let real = self.own_path("index")?;
        let copy = || {
            let scratch = tempfile::tempdir()?;
            // There is none until something is staged.
            if !real.try_exists()? {
                return Ok(scratch);
            }
            let mut from = File::open(&real)?;
            let mut to = File::create(scratch.path().join("index"))?;
            std::io::copy(&mut from, &mut to)?;
            // Git trusts an entry only if its file is older than the index.
            to.set_modified(from.metadata()?.modified()?)?;
            Ok(scratch)
        };
        let scratch = copy().map_err(failed_at(&real))?;
        let mut git = self.clone().with_variable("GIT_INDEX_FILE", scratch.path().join("index"));
        git.scratch = Some(Arc::new(scratch));
        Ok(git)
    }

    /// With a copy of the index in which nothing hides a file that is on disk: no sparse cone, and
    /// no flag.
    pub(crate) fn with_scratch_index(&self) -> Result<Self> {
        let mut git = self.with_index_copy()?;
        for key in ["core.sparseCheckout", "index.sparse", "core.splitIndex", "core.ignoreStat"] {
            git = git.with_setting(key, "false");
        }
        let Flagged { assumed, skipped } = git.flagged()?;
        git.unflag("--no-assume-unchanged", assumed.iter().map(PathBuf::as_path))?;
        let is_present = |file: &&Path| git.folder.join(file).symlink_metadata().is_ok();
        git.unflag("--no-skip-worktree", skipped.iter().map(PathBuf::as_path).filter(is_present))?;
        Ok(git)
    }

    pub(crate) fn flagged(&self) -> Result<Flagged> {
        let mut flagged = Flagged::default();
        for entry in fields(&self.run(&["ls-files", "-v", "-z"])?) {
            let (tag, file) = split(entry, b' ');
            if matches!(tag, b"h" | b"s") {
                flagged.assumed.insert(path(file).into());
            }
            if matches!(tag, b"S" | b"s") {
                flagged.skipped.insert(path(file).into());
            }
        }
        Ok(flagged)
    }

    pub(crate) fn unflag<'a>(
        &self,
        how: &str,
        files: impl Iterator<Item = &'a Path>,
    ) -> Result<()> {
        let files = joined(files);
        if !files.is_empty() {
            self.feed(&["update-index", how, "-z", "--stdin"], &files)?;
        }
        Ok(())
    }
}

/// The files that git has been told not to look at.
#[derive(Default)]
pub(crate) struct Flagged {
    assumed: BTreeSet<PathBuf>,
    /// A sparse checkout leaves these off the disk.
    pub skipped: BTreeSet<PathBuf>,
}
