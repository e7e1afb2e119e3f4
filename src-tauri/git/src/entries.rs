//! Reads and writes the entries of an index.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::run::{Git, fields, joined, path, text};
use crate::status::ABSENT;

/// What a tree or an index has at a path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Entry {
    pub mode: String,
    pub id: String,
}

impl Entry {
    /// Neither a symlink nor a submodule.
    pub fn is_file(&self) -> bool {
        self.mode.starts_with("100")
    }
}

/// A path at which two trees differ, or a tree and an index.
#[derive(Debug, Clone)]
pub(crate) struct Difference {
    pub path: PathBuf,
    pub renamed_from: Option<PathBuf>,
    pub old: Option<Entry>,
    pub new: Option<Entry>,
    pub is_conflict: bool,
}

impl Difference {
    pub fn is_new(&self) -> bool {
        self.old.is_none()
    }

    pub fn is_deleted(&self) -> bool {
        self.new.is_none()
    }
}

impl Git {
    /// How the index differs from `tree`.
    pub(crate) fn index_differences(&self, tree: &str, renames: bool) -> Result<Vec<Difference>> {
        let renames = if renames { "--find-renames" } else { "--no-renames" };
        self.differences(&["diff-index", "--cached", "--ita-invisible-in-index", renames], &[tree])
    }

    pub(crate) fn tree_differences(&self, old: &str, new: &str) -> Result<Vec<Difference>> {
        self.differences(&["diff-tree", "-r", "--no-renames"], &[old, new])
    }

    fn differences(&self, command: &[&str], trees: &[&str]) -> Result<Vec<Difference>> {
        let options = ["-z", "--raw", "--no-abbrev", "--ignore-submodules=none"];
        let printed = self.run(&[command, &options, trees, &["--"]].concat())?;
        let mut printed = fields(&printed);
        let next = || {
            let columns = text(printed.next()?);
            let columns: Vec<_> = columns.trim_start_matches(':').split(' ').collect();
            let [old_mode, new_mode, old_id, new_id, status] = columns[..] else { return None };
            let entry = |mode: &str, id: &str| {
                (mode != ABSENT).then(|| Entry { mode: mode.into(), id: id.into() })
            };
            let source = if status.starts_with('R') { printed.next() } else { None };
            Some(Difference {
                renamed_from: source.map(|name| path(name).into()),
                path: path(printed.next()?).into(),
                old: entry(old_mode, old_id),
                new: entry(new_mode, new_id),
                is_conflict: status == "U",
            })
        };
        Ok(std::iter::from_fn(next).collect())
    }

    /// Sets or removes entries, which also settles their conflicts. `tree` is any id of this
    /// repository, since git wants one of the right length even for a removal.
    pub(crate) fn set_entries<'a>(
        &self,
        tree: &str,
        entries: impl IntoIterator<Item = (&'a Path, Option<&'a Entry>)>,
    ) -> Result<()> {
        let mut input = Vec::new();
        for (file, entry) in entries {
            let (mode, id) = entry.map_or(("0", tree), |entry| (&entry.mode, &entry.id));
            input.extend(format!("{mode} {id}\t").as_bytes());
            input.extend(file.as_os_str().as_bytes().iter().chain(&[0]));
        }
        if !input.is_empty() {
            self.feed(&["update-index", "-z", "--index-info"], &input)?;
        }
        Ok(())
    }

    /// Stages files as they are on disk, through the user's filters.
    pub(crate) fn stage<'a>(&self, files: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let files = joined(files);
        if !files.is_empty() {
            let args = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
            self.feed(&args, &files)?;
        }
        Ok(())
    }

    /// Notes which files match their new entries, so that nobody reads them again to find out.
    pub(crate) fn refresh_index(&self) -> Result<()> {
        let args = ["update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh"];
        self.output(&args, &[]).map(drop)
    }

    /// Stores exactly these bytes, and gives their id.
    pub(crate) fn store(&self, bytes: &[u8]) -> Result<String> {
        let id = self.feed(&["hash-object", "-w", "--no-filters", "--stdin"], bytes)?;
        Ok(text(&id).trim_end().to_owned())
    }
}
