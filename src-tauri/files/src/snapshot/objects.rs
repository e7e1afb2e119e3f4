//! The store's files: `objects` by hash, `packs` of more, `records` of snapshots by id, and notes
//! on each root.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs::{self, DirBuilder, File};
use std::io::{ErrorKind, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::packs::Packs;
use super::repository::Repository;
use super::tree::{EMPTY, Hash, Tree, nanoseconds};
use super::{Result, SnapshotError, at, flush};

/// The objects of fewer files than this stay loose, where each can be removed by itself,
const FEWEST_PACKED: usize = 1000;
/// and so does a larger object than this.
const LARGEST_PACKED: usize = 64 << 10;

/// Names a snapshot. Later ones sort later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SnapshotId(pub(super) u64);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Snapshot {
    #[serde(with = "path_bytes")]
    pub root: PathBuf,
    pub tree: Hash,
    /// When it began, by the clock that stamps files.
    pub started: i64,
    /// Files that Codex has patched, which are captured even if ignored.
    pub extra: BTreeSet<PathBuf>,
    /// Stored after the rest, since a record may end without it.
    #[serde(skip)]
    pub git: GitState,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct GitState {
    pub repositories: Vec<Repository>,
    /// The files on which the checkouts of the turn that starts here could not be played.
    pub tangled: Vec<OsString>,
}

/// How new objects are written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// Each in a file of its own, at once.
    Loose,
    /// The small ones together, by the end of [`Objects::batch`].
    Packed,
}

pub(super) struct Objects {
    /// Named after the format's version, so that another version's files are never misread.
    pub folder: PathBuf,
    pub packs: Packs,
    last_id: AtomicU64,
}

impl Objects {
    pub fn open(folder: &Path) -> Result<Self> {
        let folder = folder.join("1");
        let others = ["packs", "records", "latest", "undone"].map(|name| folder.join(name));
        for path in shelves(&folder).chain(others) {
            DirBuilder::new().recursive(true).mode(0o700).create(&path).map_err(at(&path))?;
        }
        Ok(Self { packs: Packs::open(folder.join("packs"))?, folder, last_id: AtomicU64::new(0) })
    }

    /// The folders that loose objects are spread over.
    pub fn shelves(&self) -> impl Iterator<Item = PathBuf> {
        shelves(&self.folder)
    }

    /// Where an object is if it is loose.
    pub fn path(&self, hash: &Hash) -> PathBuf {
        let name = blake3::Hash::from(*hash).to_hex();
        self.folder.join(format!("objects/{}/{name}", &name[..2]))
    }

    /// Runs `work`, which stores the objects of this many `files` and reads none of them back.
    pub fn batch<T>(&self, files: usize, work: impl FnOnce(Layout) -> Result<T>) -> Result<T> {
        if files < FEWEST_PACKED {
            return work(Layout::Loose);
        }
        let done = work(Layout::Packed)?;
        self.packs.seal().map(|()| done)
    }

    pub fn put(&self, bytes: &[u8]) -> Result<Hash> {
        self.put_as(bytes, Layout::Loose)
    }

    pub fn put_as(&self, bytes: &[u8], layout: Layout) -> Result<Hash> {
        let hash = blake3::hash(bytes).into();
        if layout == Layout::Packed && bytes.len() <= LARGEST_PACKED {
            // It may be loose as well. Looking for each would take longer than storing it.
            self.packs.put(hash, bytes)?;
        } else if !self.has(&hash, bytes.len() as u64) {
            write(&self.path(&hash), bytes, false)?;
        }
        Ok(hash)
    }

    /// Objects are not flushed as they are written, so a power cut can lose one or leave it short.
    pub fn has(&self, hash: &Hash, size: u64) -> bool {
        self.size(hash) == Some(size)
    }

    pub fn size(&self, hash: &Hash) -> Option<u64> {
        self.packs.size(hash).or_else(|| Some(self.path(hash).metadata().ok()?.len()))
    }

    /// Checks the bytes against their hash, so that damage never reaches a user's file.
    pub fn get(&self, hash: &Hash) -> Result<Vec<u8>> {
        if let Some(bytes) = self.packs.get(hash)? {
            return Ok(bytes);
        }
        let path = self.path(hash);
        let bytes = read(&path)?;
        if blake3::hash(&bytes) != *hash {
            fs::remove_file(&path).map_err(at(&path))?;
            return Err(SnapshotError::Gone);
        }
        Ok(bytes)
    }

    pub fn put_tree(&self, tree: &Tree, layout: Layout) -> Result<Hash> {
        if tree.is_empty() { Ok(EMPTY) } else { self.put_as(&encode(tree), layout) }
    }

