//! The paths at which two snapshots differ.

use std::collections::{BTreeSet, HashMap, HashSet};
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
    /// One end of the move of a file that is ignored or was not captured.
    pub moved: bool,
}

impl Difference {
    pub fn new(path: PathBuf, old: Option<Entry>, new: Option<Entry>) -> Self {
        let obstacle = match old.and_then(|old| old.copy()) {
            // An ignored file comes back from its copy, unless what replaced it has none.
            Some(_) => new.filter(|new| new.copy().is_none()).and_then(|new| new.obstacle()),
            None => old.iter().chain(&new).find_map(Entry::obstacle),
        };
        Self { path, old, new, obstacle, implied: false, moved: false }
    }

    fn is_mount_point(&self) -> bool {
        let lone = self.old.xor(self.new);
        !self.implied && lone.is_some_and(|entry| entry.is_folder()) && is_mount_point(&self.path)
    }

    /// Whether it belongs in a list of changes, which has an ignored file only if it left its place.
    pub fn is_listed(&self) -> bool {
        let mut sides = self.old.iter().chain(&self.new);
        let ignored = sides.clone().find_map(Entry::obstacle) == Some(Ignored)
            && sides.all(|side| side.blob().is_none());
        !self.implied && (!ignored || self.new.is_none() || self.moved)
    }
}

/// While a command runs, Codex's sandbox keeps empty folders in the root to mount over.
pub(super) fn is_mount_point(path: &Path) -> bool {
    [".agents", ".aws", ".codex"].iter().any(|name| path == Path::new(name))
}

impl Objects {
    /// The span's earlier snapshot, and its differences in order, each folder before its contents.
    pub fn differences(&self, span: &Span) -> Result<(Snapshot, Vec<Difference>)> {
        let (before, after) = (self.snapshot(span.before)?, self.snapshot(span.after)?);
        self.differences_between(&before, &after).map(|found| (before, found))
    }

    pub fn differences_between(
        &self,
        before: &Snapshot,
        after: &Snapshot,
    ) -> Result<Vec<Difference>> {
        let mut walk = Walk { objects: self, started: before.started, found: Vec::new() };
        walk.trees(Path::new(""), before.tree, after.tree, None)?;
        let mut found = walk.found;
        found.retain(|difference| !difference.is_mount_point());
        mark_moves(&mut found);

        let captured =
            found.iter().filter_map(|found| found.old.filter(|old| old.blob().is_some()));
        let captured: HashSet<_> = captured.filter_map(|old| Some(old.stamp?.inode)).collect();
        for difference in &mut found {
            if let Some(stamp) = difference.new.and_then(|new| new.stamp)
                && stamp.born.is_some_and(|born| born < before.started)
                && !difference.moved
                && difference
                    .old
                    .and_then(|old| old.stamp)
                    .is_none_or(|old| old.inode != stamp.inode)
                && !captured.contains(&stamp.inode)
            {
                difference.obstacle.get_or_insert(MovedIn);
            }
        }
        Ok(found)
    }
}

/// Finds the files that only moved, among those whose contents cannot be compared.
fn mark_moves(all: &mut [Difference]) {
    let identity = |side: Option<Entry>, other: Option<Entry>| {
        let lone = side.filter(|side| other.is_none() && side.obstacle().is_some());
        Some(lone?.stamp?.identity())
    };
    let left = all.iter().enumerate().filter_map(|(at, it)| Some((identity(it.old, it.new)?, at)));
    let mut left: HashMap<_, _> = left.collect();
    for to in 0..all.len() {
        let Some(from) = identity(all[to].new, all[to].old).and_then(|it| left.remove(&it)) else {
            continue;
        };
        (all[from].moved, all[to].moved) = (true, true);
        if all[from].obstacle.is_none() && all[to].new.is_some_and(|new| new.copy().is_some()) {
            all[to].obstacle = None;
        }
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
