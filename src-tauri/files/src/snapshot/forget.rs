//! Frees what the store holds of a root that is gone for good.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use super::objects::SnapshotId;
use super::prune::remove;
use super::tree::{EMPTY, Hash};
use super::{Result, SnapshotError, Snapshots, real_if_gone};

/// Finding unused trees reads all the others and holds up new snapshots, so a store with more than
/// this is left to its size limit.
const MOST_SEARCHED: usize = 500;

impl Snapshots {
    /// Removes every snapshot of `root`, whose turns can then be neither shown nor undone. The
    /// contents of its files stay, since the next checkout is likely to have the same.
    pub fn forget(&self, root: &Path) -> Result<()> {
        let Some(root) = real_if_gone(root) else { return Ok(()) };
        locked(&self.checked).remove(&root);
        locked(&self.tracked).retain(|top, _| top.exists());
        locked(&self.repositories).retain(|(own, _), _| *own != root);
        self.forget_denials(&root)?;
        for kind in ["latest", "undone"] {
            remove(&self.objects.note(kind, &root))?;
        }
        let mut trees = HashSet::new();
        for id in self.objects.ids()? {
            if self.objects.snapshot(id).is_ok_and(|it| it.root == root) {
                self.add_trees(id, &mut trees)?;
                remove(&self.objects.record(id))?;
            }
        }
        self.remove_unused(trees)
    }

    fn remove_unused(&self, trees: HashSet<Hash>) -> Result<()> {
        let exclusive = self.writing.try_write();
        let ids = self.objects.ids()?;
        if ids.len() > MOST_SEARCHED || matches!(exclusive, Err(TryLockError::WouldBlock)) {
            return Ok(());
        }
        let mut used = HashSet::new();
        ids.into_iter().try_for_each(|id| self.add_trees(id, &mut used))?;
        let unused = &trees - &used;
        unused.iter().try_for_each(|tree| remove(&self.objects.path(tree)))?;
        self.objects.packs.retain(|hash| !unused.contains(hash))
    }

    /// As far as the snapshot can still be read.
    fn add_trees(&self, id: SnapshotId, found: &mut HashSet<Hash>) -> Result<()> {
        let mut pending = match self.objects.snapshot(id) {
            Err(SnapshotError::Gone) => Vec::new(),
            snapshot => vec![snapshot?.tree],
        };
        while let Some(hash) = pending.pop() {
            if hash != EMPTY && found.insert(hash) {
                match self.objects.tree(&hash) {
                    Err(SnapshotError::Gone) => {}
                    tree => pending.extend(tree?.values().map(|entry| entry.children())),
                }
            }
        }
        Ok(())
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
