//! Erases what deleted sessions have left in sled and in the snapshots.
//!
//! sled only marks a removed value's room as free, so all that lives is copied to a new one. That
//! reads the whole store, and must know every snapshot in use, so it waits for the engine's end.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use lectern_files::snapshot::{SnapshotId, Snapshots};
use lectern_model::{Result, SessionId};

use super::lock::Lock;
use super::{
    DB, Key, SESSIONS, Store, close, open_sled, remove_folder, replace_file, unreadable, unwritable,
};

/// An empty file, which is there from a deletion until it has been erased.
const OWED: &str = "erase";
const COPY: &str = "db-new";
const REPLACED: &str = "db-old";

impl Store {
    pub(super) fn owe_erasure(&self) -> Result<()> {
        replace_file(&self.folder.join(OWED), &[])
    }

    pub fn owes_erasure(folder: &Path) -> bool {
        folder.join(OWED).exists()
    }

    /// Only for a store that holds all there is to save: any snapshot that it does not name goes.
    pub fn erase_deleted(mut self, snapshots: &Snapshots) -> Result<()> {
        let mut is_undoing = false;
        for record in self.range(Key::Notes(SessionId::MIN), Key::Notes(SessionId::MAX))? {
            is_undoing |= is_in_an_undo(&record?);
        }
        snapshots.keep_only(self.named_snapshots()?, is_undoing)?;
        self.rewrite()?;
        fs::remove_file(self.folder.join(OWED)).map_err(unwritable)
    }

    /// Every number counts, so that a record which this release cannot read keeps its snapshots.
    fn named_snapshots(&self) -> Result<BTreeSet<SnapshotId>> {
        let mut named = BTreeSet::new();
        let mut note = |json: &[u8]| {
            let numbers = json.split(|byte| !byte.is_ascii_digit()).filter(|it| !it.is_empty());
            named.extend(numbers.filter_map(|it| serde_json::from_slice::<SnapshotId>(it).ok()));
        };
        for value in self.db()?.iter().values() {
            note(&value.map_err(unreadable)?);
        }
        for session in entries(&self.folder.join(SESSIONS))? {
            for file in entries(&session)? {
                if file.extension().is_some_and(|it| it == "json") {
                    note(&fs::read(file).map_err(unreadable)?);
                }
            }
        }
        Ok(named)
    }

    fn rewrite(&mut self) -> Result<()> {
        let [db, copy, replaced] = [DB, COPY, REPLACED].map(|name| self.folder.join(name));
        // In this order, since the two together mean that the copy is whole.
        remove_folder(&replaced)?;
        remove_folder(&copy)?;
        if let Err(error) = self.copy_to(&copy) {
            return remove_folder(&copy).and(Err(error));
        }
        let _copy = Lock::take_over(&self.folder, COPY)?;
        let _old = close(self.db.get_mut().unwrap_or_else(PoisonError::into_inner), &self.folder)?;
        fs::rename(&db, &replaced)
            .and_then(|()| fs::rename(&copy, &db))
            .and_then(|()| File::open(&self.folder)?.sync_all())
            .map_err(unwritable)?;
        remove_folder(&replaced)
    }

    fn copy_to(&self, folder: &Path) -> Result<()> {
        let copy = open_sled(folder).map_err(unwritable)?;
        for record in self.db()?.iter() {
            let (key, value) = record.map_err(unreadable)?;
            copy.insert(key, value).map_err(unwritable)?;
        }
        copy.flush().map(drop).map_err(unwritable)
    }
}

/// Puts the copy in place, if a crash came after the old sled was moved out of its way.
pub fn finish_rewrite(folder: &Path) -> Result<()> {
    if folder.join(DB).exists() || ![COPY, REPLACED].iter().all(|it| folder.join(it).exists()) {
        return Ok(());
    }
    let _copy = Lock::take(folder, COPY)?;
    fs::rename(folder.join(COPY), folder.join(DB)).map_err(unwritable)
}

fn is_in_an_undo(notes: &serde_json::Value) -> bool {
    notes.pointer("/notes/changes/undoing").is_some_and(|undoing| undoing == true)
}

/// None for what is no folder.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let paths = folder.read_dir().and_then(|all| all.map(|it| Ok(it?.path())).collect());
    paths.map_err(unreadable)
}

#[test]
fn a_rewrite_that_is_cut_off_between_its_renames_is_finished_at_the_next_opening() {
    let data = tempfile::tempdir().unwrap();
    let (folder, mut batch) = (data.path(), super::Batch::default());
    let store = Store::open(folder).unwrap();
    batch.put(Key::Layout, &"kept").unwrap();
    store.commit(batch).unwrap();
    store.copy_to(&folder.join(COPY)).unwrap();
    drop((store, Lock::take_over(folder, COPY).unwrap()));
    fs::rename(folder.join(DB), folder.join(REPLACED)).unwrap();

    let kept = Store::open(folder).unwrap().get::<String>(Key::Layout).unwrap();
    assert_eq!(kept.as_deref(), Some("kept"));
}
