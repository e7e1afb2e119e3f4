//! Captures a root in two passes. The first only lists, so a root that is too large is refused
//! before anything is copied. The second reads the files whose stamps have changed.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::UndoObstacle::{Ignored, Unreadable};
use super::rules::Rules;
use super::tree::{Content, EMPTY, Entry, Hash, Stamp, Tree};
use super::{Result, Snapshots, at};

/// Deeper folders are not captured, which bounds every recursion over a tree.
const DEEPEST: usize = 100;

struct Scan<'a> {
    store: &'a Snapshots,
    extra: BTreeSet<PathBuf>,
    trusted: bool,
    files: AtomicU64,
    bytes: AtomicU64,
}

/// A folder that is about to be listed.
struct Folder {
    path: PathBuf,
    depth: usize,
    /// It is entered only for the tracked or patched files in it.
    ignored: bool,
    cached: Hash,
}

#[derive(Default)]
struct Listing {
    path: PathBuf,
    /// The entries that need no reading.
    known: Tree,
    unread: Vec<OsString>,
    folders: Vec<(OsString, Metadata, Listing)>,
    /// Set when nothing here or below has changed.
    unchanged: Option<Hash>,
}

/// Stores the tree of `root`. `cached` is its previous one, whose objects are checked unless `trusted`.
pub(super) fn scan(
    store: &Snapshots,
    root: &Path,
    extra: &BTreeSet<PathBuf>,
    cached: Hash,
    trusted: bool,
) -> Result<Hash> {
    let extra = extra.iter().map(|path| root.join(path)).collect();
    let scan = Scan { store, extra, trusted, files: 0.into(), bytes: 0.into() };
    let folder = Folder { path: root.into(), depth: 0, ignored: false, cached };
    // With threads of its own, one root's long first snapshot cannot hold up another's.
    let threads = rayon::ThreadPoolBuilder::new().stack_size(16 << 20).build();
    threads.map_err(io::Error::other).map_err(at(root))?.install(|| {
        let found = scan.read_folder(root)?.map_err(at(root))?;
        scan.save(scan.list(folder, found, &Rules::above(root))?)
    })
}

/// Names, each with what it is.
type Found = Vec<(OsString, Metadata)>;

impl Scan<'_> {
    /// The inner error is the folder's own, and does not end the scan.
    fn read_folder(&self, path: &Path) -> Result<io::Result<Found>> {
        let most = self.store.limits.root_files;
        let read = || {
            let mut found = Vec::new();
            for entry in fs::read_dir(path)? {
                if self.files.fetch_add(1, Relaxed) >= most {
                    break;
                }
                match entry.and_then(|entry| Ok((entry.file_name(), entry.metadata()?))) {
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    entry => found.push(entry?),
                }
            }
            Ok(found)
        };
        let found = read();
        self.store.limits.admit(self.files.load(Relaxed), 0)?;
        Ok(found)
    }

    fn list(&self, folder: Folder, found: Found, rules: &Rules) -> Result<Listing> {
        let limits = self.store.limits;
        let has = |wanted: &str| found.iter().any(|(name, _)| name == wanted);
        let rules = rules.enter(&folder.path, has(".git"), has(".gitignore"));
        // A cache that cannot be read is no cache.
        let cached = self.store.objects.tree(&folder.cached).unwrap_or_default();
        let (mut listing, mut folders, mut bytes) = (Listing::default(), Vec::new(), 0);
        for (name, metadata) in found {
            let path = folder.path.join(&name);
            let ignored = folder.ignored || rules.ignores(&path, metadata.is_dir());
            let private = name.eq_ignore_ascii_case(".git") || self.is_lecterns(&path);
            let earlier = cached.get(&name);
            if private || (ignored && !self.is_wanted(&path, &rules)) {
                listing.known.insert(name, Entry::skipped(Ignored, &metadata));
            } else if metadata.is_dir() {
                let cached = earlier.map_or(EMPTY, Entry::children);
                let inner = Folder { path, depth: folder.depth + 1, ignored, cached };
                folders.push((name, metadata, inner));
            } else {
                bytes += limits.cost(metadata.len());
                let stamp = Some(Stamp::of(&metadata));
                let kept = |blob| self.trusted || self.store.objects.has(&blob, metadata.len());
                match earlier.filter(|old| old.stamp == stamp && old.blob().is_some_and(kept)) {
                    Some(&entry) => drop(listing.known.insert(name, entry)),
                    None => listing.unread.push(name),
                }
            }
        }
        limits.admit(0, self.bytes.fetch_add(bytes, Relaxed) + bytes)?;

        let listed = folders.into_par_iter().map(|(name, metadata, inner)| {
            let found = self.read_folder(&inner.path)?.ok().filter(|_| inner.depth <= DEEPEST);
            Ok((name, metadata, found.map(|found| self.list(inner, found, &rules)).transpose()?))
        });
        for (name, metadata, inner) in listed.collect::<Result<Vec<_>>>()? {
            let entry = match inner {
                None => Entry::skipped(Unreadable, &metadata),
                Some(Listing { unchanged: Some(hash), .. }) => {
                    Entry::of(Content::Folder(hash), &metadata)
                }
                Some(inner) => {
                    listing.folders.push((name, metadata, inner));
                    continue;
                }
            };
            listing.known.insert(name, entry);
        }
        let same =
            listing.unread.is_empty() && listing.folders.is_empty() && listing.known == cached;
        listing.unchanged = (same && !cached.is_empty()).then_some(folder.cached);
        listing.path = folder.path;
        Ok(listing)
    }

    fn is_lecterns(&self, path: &Path) -> bool {
        path.as_os_str() == self.store.data_folder.as_os_str()
    }

    fn is_wanted(&self, path: &Path, rules: &Rules) -> bool {
        let mut extra = self.extra.range::<Path, _>((Bound::Included(path), Bound::Unbounded));
        extra.next().is_some_and(|extra| extra.starts_with(path))
            || rules.tracks(path, &self.store.git, &self.store.tracked)
    }

    fn save(&self, listing: Listing) -> Result<Hash> {
        let Listing { path, mut known, unread, folders, unchanged } = listing;
        if let Some(hash) = unchanged {
            return Ok(hash);
        }
        let files = unread.into_par_iter().map(|name| {
            // A folder that has just taken a file's place was not listed.
            let unlisted = |entry: Entry| match entry.content {
                Content::Folder(_) => {
                    Entry::new(Content::Skipped { why: Unreadable, is_folder: true }, entry.mode)
                }
                _ => entry,
            };
            Ok(self.store.read(&path.join(&name))?.map(|entry| (name, unlisted(entry))))
        });
        let folders = folders.into_par_iter().map(|(name, metadata, inner)| {
            Ok(Some((name, Entry::of(Content::Folder(self.save(inner)?), &metadata))))
        });
        known.extend(files.chain(folders).collect::<Result<Vec<_>>>()?.into_iter().flatten());
        self.store.objects.put_tree(&known)
    }
}
