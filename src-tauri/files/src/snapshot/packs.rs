//! Many small objects in one file, since making a file for each takes far longer than reading them.
//!
//! A pack holds its objects' bytes, then a [`Row`] for each, then the offset of the first row. It
//! is named after those rows, and never changes. Memory has a [`Slot`] for each object, and no more.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::prune::remove;
use super::tree::Hash;
use super::{Result, at, objects};

/// A pack ends once it is this large. Removing one object writes the rest of its pack again.
const PACK_BYTES: usize = 4 << 20;
const ROW_BYTES: usize = 40;

pub(super) struct Packs {
    pub folder: PathBuf,
    /// Locked by whatever adds or removes a pack, and before `index`.
    draft: Mutex<Draft>,
    index: RwLock<Index>,
}

impl Packs {
    pub fn open(folder: PathBuf) -> Result<Self> {
        Ok(Self { index: Index::load(&folder)?.into(), folder, draft: Mutex::default() })
    }

    /// The object can be found once [`Self::seal`] has succeeded.
    pub fn put(&self, hash: Hash, bytes: &[u8]) -> Result<()> {
        let mut draft = self.draft();
        if self.size(&hash).is_none() {
            draft.add(hash, bytes);
        }
        let is_full = draft.bytes.len() + draft.rows.len() * ROW_BYTES >= PACK_BYTES;
        if is_full { self.write(&mut draft, false) } else { Ok(()) }
    }

    /// Writes all that has been put so far.
    pub fn seal(&self) -> Result<()> {
        self.write(&mut self.draft(), false)
    }

    pub fn size(&self, hash: &Hash) -> Option<u64> {
        Some(self.index().find(hash).ok()??.row.size.into())
    }

    /// The pack that holds an object.
    pub fn path(&self, hash: &Hash) -> Result<Option<PathBuf>> {
        Ok(self.index().find(hash)?.map(|found| found.path.into()))
    }

    /// Nothing also if the object is damaged. It is then dropped, so that it can be stored again.
    pub fn get(&self, hash: &Hash) -> Result<Option<Vec<u8>>> {
        let index = self.index();
        let Some(Found { path, file, row }) = index.find(hash)? else { return Ok(None) };
        let (bytes, path) = (row.read(&file).map_err(at(path))?, path.to_owned());
        drop(index);
        if bytes.is_none() {
            let _alone = self.draft();
            // On a full disk this fails, and pruning must still get past the object.
            if let Err(error) = self.thin(&path, |other| other != hash) {
                tracing::warn!(%error, "could not drop a damaged object from its pack");
            }
        }
        Ok(bytes)
    }

    /// Every object, with the room that it takes.
    pub fn list(&self) -> Result<Vec<(Hash, u64)>> {
        let mut all = Vec::new();
        for path in self.index().paths.values() {
            let room = |row: &Row| u64::from(row.size) + ROW_BYTES as u64;
            all.extend(rows(path)?.iter().map(|row| (row.hash, room(row))));
        }
        Ok(all)
    }

    /// Erases every other object. The caller holds `writing` exclusively, so a draft is only what
    /// a failed snapshot has left.
    pub fn retain(&self, is_kept: impl Fn(&Hash) -> bool) -> Result<()> {
        let mut draft = self.draft();
        *draft = Draft::default();
        let (paths, mut mixed) = (self.index().paths.clone(), Vec::new());
        for path in paths.values() {
            let rows = rows(path)?;
            match rows.iter().filter(|row| is_kept(&row.hash)).count() {
                0 => self.remove(path)?,
                kept if kept < rows.len() => mixed.push(path),
                _ => {}
            }
        }
        // Last, since this needs room on a disk that may be full.
        mixed.into_iter().try_for_each(|path| self.thin(path, &is_kept))
    }

    /// Replaces a pack by one of the objects that are kept and undamaged. An undo may rely on them,
    /// so that one is flushed first.
    fn thin(&self, path: &Path, is_kept: impl Fn(&Hash) -> bool) -> Result<()> {
        let Some(file) = open(path)? else { return Ok(()) };
        let (rows, mut rest) = (rows(path)?, Draft::default());
        for row in rows.iter().filter(|row| is_kept(&row.hash)) {
            if let Some(bytes) = row.read(&file).map_err(at(path))? {
                rest.add(row.hash, &bytes);
            }
        }
        self.write(&mut rest, true)?;
        self.remove(path)
    }

    /// After a failure the draft stays, since another snapshot may have objects in it.
    fn write(&self, draft: &mut Draft, durably: bool) -> Result<()> {
        if draft.rows.is_empty() {
            return Ok(());
        }
        let table = draft.table();
        let path = self.folder.join(blake3::hash(&table).to_hex().as_str());
        objects::write(&path, &[&draft.bytes[..], &table].concat(), durably)?;
        let mut index = self.index_mut();
        index.add(path, &std::mem::take(draft).rows);
        index.sort();
        Ok(())
    }

    fn remove(&self, path: &Path) -> Result<()> {
        let Index { paths, slots } = &mut *self.index_mut();
        remove(path)?;
        for (pack, _) in paths.extract_if(.., |_, other| other == path) {
            slots.retain(|slot| slot.pack != pack);
        }
        Ok(())
    }

