//! The paths at which two snapshots differ.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::UndoObstacle::{self, Ignored, MovedIn};
use super::objects::{Objects, Snapshot};
use super::tree::{EMPTY, Entry, Hash};
use super::{Result, Span};

#[derive(Debug, Clone)]
pub(super) struct Difference {
    pub path: PathBuf,
    pub old: Option<Entry>,
    pub new: Option<Entry>,
    pub obstacle: Option<UndoObstacle>,
    /// A folder that came or went with what it holds, and is not listed by itself.
    pub implied: bool,
}

impl Difference {
    pub fn new(path: PathBuf, old: Option<Entry>, new: Option<Entry>) -> Self {
        let obstacle = old.iter().chain(&new).find_map(Entry::obstacle);
        Self { path, old, new, obstacle, implied: false }
    }

    /// While a command runs, Codex's sandbox keeps empty folders in the root to mount over.
    fn is_mount_point(&self) -> bool {
        const NAMES: [&str; 3] = [".agents", ".aws", ".codex"];
        let lone = self.old.xor(self.new);
        !self.implied
            && lone.is_some_and(|entry| entry.is_folder())
            && NAMES.iter().any(|name| self.path == Path::new(name))
    }

    /// Whether it belongs in a list of changes, which leaves out ignored files.
    pub fn is_listed(&self) -> bool {
        let mut sides = self.old.iter().chain(&self.new);
        let ignored = self.obstacle == Some(Ignored) && sides.all(|side| side.blob().is_none());
        !self.implied && !ignored
    }
}

impl Objects {
    /// The span's earlier snapshot, and its differences in order, each folder before its contents.
    pub fn differences(&self, span: &Span) -> Result<(Snapshot, Vec<Difference>)> {
        let (before, after) = (self.snapshot(span.before)?, self.snapshot(span.after)?);
        let mut walk = Walk { objects: self, started: before.started, found: Vec::new() };
        walk.trees(Path::new(""), before.tree, after.tree, None)?;
        let mut found = walk.found;
        found.retain(|difference| !difference.is_mount_point());

        let captured =
            found.iter().filter_map(|found| found.old.filter(|old| old.blob().is_some()));
        let captured: HashSet<_> = captured.filter_map(|old| Some(old.stamp?.inode)).collect();
        for difference in &mut found {
            if let Some(stamp) = difference.new.and_then(|new| new.stamp)
                && stamp.born.is_some_and(|born| born < before.started)
                && !captured.contains(&stamp.inode)
            {
                difference.obstacle.get_or_insert(MovedIn);
            }
        }
        Ok((before, found))
    }
}

struct Walk<'a> {
    objects: &'a Objects,
    started: i64,
    found: Vec<Difference>,
}

impl Walk<'_> {
    /// `parent` is the old side's entry for this folder.
    fn trees(&mut self, path: &Path, old: Hash, new: Hash, parent: Option<Entry>) -> Result<()> {
        if old == new {
            return Ok(());
        }
        let (old, new) = (self.objects.tree(&old)?, self.objects.tree(&new)?);
        for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let new = new.get(name).copied();
            let old = old.get(name).copied().or_else(|| parent?.unlisted(new?.is_folder()));
            if old != new {
                self.entries(path.join(name), old, new)?;
            }
        }
        Ok(())
    }

    fn entries(&mut self, path: PathBuf, old: Option<Entry>, new: Option<Entry>) -> Result<()> {
        let [old_tree, new_tree] =
            [old, new].map(|side| side.map_or(EMPTY, |side| side.children()));
        if !old.zip(new).is_some_and(|(old, new)| self.is_unchanged(old, new)) {
            let implied = (old.is_none() || new.is_none()) && old_tree != new_tree;
            self.found.push(Difference { implied, ..Difference::new(path.clone(), old, new) });
        }
        // What a folder that is no longer captured holds now is unknown, not deleted.
        if new.is_some_and(|new| new.unlisted(false).is_some()) {
            return Ok(());
        }
        self.trees(&path, old_tree, new_tree, old)
    }

    fn is_unchanged(&self, old: Entry, new: Entry) -> bool {
        if old.obstacle().is_none() && new.obstacle().is_none() {
            return old.bare() == new.bare();
        }
        match (old.stamp, new.stamp) {
            (Some(a), Some(b)) => a.identity() == b.identity() && old.mode == new.mode,
            (None, Some(stamp)) => !old.is_folder() && stamp.changed < self.started,
            (None, None) => old.is_folder() && new.is_folder() && old.obstacle().is_some(),
            (Some(_), None) => false,
        }
    }
}
