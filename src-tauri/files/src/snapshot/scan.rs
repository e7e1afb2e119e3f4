//! Captures a root in two passes. The first only lists, so a root that is too large is refused
//! before anything is copied. The second reads the files whose stamps have changed.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::UndoObstacle::{Denied, Ignored, Unreadable};
use super::objects::Layout;
use super::prune::BLOCK;
use super::repository::Repository;
use super::rules::Rules;
use super::tree::{Content, EMPTY, Entry, Hash, Stamp, Tree};
use super::{Result, Snapshots, at};

/// Deeper folders are not captured, which bounds every recursion over a tree.
const DEEPEST: usize = 100;

struct Scan<'a> {
    store: &'a Snapshots,
    root: &'a Path,
    extra: BTreeSet<PathBuf>,
    trusted: bool,
    files: AtomicU64,
    bytes: AtomicU64,
    /// The folders that have a repository.
    repositories: Mutex<Vec<PathBuf>>,
    /// The size of each ignored file that is small enough to keep.
    ignored_sizes: Mutex<Vec<u64>>,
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
    /// Small ignored files that have no copy yet.
    ignored: Vec<(OsString, Metadata)>,
    folders: Vec<(OsString, Metadata, Listing)>,
    /// Set when nothing here or below has changed.
    unchanged: Option<Hash>,
}

impl Listing {
    fn count_unread(&self) -> usize {
        let below: usize = self.folders.iter().map(|(_, _, inner)| inner.count_unread()).sum();
        self.unread.len() + self.ignored.len() + below
    }
}

/// Stores the tree of `root`, and reads its repositories. `cached` is its previous tree, whose
/// objects are checked unless `trusted`.
pub(super) fn scan(
    store: &Snapshots,
    root: &Path,
    extra: &BTreeSet<PathBuf>,
    cached: Hash,
    trusted: bool,
) -> Result<(Hash, Vec<Repository>)> {
    let rules = Rules::above(root);
    let around = rules.is_in_repository() && !root.join(".git").exists();
    let extra = extra.iter().map(|path| root.join(path)).collect();
    let scan = Scan {
        store,
        root,
        extra,
        trusted,
        files: 0.into(),
        bytes: 0.into(),
        repositories: Vec::from_iter(around.then(|| root.into())).into(),
        ignored_sizes: Mutex::default(),
    };
    let folder = Folder { path: root.into(), depth: 0, ignored: false, cached };
    // With threads of its own, one root's long first snapshot cannot hold up another's.
    let threads = rayon::ThreadPoolBuilder::new().stack_size(16 << 20).build();
    threads.map_err(io::Error::other).map_err(at(root))?.install(|| {
        let found = scan.read_folder(root)?.map_err(at(root))?;
        let listing = scan.list(folder, found, &rules)?;
        let mut folders = take(&scan.repositories);
        folders.sort();
        let read = |folder: &PathBuf| store.repository(root, folder.strip_prefix(root).ok()?);
        let unread = listing.count_unread();
        let save = |layout| scan.save(listing, scan.ignored_size_limit(), layout);
        let (tree, repositories) = rayon::join(
            || store.objects.batch(unread, save),
            || folders.par_iter().filter_map(read).collect(),
        );
        Ok((tree?, repositories))
    })
}

fn push<T>(list: &Mutex<Vec<T>>, item: T) {
    list.lock().unwrap_or_else(PoisonError::into_inner).push(item);
}

fn take<T>(list: &Mutex<Vec<T>>) -> Vec<T> {
    std::mem::take(&mut list.lock().unwrap_or_else(PoisonError::into_inner))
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
        if has(".git") {
            push(&self.repositories, folder.path.clone());
        }
        // A cache that cannot be read is no cache.
        let cached = self.store.objects.tree(&folder.cached).unwrap_or_default();
        let (mut listing, mut folders, mut bytes) = (Listing::default(), Vec::new(), 0);
        for (name, metadata) in found {
            let path = folder.path.join(&name);
            let ignored = folder.ignored || rules.ignores(&path, metadata.is_dir());
            let private = name.eq_ignore_ascii_case(".git") || self.is_lecterns(&path);
            let earlier = cached.get(&name);
            let is_current = |old: &&Entry, object: Option<Hash>| {
                let is_stored = |it| self.trusted || self.store.objects.has(&it, metadata.len());
                old.stamp == Some(Stamp::of(&metadata)) && object.is_some_and(is_stored)
            };
            if private || (ignored && !self.is_wanted(&path, &rules)) {
                let is_small = metadata.is_file() && metadata.len() <= limits.ignored_file_bytes;
                if private || folder.ignored || !is_small {
                    listing.known.insert(name, Entry::skipped(Ignored, &metadata));
                    continue;
                }
                push(&self.ignored_sizes, metadata.len());
                match earlier.filter(|old| is_current(old, old.copy())) {
                    Some(&entry) => drop(listing.known.insert(name, entry)),
                    None => listing.ignored.push((name, metadata)),
                }
            } else if metadata.is_dir() && self.store.is_denied(self.root, &path) {
                listing.known.insert(name, Entry::skipped(Denied, &metadata));
            } else if metadata.is_dir() {
                let cached = earlier.map_or(EMPTY, Entry::children);
                let inner = Folder { path, depth: folder.depth + 1, ignored, cached };
                folders.push((name, metadata, inner));
            } else {
                bytes += limits.cost(metadata.len());
                match earlier.filter(|old| is_current(old, old.blob())) {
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
        let same = listing.unread.is_empty()
            && listing.ignored.is_empty()
            && listing.folders.is_empty()
            && listing.known == cached;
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

    /// The size from which ignored files no longer fit, when the smallest are kept first.
    fn ignored_size_limit(&self) -> u64 {
        let (mut sizes, mut spent) = (take(&self.ignored_sizes), 0);
        sizes.sort_unstable();
        let overflows = |size: &u64| {
            spent += size.next_multiple_of(BLOCK);
            spent > self.store.limits.ignored_bytes
        };
        sizes.into_iter().find(overflows).unwrap_or(u64::MAX)
    }

    fn keep_ignored(
        &self,
        path: &Path,
        metadata: &Metadata,
        size_limit: u64,
        layout: Layout,
    ) -> Result<Entry> {
        let fits = metadata.len() < size_limit;
        let read = if fits { self.store.read(self.root, path, layout)? } else { None };
        Ok(match read {
            Some(file @ Entry { content: Content::File(copy), .. }) => {
                Entry { content: Content::Ignored(copy), ..file }
            }
            _ => Entry::skipped(Ignored, metadata),
        })
    }

    fn save(&self, listing: Listing, ignored_size_limit: u64, layout: Layout) -> Result<Hash> {
        let Listing { path, mut known, unread, ignored, folders, unchanged } = listing;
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
            let read = self.store.read(self.root, &path.join(&name), layout)?;
            Ok(read.map(|entry| (name, unlisted(entry))))
        });
        let ignored = ignored.into_par_iter().map(|(name, metadata)| {
            let entry =
                self.keep_ignored(&path.join(&name), &metadata, ignored_size_limit, layout)?;
            Ok(Some((name, entry)))
        });
        let folders = folders.into_par_iter().map(|(name, metadata, inner)| {
            let tree = self.save(inner, ignored_size_limit, layout)?;
            Ok(Some((name, Entry::of(Content::Folder(tree), &metadata))))
        });
        let entries = files.chain(ignored).chain(folders).collect::<Result<Vec<_>>>()?;
        known.extend(entries.into_iter().flatten());
        self.store.objects.put_tree(&known, layout)
    }
}