    pub fn tree(&self, hash: &Hash) -> Result<Tree> {
        if *hash == EMPTY { Ok(Tree::new()) } else { decode(&self.get(hash)?) }
    }

    pub fn add(&self, snapshot: &Snapshot) -> Result<SnapshotId> {
        self.last_id.fetch_max(nanoseconds(SystemTime::now()) as u64, Relaxed);
        let id = SnapshotId(self.last_id.fetch_add(1, Relaxed));
        self.replace(id, snapshot).map(|()| id)
    }

    pub fn replace(&self, id: SnapshotId, snapshot: &Snapshot) -> Result<()> {
        write(&self.record(id), &encode(&(snapshot, &snapshot.git)), false)
    }

    /// Every snapshot's, oldest first.
    pub fn ids(&self) -> Result<Vec<SnapshotId>> {
        let records = self.folder.join("records");
        let names =
            fs::read_dir(&records).map_err(at(&records))?.flatten().map(|it| it.file_name());
        let mut ids: Vec<_> =
            names.filter_map(|it| it.to_str()?.parse().ok().map(SnapshotId)).collect();
        ids.sort();
        Ok(ids)
    }

    pub fn snapshot(&self, id: SnapshotId) -> Result<Snapshot> {
        let record = read(&self.record(id))?;
        decode(&record).map(|(rest, git)| Snapshot { git, ..rest }).or_else(|_| decode(&record))
    }

    pub fn record(&self, id: SnapshotId) -> PathBuf {
        self.folder.join("records").join(id.0.to_string())
    }

    /// The last snapshot of the whole of `root`. Without it, the next one only takes longer.
    pub fn latest(&self, root: &Path) -> Option<Snapshot> {
        self.snapshot(load(&self.note("latest", root)).ok()?).ok()
    }

    pub fn set_latest(&self, root: &Path, id: SnapshotId) -> Result<()> {
        write(&self.note("latest", root), &encode(&id), false)
    }

    pub fn note(&self, kind: &str, root: &Path) -> PathBuf {
        self.folder.join(kind).join(blake3::hash(root.as_os_str().as_bytes()).to_hex().as_str())
    }

    /// The time that a new file would be stamped with, which lags the system's clock.
    pub fn clock(&self) -> Result<i64> {
        let now = tempfile::tempfile_in(&self.folder).and_then(|file| file.metadata()?.modified());
        now.map(nanoseconds).map_err(at(&self.folder))
    }

    /// Checks that a snapshot is whole, and makes it survive a power cut.
    pub fn secure(&self, id: SnapshotId) -> Result<()> {
        let hashes = self.reachable(self.snapshot(id)?.tree, &mut Default::default())?;
        let check = |hash| {
            self.get(hash)?;
            Ok(self.packs.path(hash)?.unwrap_or_else(|| self.path(hash)))
        };
        let mut paths = hashes.par_iter().map(check).collect::<Result<HashSet<_>>>()?;
        if flush::is_bulk(paths.len()) {
            return flush::file_systems([self.folder.as_path()]).map_err(at(&self.folder));
        }
        paths.insert(self.record(id));
        let folders: BTreeSet<_> = paths.iter().filter_map(|path| path.parent()).collect();
        paths.iter().map(PathBuf::as_path).chain(folders).try_for_each(sync)
    }
}

fn shelves(folder: &Path) -> impl Iterator<Item = PathBuf> {
    (0..=u8::MAX).map(|byte| folder.join(format!("objects/{byte:02x}")))
}

/// Replaces a file whole or not at all. Only its owner can read it.
pub(super) fn write(path: &Path, bytes: &[u8], durably: bool) -> Result<()> {
    let folder = path.parent().expect("the store's files are in its folders");
    let mut draft = NamedTempFile::new_in(folder).map_err(at(folder))?;
    draft.write_all(bytes).map_err(at(path))?;
    if durably {
        sync(draft.path())?;
    }
    draft.persist(path).map_err(|failure| at(path)(failure.error))?;
    if durably { sync(folder) } else { Ok(()) }
}

pub(super) fn load<T: DeserializeOwned>(path: &Path) -> Result<T> {
    decode(&read(path)?)
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serialize(value).expect("the store's types can all be encoded")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    bincode::deserialize(bytes).map_err(|_| SnapshotError::Gone)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => SnapshotError::Gone,
        _ => at(path)(error),
    })
}

fn sync(path: &Path) -> Result<()> {
    File::open(path).and_then(|file| file.sync_all()).map_err(at(path))
}

/// Serde refuses a path that is not UTF-8.
mod path_bytes {
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
        path.as_os_str().serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<PathBuf, D::Error> {
        OsString::deserialize(from).map(PathBuf::from)
    }
}