    fn draft(&self) -> MutexGuard<'_, Draft> {
        self.draft.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn index(&self) -> RwLockReadGuard<'_, Index> {
        self.index.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn index_mut(&self) -> RwLockWriteGuard<'_, Index> {
        self.index.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where an object lies in its pack.
struct Row {
    hash: Hash,
    start: u32,
    size: u32,
}

impl Row {
    fn decode(bytes: &[u8; ROW_BYTES]) -> Self {
        let number = |at: usize| u32::from_le_bytes(std::array::from_fn(|n| bytes[at + n]));
        Self { hash: std::array::from_fn(|n| bytes[n]), start: number(32), size: number(36) }
    }

    fn encode(&self) -> Vec<u8> {
        [&self.hash[..], &self.start.to_le_bytes(), &self.size.to_le_bytes()].concat()
    }

    fn end(&self) -> u32 {
        self.start.saturating_add(self.size)
    }

    /// Nothing if the bytes do not match the hash.
    fn read(&self, pack: &File) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = vec![0; PACK_BYTES.min(self.size as usize)];
        let is_whole = read_at(pack, &mut bytes, self.start.into())?;
        Ok((is_whole && blake3::hash(&bytes) == self.hash).then_some(bytes))
    }
}

/// A pack that is still in memory.
#[derive(Default)]
struct Draft {
    bytes: Vec<u8>,
    rows: Vec<Row>,
    hashes: HashSet<Hash>,
}

impl Draft {
    fn add(&mut self, hash: Hash, bytes: &[u8]) {
        if self.hashes.insert(hash) {
            self.rows.push(Row { hash, start: self.bytes.len() as u32, size: bytes.len() as u32 });
            self.bytes.extend_from_slice(bytes);
        }
    }

    /// What follows the objects' bytes.
    fn table(&self) -> Vec<u8> {
        let rows = self.rows.iter().flat_map(Row::encode);
        rows.chain((self.bytes.len() as u32).to_le_bytes()).collect()
    }
}

#[derive(Default)]
struct Index {
    paths: BTreeMap<u32, PathBuf>,
    /// In the order of their prefixes.
    slots: Vec<Slot>,
}

/// Leads to the row of an object whose hash begins with `prefix`.
struct Slot {
    prefix: u32,
    pack: u32,
    offset: u32,
}

struct Found<'a> {
    path: &'a Path,
    file: File,
    row: Row,
}

impl Index {
    /// Removes any pack that a crash or a power cut has left short, since nothing could erase a
    /// part of it.
    fn load(folder: &Path) -> Result<Self> {
        let mut index = Self::default();
        for entry in fs::read_dir(folder).map_err(at(folder))? {
            let path = entry.map_err(at(folder))?.path();
            match &rows(&path)?[..] {
                [] => remove(&path)?,
                rows => index.add(path, rows),
            }
        }
        index.sort();
        Ok(index)
    }

    fn add(&mut self, path: PathBuf, rows: &[Row]) {
        let pack = self.paths.keys().next_back().map_or(0, |last| last + 1);
        let table = rows.last().map_or(0, Row::end);
        let slot = |(row, offset): (&Row, _)| Slot { prefix: prefix(&row.hash), pack, offset };
        self.slots.extend(rows.iter().zip((table..=u32::MAX).step_by(ROW_BYTES)).map(slot));
        self.paths.insert(pack, path);
    }

    /// A stable sort makes use of the part that is in order already.
    fn sort(&mut self) {
        self.slots.sort_by_key(|slot| slot.prefix);
    }

    fn find(&self, hash: &Hash) -> Result<Option<Found<'_>>> {
        let wanted = prefix(hash);
        let slots = &self.slots[self.slots.partition_point(|slot| slot.prefix < wanted)..];
        for slot in slots.iter().take_while(|slot| slot.prefix == wanted) {
            let (path, mut row) = (&self.paths[&slot.pack], [0; ROW_BYTES]);
            let Some(file) = open(path)? else { continue };
            if read_at(&file, &mut row, slot.offset.into()).map_err(at(path))?
                && row.starts_with(hash)
            {
                return Ok(Some(Found { path, file, row: Row::decode(&row) }));
            }
        }
        Ok(None)
    }
}

fn prefix(hash: &Hash) -> u32 {
    u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])
}

/// A pack's rows, or none unless it is whole.
fn rows(path: &Path) -> Result<Vec<Row>> {
    let read = |file: File| {
        let (end, mut offset) = (file.metadata()?.len().saturating_sub(4), [0; 4]);
        read_at(&file, &mut offset, end)?;
        let offset = u32::from_le_bytes(offset);
        let mut table = vec![0; end.saturating_sub(offset.into()) as usize];
        read_at(&file, &mut table, offset.into())?;
        let (rows, rest) = table.as_chunks();
        let rows = Vec::from_iter(rows.iter().map(Row::decode));
        let is_whole = rest.is_empty() && rows.last().is_some_and(|last| last.end() == offset);
        Ok(if is_whole { rows } else { Vec::new() })
    };
    open(path)?.map_or(Ok(Vec::new()), read).map_err(at(path))
}

fn open(path: &Path) -> Result<Option<File>> {
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => file.map(Some).map_err(at(path)),
    }
}

/// False if the file ends too soon.
fn read_at(file: &File, into: &mut [u8], offset: u64) -> io::Result<bool> {
    match file.read_exact_at(into, offset) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}
