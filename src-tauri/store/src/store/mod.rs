//! The only module that touches sled. Values are small JSON; long text goes to files beside it.

mod backup;
mod blocks;
mod erasing;
mod lock;
mod marker;
mod notes;
mod recovery;
mod text;
mod unknown;

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};

#[cfg(test)]
pub(crate) use blocks::Record as BlockRecord;
pub use blocks::{BlockWrite, Salvaged, Unread};
use lectern_config::{create_private, make_private};
use lectern_model::{
    BlockRef, Code, Error, Result, Schedule, ScheduleId, Session, SessionId, Workspace, WorkspaceId,
};
use lock::{Lock, locked};
use marker::Marker;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use text::{Text, end_of};

/// sled's own folder.
const DB: &str = "db";
/// Has a folder for each session.
const SESSIONS: &str = "sessions";
const BLOCK: u8 = b'b';
/// The free room that sled is given to open in.
const OPENING_BYTES: usize = 2 << 20;
const CACHE_BYTES: u64 = 4 << 20;

#[derive(Debug, Clone, Copy)]
pub enum Key {
    Layout,
    Workspace(WorkspaceId),
    Session(SessionId),
    /// The part of a session that is read only once it is used.
    Notes(SessionId),
    Block(BlockRef),
    Schedule(ScheduleId),
    /// How many batches have been committed.
    Commits,
}

impl Key {
    /// A letter, then big-endian numbers, so that keys sort as their blocks do.
    fn bytes(self) -> Vec<u8> {
        let (kind, numbers) = match self {
            Self::Layout => (b'l', vec![]),
            Self::Commits => (b'c', vec![]),
            Self::Workspace(id) => (b'w', vec![id.0]),
            Self::Session(id) => (b's', vec![id.0]),
            Self::Notes(id) => (b'n', vec![id.0]),
            Self::Schedule(id) => (b't', vec![id.0]),
            Self::Block(at) => {
                (BLOCK, vec![at.session.0, at.parent.unwrap_or_default().0, at.id.0])
            }
        };
        std::iter::once(kind).chain(numbers.into_iter().flat_map(u32::to_be_bytes)).collect()
    }
}

/// One thread can read it while another commits.
pub struct Store {
    folder: PathBuf,
    /// Absent if reopening it failed.
    db: RwLock<Option<sled::Db>>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    commits: u64,
    /// sled recovers from a failed write only by being reopened.
    failed: bool,
    /// The backup may lack something that sled has.
    backup_lags: bool,
}

/// Writes that reach the store together or not at all.
#[derive(Default)]
pub struct Batch {
    records: Vec<backup::Record>,
    /// Files that nothing names once it is committed.
    unused: Vec<PathBuf>,
}

impl Batch {
    pub fn put(&mut self, key: Key, value: &impl Serialize) -> Result<()> {
        self.set(key.bytes(), Some(encode(value)?));
        Ok(())
    }

    pub fn append(&mut self, other: Self) {
        self.records.extend(other.records);
        self.unused.extend(other.unused);
    }

