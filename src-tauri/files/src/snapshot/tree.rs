//! One folder of a snapshot. Its entries carry their stamps, so it is also the next one's cache.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::objects::{Layout, Objects};
use super::{Result, UndoObstacle};

pub(super) type Hash = [u8; 32];
pub(super) type Tree = BTreeMap<OsString, Entry>;
/// What is to be at each path, if anything.
pub(super) type Edits = BTreeMap<PathBuf, Option<Entry>>;

/// Stands for the tree with no entries, which is not stored.
pub(super) const EMPTY: Hash = [0; 32];
pub(super) const SECOND: i64 = 1_000_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub content: Content,
    /// All the permission bits.
    pub mode: u32,
    /// `None` for a folder, and for a file that was not seen on disk.
    pub stamp: Option<Stamp>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Content {
    File(Hash),
    Link(Hash),
    Folder(Hash),
    /// It exists, or may, but what it holds is unknown.
    Skipped {
        why: UndoObstacle,
        is_folder: bool,
    },
    /// An ignored file, which is kept to be given back and is never shown.
    Ignored(Hash),
}

/// What the system says of a file without its being read. Times are in nanoseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stamp {
    pub inode: u64,
    pub size: u64,
    pub modified: i64,
    pub changed: i64,
    pub born: Option<i64>,
    /// It was read so soon after a write that another write might leave the same times.
    pub racy: bool,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let time = |seconds: i64, rest| seconds.saturating_mul(SECOND).saturating_add(rest);
        Self {
            inode: metadata.ino(),
            size: metadata.len(),
            modified: time(metadata.mtime(), metadata.mtime_nsec()),
            changed: time(metadata.ctime(), metadata.ctime_nsec()),
            born: metadata.created().ok().map(nanoseconds),
            racy: false,
        }
    }

    /// For a file that is about to be read.
    pub fn before_reading(metadata: &Metadata) -> Self {
        let stamp = Self::of(metadata);
        // Some file systems count in steps of up to two seconds.
        let tick = if stamp.changed % SECOND == 0 { 2 * SECOND } else { SECOND / 20 };
        Self { racy: stamp.changed > nanoseconds(SystemTime::now()) - tick, ..stamp }
    }

    /// What stays the same while a file is not written to, even if it moves.
    pub fn identity(&self) -> (u64, u64, i64) {
        (self.inode, self.size, self.modified)
    }
}

impl Entry {
    pub const fn new(content: Content, mode: u32) -> Self {
        Self { content, mode, stamp: None }
    }

    pub fn of(content: Content, metadata: &Metadata) -> Self {
        let mode = if metadata.is_symlink() { 0o777 } else { metadata.mode() & 0o7777 };
        Self { content, mode, stamp: (!metadata.is_dir()).then(|| Stamp::of(metadata)) }
    }

    pub fn skipped(why: UndoObstacle, metadata: &Metadata) -> Self {
        Self::of(Content::Skipped { why, is_folder: metadata.is_dir() }, metadata)
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder(_) | Content::Skipped { is_folder: true, .. })
    }

    pub fn obstacle(&self) -> Option<UndoObstacle> {
        match self.content {
            Content::Skipped { why, .. } => Some(why),
            Content::Ignored(_) => Some(UndoObstacle::Ignored),
            _ => None,
        }
    }

    /// The object that holds an ignored file's bytes.
    pub fn copy(&self) -> Option<Hash> {
        if let Content::Ignored(hash) = self.content { Some(hash) } else { None }
    }

    /// The object that holds a file's bytes, or a link's target.
    pub fn blob(&self) -> Option<Hash> {
        if let Content::File(hash) | Content::Link(hash) = self.content { Some(hash) } else { None }
    }

    pub fn children(&self) -> Hash {
        if let Content::Folder(hash) = self.content { hash } else { EMPTY }
    }

    /// Only what undo restores at this very path: no stamp, and no children.
    pub fn bare(self) -> Self {
        match self.content {
            Content::Folder(_) => Self::new(Content::Folder(EMPTY), self.mode),
            Content::Ignored(copy) => Self::new(Content::File(copy), self.mode),
            content => Self::new(content, self.mode),
        }
    }

    /// What is known of something inside this entry, when its tree does not list it.
    pub fn unlisted(&self, is_folder: bool) -> Option<Self> {
        let why = self.obstacle().filter(|_| self.is_folder())?;
        Some(Self::new(Content::Skipped { why, is_folder }, 0o600))
    }
}

impl Objects {
    /// `None` only if nothing was there.
    pub fn entry(&self, tree: Hash, path: &Path) -> Result<Option<Entry>> {
        let mut entry = Entry::new(Content::Folder(tree), 0);
        for name in path {
            match self.tree(&entry.children())?.get(name) {
                Some(child) => entry = *child,
                None => return Ok(entry.unlisted(false)),
            }
        }
        Ok(Some(entry))
    }

    /// `tree` with the entries at these paths replaced or removed.
    pub fn edit(&self, tree: Hash, edits: &Edits) -> Result<Hash> {
        let edits = Vec::from_iter(edits.iter().map(|(path, &entry)| (path.as_path(), entry)));
        self.batch(edits.len(), |layout| self.edit_as(tree, &edits, layout))
    }

    /// `edits` are in the order of their paths.
    fn edit_as(
        &self,
        tree: Hash,
        edits: &[(&Path, Option<Entry>)],
        layout: Layout,
    ) -> Result<Hash> {
        let by_name = Vec::from_iter(edits.iter().filter_map(|&(path, entry)| {
            let mut names = path.iter();
            Some((names.next()?, (names.as_path(), entry)))
        }));
        let mut tree = self.tree(&tree)?;
        for edits in by_name.chunk_by(|(name, _), (next, _)| name == next) {
            let (name, (rest, first)) = edits[0];
            let existing = tree.remove(name).unwrap_or(Entry::new(Content::Folder(EMPTY), 0o700));
            let (own, below) = match rest.as_os_str().is_empty() {
                true => (first, &edits[1..]),
                false => (Some(existing), edits),
            };
            let Some(mut entry) = own else { continue };
            if entry.is_folder() && !below.is_empty() {
                let below = Vec::from_iter(below.iter().map(|&(_, edit)| edit));
                entry.content = Content::Folder(self.edit_as(entry.children(), &below, layout)?);
            }
            tree.insert(name.into(), entry);
        }
        self.put_tree(&tree, layout)
    }

    /// The objects that `tree` needs and that are not yet in `seen`, to which they are added.
    pub fn reachable(&self, tree: Hash, seen: &mut HashSet<Hash>) -> Result<HashSet<Hash>> {
        let (mut found, mut pending) = (HashSet::new(), vec![tree]);
        while let Some(tree) = pending.pop() {
            if tree != EMPTY && !seen.contains(&tree) && found.insert(tree) {
                for entry in self.tree(&tree)?.values() {
                    found.extend(entry.blob().or(entry.copy()).filter(|blob| !seen.contains(blob)));
                    pending.push(entry.children());
                }
            }
        }
        seen.extend(&found);
        Ok(found)
    }
}

pub(super) fn nanoseconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as i64)
}

pub(super) fn label(path: &Path) -> String {
    crate::label::label(path).into_owned()
}
