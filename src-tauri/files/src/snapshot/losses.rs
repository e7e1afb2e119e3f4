//! What was there before a span, is not now, and does not come back with an undo.
//!
//! It may have gone in the span or at any time since, so the earlier snapshots are held against
//! the disk as it is now.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use lectern_text::diff::is_binary;
use rayon::prelude::*;

use super::Snapshots;
use super::difference::is_mount_point;
use super::disk::is_gone;
use super::plan::Stage;
use super::tree::{Entry, Hash, Stamp, label};

/// Each is named as the user reads it.
#[derive(Default)]
pub(super) struct Losses {
    /// What has no copy, and was removed or cut short. Any new file may hold it.
    pub certain: BTreeSet<String>,
    /// What goes in everyday work too, as a build's output does. Only an archive is suspected of
    /// holding it, so this is empty unless a span wrote a binary file.
    pub possible: BTreeSet<String>,
}

impl Losses {
    /// What is under the `moved` paths is elsewhere, and not lost.
    pub fn find(store: &Snapshots, root: &Path, history: &[Stage], moved: &[PathBuf]) -> Self {
        let all = || history.iter().flat_map(|stage| &stage.all);
        let written = history.par_iter().flat_map(|it| &it.all).filter_map(|it| it.new?.blob());
        let has_binary = written.any(|it| store.objects.get(&it).is_ok_and(|it| is_binary(&it)));
        let moved_files = all().filter(|it| it.moved).map(|it| &it.path);
        let mut search = Search {
            store,
            root,
            has_binary,
            moved: moved_files.chain(moved).map(PathBuf::as_path).collect(),
            removed: all().filter(|it| it.new.is_none()).map(|it| it.path.as_path()).collect(),
            trees: HashSet::new(),
            folders: HashSet::new(),
            losses: Self::default(),
        };
        if has_binary || all().any(|it| it.old.is_none()) {
            for Stage { before, .. } in history {
                search.tree(Path::new(""), before.tree, before.started);
            }
        }
        search.losses
    }

    pub fn names(&self) -> Vec<String> {
        self.certain.iter().chain(self.possible.difference(&self.certain)).cloned().collect()
    }
}

struct Search<'a> {
    store: &'a Snapshots,
    root: &'a Path,
    has_binary: bool,
    moved: HashSet<&'a Path>,
    /// By the spans themselves.
    removed: HashSet<&'a Path>,
    /// Those that have been read, since snapshots share most of theirs.
    trees: HashSet<(PathBuf, Hash)>,
    /// The uncaptured ones that have been looked into.
    folders: HashSet<PathBuf>,
    losses: Losses,
}

impl Search<'_> {
    fn tree(&mut self, folder: &Path, hash: Hash, started: i64) {
        if !self.trees.insert((folder.into(), hash)) {
            return;
        }
        let Ok(tree) = self.store.objects.tree(&hash) else {
            // A damaged part of a snapshot is no reason to refuse the undo of another.
            return self.suspect_inside(folder);
        };
        for (name, entry) in tree {
            let path = folder.join(name);
            if self.moved.contains(&*path) {
                continue;
            }
            match (entry.obstacle().is_some() && entry.copy().is_none(), entry.is_folder()) {
                (false, true) => self.tree(&path, entry.children(), started),
                (false, false) => self.captured_file(&path),
                (true, true) => self.skipped_folder(&path, started),
                (true, false) => self.skipped_file(&path, entry),
            }
        }
    }

    /// An undo gives it back only if one of its spans removed it.
    fn captured_file(&mut self, path: &Path) {
        if self.has_binary && !self.removed.contains(path) && is_gone(self.root, path) {
            self.losses.possible.insert(label(path));
        }
    }

    fn skipped_file(&mut self, path: &Path, old: Entry) {
        let now = self.root.join(path).symlink_metadata().ok().filter(|it| !it.is_dir());
        match (old.stamp.map(|stamp| stamp.size), now.map(|now| now.len())) {
            (Some(0), _) | (None, Some(_)) => {}
            // It is untouched, or has been put back.
            (Some(old), Some(now)) if now == old => {}
            (Some(old), Some(now)) if now > old && !self.removed.contains(path) => {
                self.suspect_inside(path);
            }
            _ => drop(self.losses.certain.insert(label(path))),
        }
    }

    fn skipped_folder(&mut self, path: &Path, started: i64) {
        let folder = self.root.join(path);
        if is_mount_point(path) || folder == self.store.data_folder {
            return;
        }
        if self.removed.contains(path) || !folder.is_dir() {
            self.losses.certain.insert(label(path));
        } else if self.has_binary
            && !path.ends_with(".git")
            && self.folders.insert(path.into())
            && has_changed(folder, started, self.store.limits.root_files)
        {
            self.suspect_inside(path);
        }
    }

    fn suspect_inside(&mut self, path: &Path) {
        if self.has_binary {
            self.losses.possible.insert(format!("what was in {}", label(path)));
        }
    }
}

/// Whether anything in `folder` has changed `since` then. One with over `most` entries may have.
fn has_changed(folder: PathBuf, since: i64, most: u64) -> bool {
    let (mut pending, mut count) = (vec![folder], 0);
    while let Some(path) = pending.pop() {
        let Ok(metadata) = path.symlink_metadata() else { return true };
        count += 1;
        if Stamp::of(&metadata).changed >= since || count > most {
            return true;
        }
        if metadata.is_dir() {
            pending.extend(fs::read_dir(path).into_iter().flatten().flatten().map(|it| it.path()));
        }
    }
    false
}
