//! The only module that touches sled. Values are small JSON; long text goes to files beside it.

mod backup;
mod blocks;
mod lock;
mod marker;
mod recovery;
mod text;

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

pub use blocks::{Salvaged, Unread};
use lectern_config::{create_private, make_private};
use lectern_model::{BlockRef, Code, Error, Result, Session, SessionId, Workspace, WorkspaceId};
use lock::{Lock, locked};
use marker::Marker;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use text::Text;

/// sled's own folder.
const DB: &str = "db";
const DIFF_FILE: &str = "latest.diff";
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
            Self::Block(at) => {
                (BLOCK, vec![at.session.0, at.parent.unwrap_or_default().0, at.id.0])
            }
        };
        std::iter::once(kind).chain(numbers.into_iter().flat_map(u32::to_be_bytes)).collect()
    }
}

pub struct Store {
    folder: PathBuf,
    /// Absent if reopening it failed.
    db: Option<sled::Db>,
    /// sled recovers from a failed write only by being reopened.
    failed: bool,
    commits: u64,
}

/// Writes that reach the store together or not at all.
#[derive(Default)]
pub struct Batch {
    writes: sled::Batch,
    to_back_up: Vec<backup::Record>,
}

impl Batch {
    pub fn put(&mut self, key: Key, value: &impl Serialize) -> Result<()> {
        self.set(key.bytes(), Some(serde_json::to_value(value).map_err(unwritable)?));
        Ok(())
    }

    /// With no value, the key is removed.
    fn set(&mut self, key: Vec<u8>, value: Option<serde_json::Value>) {
        match &value {
            Some(value) => self.writes.insert(&*key, &*value.to_string()),
            None => self.writes.remove(&*key),
        }
        if key.first() != Some(&BLOCK) {
            self.to_back_up.push((key, value));
        }
    }
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        let expected = recovery::examine(folder)?;
        let db = open(folder)?;
        match commits_in(&db)? {
            commits if commits < expected => Err(recovery::damaged(folder)),
            commits => Ok(Self { folder: folder.to_owned(), db: Some(db), failed: false, commits }),
        }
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

    /// Returns once the batch is on disk.
    pub fn commit(&mut self, mut batch: Batch) -> Result<()> {
        let commits = self.commits + 1;
        batch.put(Key::Commits, &commits)?;
        if self.failed {
            self.reopen()?;
        }
        let db = self.db()?;
        let written = db.apply_batch(batch.writes).and_then(|()| db.flush());
        self.failed = written.is_err();
        written.map_err(unwritable)?;
        self.commits = commits;
        Marker::write(&self.folder, commits, false)?;
        self.back_up(&batch.to_back_up)
    }

    /// Opening needs room too, and until there is some, the old handle can still read.
    fn reopen(&mut self) -> Result<()> {
        check_room(&self.folder).map_err(unwritable)?;
        drop(self.close()?);
        self.db = Some(open_sled(&self.folder.join(DB)).map_err(unwritable)?);
        Ok(())
    }

    /// Returns once sled has written its last.
    fn close(&mut self) -> Result<Lock> {
        self.db = None;
        Lock::take_over(&self.folder)
    }

    /// Holds what is too long for sled.
    pub fn session_folder(&self, session: SessionId) -> PathBuf {
        self.folder.join("sessions").join(session.to_string())
    }

    /// Keeps the diff that Codex last reported.
    pub fn put_diff(&self, session: SessionId, diff: &str) -> Result<()> {
        replace_file(&self.session_folder(session).join(DIFF_FILE), diff.as_bytes())
    }

    pub fn diff(&self, session: SessionId) -> Result<Option<String>> {
        match std::fs::read_to_string(self.session_folder(session).join(DIFF_FILE)) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(unreadable),
        }
    }

    fn db(&self) -> Result<&sled::Db> {
        self.db.as_ref().ok_or_else(|| unreadable("it is closed after a failed write"))
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        let sealed = self.close().and_then(|_lock| match self.failed {
            true => Ok(()),
            false => Marker::write(&self.folder, self.commits, true),
        });
        if let Err(error) = sealed {
            tracing::warn!(%error, "could not mark the store as closed");
        }
    }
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
    write().map_err(unwritable)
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
