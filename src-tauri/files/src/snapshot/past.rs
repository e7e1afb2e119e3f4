//! A root as it was at some time, for references that were written then.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::path::{Path, PathBuf};

use super::objects::Snapshot;
use super::patches::{self, AppliedPatch};
use super::tree::{Content, Hash, Tree};
use super::{Result, SnapshotError, Snapshots, real_if_gone, renames};

/// A snapshot that is taken later than this says little about a time.
const REACH_NANOSECONDS: u64 = 24 * 3600 * 1_000_000_000;

/// One snapshot, read by path. Paths are from its root.
pub struct Past<'a> {
    store: &'a Snapshots,
    snapshot: Snapshot,
    trees: RefCell<HashMap<Hash, Tree>>,
    files: OnceCell<Vec<PathBuf>>,
}

impl Snapshots {
    /// The first snapshot of `root` that began after `time`, in milliseconds since the Unix epoch.
    pub fn first_after(&self, root: &Path, time: f64) -> Result<Option<Past<'_>>> {
        let (Some(root), time) = (real_if_gone(root), (time * 1e6) as u64) else { return Ok(None) };
        let reach = time..time.saturating_add(REACH_NANOSECONDS);
        let mut ids = self.objects.ids()?.into_iter().filter(|id| reach.contains(&id.0));
        // An amended opening snapshot is stored late, but began earlier, and an undo's never began.
        // The clock of `started` lags, by less than this.
        let earliest = time.saturating_sub(20_000_000) as i64;
        let is_it = |it: &Snapshot| it.root == root && it.started >= earliest;
        Ok(ids.find_map(|id| self.objects.snapshot(id).ok().filter(is_it)).map(|it| self.past(it)))
    }

    /// The last snapshot of `root`, which need not be there any more.
    pub fn last_of(&self, root: &Path) -> Option<Past<'_>> {
        self.objects.latest(&real_if_gone(root)?).map(|snapshot| self.past(snapshot))
    }

    /// Stores a version of a file, and gives a name for [`Self::copy`].
    pub fn keep_copy(&self, bytes: &[u8]) -> Result<String> {
        Ok(blake3::Hash::from(self.objects.put(bytes)?).to_hex().to_string())
    }

    pub fn copy(&self, name: &str) -> Result<Vec<u8>> {
        self.objects.get(&blake3::Hash::from_hex(name).map_err(|_| SnapshotError::Gone)?.into())
    }

    fn past(&self, snapshot: Snapshot) -> Past<'_> {
        Past { store: self, snapshot, trees: RefCell::default(), files: OnceCell::new() }
    }
}

impl Past<'_> {
    /// With its symlinks resolved.
    pub fn root(&self) -> &Path {
        &self.snapshot.root
    }

    /// Whether it holds a file here that may be shown.
    pub fn has(&self, path: &Path) -> bool {
        matches!(self.content(path), Some(Content::File(_)))
    }

    /// The files whose paths end with the whole names in `suffix`. It reads every folder.
    pub fn ending_with(&self, suffix: &Path) -> Vec<PathBuf> {
        let files = self.files.get_or_init(|| {
            let (mut files, mut folders) = (Vec::new(), vec![(PathBuf::new(), self.snapshot.tree)]);
            while let Some((folder, hash)) = folders.pop() {
                for (name, entry) in self.store.objects.tree(&hash).unwrap_or_default() {
                    match entry.content {
                        Content::Folder(inner) => folders.push((folder.join(name), inner)),
                        Content::File(_) => files.push(folder.join(name)),
                        _ => {}
                    }
                }
            }
            files
        });
        files.iter().filter(|file| file.ends_with(suffix)).cloned().collect()
    }

    /// A file as it was before the `later` patches, which this snapshot includes.
    pub fn read(&self, path: &Path, later: &[AppliedPatch]) -> Result<Option<Vec<u8>>> {
        let Some(Content::File(hash)) = self.content(path) else { return Ok(None) };
        let objects = &self.store.objects;
        let later = patches::inside(self.root(), later);
        let earlier = patches::before(objects, self.snapshot.tree, &later, path)?;
        earlier.map_or_else(|| objects.get(&hash), Ok).map(Some)
    }

    /// Where a file had moved to by the root's last snapshot.
    pub fn moved_to(&self, path: &Path) -> Result<Option<PathBuf>> {
        let objects = &self.store.objects;
        let Some(latest) = objects.latest(self.root()) else { return Ok(None) };
        let all = objects.differences_between(&self.snapshot, &latest)?;
        let moves = renames::find(objects, &all)?;
        Ok(moves
            .into_iter()
            .find(|&(_, from)| all[from].path == path)
            .map(|(to, _)| all[to].path.clone()))
    }

    /// Nothing also where the store has lost the folder.
    fn content(&self, path: &Path) -> Option<Content> {
        let mut trees = self.trees.borrow_mut();
        path.iter().try_fold(Content::Folder(self.snapshot.tree), |folder, name| {
            let Content::Folder(hash) = folder else { return None };
            let tree = match trees.entry(hash) {
                Occupied(known) => known.into_mut(),
                Vacant(place) => place.insert(self.store.objects.tree(&hash).ok()?),
            };
            Some(tree.get(name)?.content)
        })
    }
}
