//! The only module that touches sled. Values are small JSON; long text goes to files beside it.
//!
//! `docs/storage.md` describes the format.

mod blocks;
mod marker;

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

pub use blocks::{Text, Unread};
use marker::Marker;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Code, Error, Result};
use crate::session::SessionId;
use crate::transcript::BlockRef;
use crate::workspace::WorkspaceId;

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
            Self::Workspace(id) => (b'w', vec![id]),
            Self::Session(id) => (b's', vec![id]),
            Self::Notes(id) => (b'n', vec![id]),
            Self::Block(at) => (b'b', vec![at.session, at.parent.unwrap_or(0), at.id]),
        };
        std::iter::once(kind).chain(numbers.into_iter().flat_map(u32::to_be_bytes)).collect()
    }
}

pub struct Store {
    folder: PathBuf,
    /// Absent after a failed write, from which sled recovers only by being reopened.
    db: Option<sled::Db>,
    commits: u64,
}

/// Writes that reach the store together or not at all.
#[derive(Default)]
pub struct Batch(sled::Batch);

impl Batch {
    pub fn put(&mut self, key: Key, value: &impl Serialize) -> Result<()> {
        self.0.insert(key.bytes(), serde_json::to_vec(value).map_err(unwritable)?);
        Ok(())
    }
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        // Opening sled writes to it, so the marker is read first.
        let expected = Marker::read(folder)?.commits;
        let mut store =
            Self { folder: folder.to_owned(), db: Some(open_sled(folder)?), commits: 0 };
        store.commits = store.get(Key::Commits)?.unwrap_or(0);
        if store.commits < expected {
            return Err(Code::Store.because(format!(
                "The store in {} has lost its latest changes. Restore the folder from a backup, \
                 or move it aside to start afresh.",
                folder.display()
            )));
        }
        Ok(store)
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

    /// Returns once the batch is on disk.
    pub fn commit(&mut self, mut batch: Batch) -> Result<()> {
        let commits = self.commits + 1;
        batch.put(Key::Commits, &commits)?;
        let db = self.db.take().map_or_else(|| open_sled(&self.folder), Ok)?;
        if let Err(error) = db.apply_batch(batch.0).and_then(|()| db.flush()) {
            drop(db);
            self.db = open_sled(&self.folder).inspect_err(|error| tracing::warn!(%error)).ok();
            return Err(unwritable(error));
        }
        (self.db, self.commits) = (Some(db), commits);
        Marker::new(commits).write(&self.folder)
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

const DIFF_FILE: &str = "latest.diff";

fn open_sled(folder: &Path) -> Result<sled::Db> {
    let config = sled::Config::new().path(folder.join("db"));
    let opened = config.cache_capacity(CACHE_BYTES).flush_every_ms(None).open();
    opened.map_err(|error| match error {
        // sled reports a held lock as a plain I/O error.
        sled::Error::Io(cause) if cause.to_string().contains("could not acquire lock") => {
            let folder = folder.display();
            Code::StoreLocked.because(format!("Another program is using {folder}. Close it first."))
        }
        error => unreadable(error),
    })
}

/// Leaves the old file or the new one, whatever happens.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        crate::home::create_private(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_data()?;
        file.persist(path).map(drop).map_err(std::io::Error::from)
    };
    write().map_err(unwritable)
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(unreadable)
}

fn unreadable(cause: impl Display) -> Error {
    Code::Store.because(format!("Lectern could not read its store: {cause}."))
}

fn unwritable(cause: impl Display) -> Error {
    Code::Store.because(format!(
        "Lectern cannot save: {cause}. Your work is kept in memory, and is saved once it can be."
    ))
}