    /// With no value, the key is removed.
    fn set(&mut self, key: Vec<u8>, value: Option<Value>) {
        self.records.push((key, value));
    }
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        erasing::finish_rewrite(folder)?;
        let expected = recovery::examine(folder)?;
        let db = open(folder)?;
        let commits = commits_in(&db)?;
        if commits < expected {
            return Err(recovery::damaged(folder));
        }
        // The marker is a commit's last write, so a crash may have come before the backup's.
        let progress = Progress { commits, failed: false, backup_lags: commits > expected };
        Ok(Self::new(folder, db, progress))
    }

    fn new(folder: &Path, db: sled::Db, progress: Progress) -> Self {
        Self { folder: folder.to_owned(), db: Some(db).into(), progress: progress.into() }
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Result<Option<T>> {
        let value = self.db()?.get(key.bytes()).map_err(unreadable)?;
        value.map(|bytes| decode(&bytes)).transpose()
    }

    /// The values from one key to another, both included.
    pub fn range<T: DeserializeOwned>(
        &self,
        first: Key,
        last: Key,
    ) -> Result<impl DoubleEndedIterator<Item = Result<T>> + use<T>> {
        let values = self.db()?.range(first.bytes()..=last.bytes()).values();
        Ok(values.map(|bytes| decode(&bytes.map_err(unreadable)?)))
    }

    pub fn workspaces(&self) -> Result<Vec<Workspace>> {
        self.range(Key::Workspace(WorkspaceId::MIN), Key::Workspace(WorkspaceId::MAX))?.collect()
    }

    pub fn sessions(&self) -> Result<Vec<Session>> {
        self.range(Key::Session(SessionId::MIN), Key::Session(SessionId::MAX))?.collect()
    }

    pub fn schedules(&self) -> Result<Vec<Schedule>> {
        self.range(Key::Schedule(ScheduleId::MIN), Key::Schedule(ScheduleId::MAX))?.collect()
    }

    /// Like [`Batch::put`], and keeps what a later release added to the stored value.
    pub fn update<T: Serialize + DeserializeOwned>(
        &self,
        batch: &mut Batch,
        key: Key,
        value: &T,
    ) -> Result<()> {
        batch.set(key.bytes(), Some(unknown::kept::<T>(self.get(key)?, encode(value)?)));
        Ok(())
    }

    /// Returns once the batch is on disk. A value that the store has already is not written again.
    pub fn commit(&self, mut batch: Batch) -> Result<()> {
        self.recover()?;
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let commits = progress.commits + 1;
        batch.put(Key::Commits, &commits)?;
        let (db, mut writes, mut to_back_up) = (self.db()?, sled::Batch::default(), Vec::new());
        for (key, value) in batch.records {
            match value.as_ref().map(|value| value.to_string().into_bytes()) {
                Some(json) if db.get(&key).map_err(unreadable)?.is_some_and(|it| it == json) => {
                    continue;
                }
                Some(json) => writes.insert(&*key, json),
                None => writes.remove(&*key),
            }
            to_back_up.extend((key.first() != Some(&BLOCK)).then_some((key, value)));
        }
        let afresh = std::mem::replace(&mut progress.backup_lags, true);
        let written = db.apply_batch(writes).and_then(|()| db.flush());
        progress.failed = written.is_err();
        written.map_err(unwritable)?;
        progress.commits = commits;
        self.back_up(&to_back_up, afresh)?;
        progress.backup_lags = false;
        for error in batch.unused.iter().filter_map(|file| std::fs::remove_file(file).err()) {
            tracing::warn!(%error, "an unused file stays until its session is deleted");
        }
        Marker::write(&self.folder, commits)
    }

    /// Reopens sled if a write has failed, so that what is read next is what the disk has.
    pub fn recover(&self) -> Result<()> {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        if progress.failed {
            self.reopen()?;
            progress.failed = false;
        }
        Ok(())
    }

    /// Opening needs room too, and until there is some, the old handle can still read.
    fn reopen(&self) -> Result<()> {
        check_room(&self.folder).map_err(unwritable)?;
        let mut db = self.db.write().unwrap_or_else(PoisonError::into_inner);
        drop(close(&mut db, &self.folder)?);
        *db = Some(open_sled(&self.folder.join(DB)).map_err(unwritable)?);
        Ok(())
    }

    /// Holds what is too long for sled.
    pub fn session_folder(&self, session: SessionId) -> PathBuf {
        self.folder.join(SESSIONS).join(session.to_string())
    }

    fn db(&self) -> Result<sled::Db> {
        let db = self.db.read().unwrap_or_else(PoisonError::into_inner);
        db.clone().ok_or_else(|| unreadable("it is closed after a failed write"))
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        let db = self.db.get_mut().unwrap_or_else(PoisonError::into_inner);
        let progress = self.progress.get_mut().unwrap_or_else(PoisonError::into_inner);
        let sealed = close(db, &self.folder).and_then(|_lock| match progress.backup_lags {
            true => Ok(()),
            false => Marker::seal(&self.folder, progress.commits),
        });
        if let Err(error) = sealed {
            tracing::warn!(%error, "could not mark the store as closed");
        }
    }
}

/// Returns once sled has written its last.
fn close(db: &mut Option<sled::Db>, folder: &Path) -> Result<Lock> {
    *db = None;
    Lock::take_over(folder, DB)
}

fn open(folder: &Path) -> Result<sled::Db> {
    open_sled(&folder.join(DB)).map_err(|error| match error {
        // sled reports a held lock as a plain I/O error.
        sled::Error::Io(cause) if cause.to_string().contains("could not acquire lock") => {
            locked(folder)
        }
        sled::Error::Corruption { .. } => recovery::damaged(folder),
        error => unreadable(error),
    })
}

fn open_sled(path: &Path) -> sled::Result<sled::Db> {
    create_private(path)?;
    let db =
        sled::Config::new().path(path).cache_capacity(CACHE_BYTES).flush_every_ms(None).open()?;
    make_private(path)?;
    Ok(db)
}

fn check_room(folder: &Path) -> std::io::Result<()> {
    tempfile::tempfile_in(folder)?.write_all(&vec![0; OPENING_BYTES])
}

fn commits_in(db: &sled::Db) -> Result<u64> {
    db.get(Key::Commits.bytes()).map_err(unreadable)?.map_or(Ok(0), |count| decode(&count))
}

/// Every key but the blocks', with its value.
fn outline(db: &sled::Db) -> impl Iterator<Item = Result<(sled::IVec, sled::IVec)>> {
    db.range(..[BLOCK]).chain(db.range([BLOCK + 1]..)).map(|record| record.map_err(unreadable))
}

/// Leaves the old file or the new one, whatever happens.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        create_private(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_data()?;
        file.persist(path).map(drop).map_err(std::io::Error::from)
    };
    write().map_err(|error| unwritable_file(path, error))
}

pub fn remove_folder(folder: &Path) -> Result<()> {
    match std::fs::remove_dir_all(folder) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(Code::Store.because(
            format!("Could not remove {}: {error}. Delete it by hand.", folder.display()),
        )),
        _ => Ok(()),
    }
}

fn unwritable_file(path: &Path, cause: std::io::Error) -> Error {
    unwritable(format!("{cause}, in {}", path.parent().unwrap_or(path).display()))
}

fn encode(value: &impl Serialize) -> Result<Value> {
    serde_json::to_value(value).map_err(unwritable)
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(unreadable)
}

fn unreadable(cause: impl Display) -> Error {
    Code::Store.because(format!(
        "Lectern could not read its store: {cause}. Restart Lectern, or run `lectern doctor`."
    ))
}

fn unwritable(cause: impl Display) -> Error {
    Code::Store.because(format!(
        "Lectern cannot save: {cause}. Your work is kept in memory, and is saved once it can be. Check the free space and the permissions of its data folder."
    ))
}
