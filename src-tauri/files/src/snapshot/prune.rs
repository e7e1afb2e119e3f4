//! Forgets snapshots: the oldest, to hold the store to its size, and those that nothing needs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::TryLockError;

use super::{LastUndo, Result, SnapshotError, SnapshotId, Snapshots, at, objects};

/// What even the smallest file takes on disk.
pub(super) const BLOCK: u64 = 4096;
/// Kept whatever their size: the latest turn with its checkout, or the latest undo.
const ALWAYS_KEPT: usize = 3;

impl Snapshots {
    /// If the store is over its limit, cuts it to three quarters of that, oldest first.
    ///
    /// It measures every file, so call it in the background: at launch, and after a turn. It
    /// gives way to a snapshot or an undo that is under way.
    pub fn prune(&self) -> Result<()> {
        let records = self.objects.folder.join("records");
        let mut sizes = HashMap::new();
        for folder in self.objects.shelves().chain([records.clone()]) {
            sizes.extend(files(&folder)?);
        }
        let in_packs: u64 = files(&self.objects.packs.folder)?.iter().map(|(_, size)| size).sum();
        if sizes.values().sum::<u64>() + in_packs <= self.limits.store_bytes {
            return Ok(());
        }
        let exclusive = self.writing.try_write();
        if matches!(exclusive, Err(TryLockError::WouldBlock)) {
            return Ok(());
        }

        let ids = self.objects.ids()?;
        let mut packed: HashMap<_, _> = self.objects.packs.list()?.into_iter().collect();
        let (mut seen, mut spent) = (HashSet::new(), 0);
        for (age, &id) in ids.iter().rev().enumerate() {
            let snapshot = self.objects.snapshot(id);
            let needed = match snapshot.and_then(|it| self.objects.reachable(it.tree, &mut seen)) {
                Err(SnapshotError::Gone) => continue,
                needed => needed?,
            };
            let loose = needed.iter().map(|hash| self.objects.path(hash));
            let loose: Vec<_> = loose.chain([self.objects.record(id)]).collect();
            spent += loose.iter().filter_map(|path| sizes.get(path)).sum::<u64>();
            spent += needed.iter().filter_map(|hash| packed.get(hash)).sum::<u64>();
            if spent > self.limits.store_bytes / 4 * 3 && age >= ALWAYS_KEPT {
                break;
            }
            loose.iter().for_each(|path| _ = sizes.remove(path));
            needed.iter().for_each(|hash| _ = packed.remove(hash));
        }

        // Records go first, so that a crash leaves none that has lost its objects.
        let (old_records, old_objects): (Vec<_>, Vec<_>) =
            sizes.into_keys().partition(|path| path.starts_with(&records));
        old_records.iter().chain(&old_objects).try_for_each(|path| remove(path))?;
        self.objects.packs.retain(|hash| !packed.contains_key(hash))
    }

    /// Erases every other snapshot, with the contents that only they hold. Those of each root's
    /// last undo are kept too if it was cut off, or if any undo `may_be_unrecorded`.
    pub fn keep_only(&self, mut kept: BTreeSet<SnapshotId>, may_be_unrecorded: bool) -> Result<()> {
        let _exclusive = self.writing.write();
        for (note, _) in files(&self.objects.folder.join("undone"))? {
            let last = objects::load::<LastUndo>(&note).ok();
            if let Some(last) = last.filter(|last| !last.finished || may_be_unrecorded) {
                kept.extend([last.redo.before, last.redo.after]);
            }
        }
        for id in self.objects.ids()?.into_iter().filter(|id| !kept.contains(id)) {
            remove(&self.objects.record(id))?;
        }
        self.sweep()
    }

    /// Removes every object that no snapshot needs. The caller holds `writing` exclusively.
    pub(super) fn sweep(&self) -> Result<()> {
        let mut needed = HashSet::new();
        for id in self.objects.ids()? {
            let snapshot = self.objects.snapshot(id);
            match snapshot.and_then(|it| self.objects.reachable(it.tree, &mut needed)) {
                Err(SnapshotError::Gone) => remove(&self.objects.record(id))?,
                reached => drop(reached?),
            }
        }
        let loose: HashSet<_> = needed.iter().map(|hash| self.objects.path(hash)).collect();
        for shelf in self.objects.shelves() {
            let mut unneeded = files(&shelf)?.into_iter().filter(|(it, _)| !loose.contains(it));
            unneeded.try_for_each(|(path, _)| remove(&path))?;
        }
        self.objects.packs.retain(|hash| needed.contains(hash))
    }
}

pub(super) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.map_err(at(path)),
    }
}

/// The files in a folder and the room that they take, but for any that vanish meanwhile.
fn files(folder: &Path) -> Result<Vec<(PathBuf, u64)>> {
    let entries = fs::read_dir(folder).map_err(at(folder))?.flatten();
    let size = |entry: &fs::DirEntry| Some(entry.metadata().ok()?.len().next_multiple_of(BLOCK));
    Ok(entries.filter_map(|entry| Some((entry.path(), size(&entry)?))).collect())
}
