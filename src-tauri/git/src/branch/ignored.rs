//! Keeps a pull from overwriting an ignored file, such as `.env`, which has no other copy. Git's own
//! `--no-overwrite-ignore` holds only for a fast-forward.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::Path;

use crate::error::{GitError, Result};
use crate::run::{Git, fields, text};
use crate::submodule;

const NAMED_FILES: usize = 10;
const PATHS_PER_CALL: usize = 200;

impl Git {
    /// Call it at the top of a checkout.
    pub(super) fn check_ignored_files(&self, fetched: &str, rebases: bool) -> Result<()> {
        let empty = || self.line(&["hash-object", "-t", "tree", "/dev/null"]);
        let head = self.commit("HEAD").map_or_else(empty, Ok)?;
        let mut added = self.tree_differences(&head, fetched)?;
        added.retain(|it| it.is_new() && it.new.iter().all(|new| new.mode != submodule::MODE));
        // A rebase checks out all of `fetched`, and a merge only what that has changed.
        if !rebases && let Ok(base) = self.line(&["merge-base", &head, fetched]) {
            let changed: HashSet<_> =
                self.tree_differences(&base, fetched)?.into_iter().map(|it| it.path).collect();
            added.retain(|it| changed.contains(&it.path));
        }
        let taken: BTreeSet<_> = added.iter().filter_map(|it| self.in_the_way(&it.path)).collect();
        let list = "--literal-pathspecs ls-files -z --others --ignored --exclude-standard --";
        for paths in Vec::from_iter(taken).chunks(PATHS_PER_CALL) {
            let args = list.split(' ').map(OsStr::new).chain(paths.iter().map(|it| it.as_os_str()));
            let ignored = self.run(&args.collect::<Vec<_>>())?;
            let named: Vec<_> = fields(&ignored).take(NAMED_FILES).map(text).collect();
            if !named.is_empty() {
                return Err(GitError::Other(format!(
                    "Pulling would overwrite what is ignored here and tracked upstream: {}. Move that elsewhere, and pull again.",
                    named.join(", ")
                )));
            }
        }
        Ok(())
    }

    /// What is on disk at `file`, or in the place of one of its folders.
    fn in_the_way<'a>(&self, file: &'a Path) -> Option<&'a Path> {
        file.ancestors().find(|&part| {
            let found = self.folder.join(part).symlink_metadata();
            found.is_ok_and(|it| part == file || (!it.is_dir() && part.file_name().is_some()))
        })
    }
}
