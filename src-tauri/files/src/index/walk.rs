//! Reads folders, leaving out what is ignored.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use ignore::{DirEntry, ParallelVisitor, ParallelVisitorBuilder, WalkBuilder, WalkState};

use super::catalog::{Entry, Listings};
use super::{lock, split};
use crate::label::label;
use crate::root::Root;

/// Lists the root and each folder that `enter` accepts, stopping after `limit` entries.
///
/// Even a small update starts from the root, so that it meets the same ignore files as a full walk.
pub(super) fn walk(root: &Root, limit: usize, enter: &(dyn Fn(&str) -> bool + Sync)) -> Listings {
    // In a repository git's own rules hold. Elsewhere only the ignore files under the root count.
    let in_repository = root.path().ancestors().any(is_repository);
    let walk = Walk { root, limit, enter, count: AtomicUsize::new(0), listings: Mutex::default() };
    WalkBuilder::new(root.path())
        .hidden(false)
        .require_git(in_repository)
        .parents(in_repository)
        .current_dir(root.path())
        .filter_entry(|entry| entry.file_name() != ".git")
        .build_parallel()
        .visit(&mut &walk);
    let mut listings = std::mem::take(&mut *lock(&walk.listings));
    listings.entry("".into()).or_default();
    listings
}

/// An empty `.git` folder is not one. A worktree has a file of that name.
fn is_repository(folder: &Path) -> bool {
    folder.join(".git/HEAD").exists() || folder.join(".git").is_file()
}

struct Walk<'a> {
    root: &'a Root,
    limit: usize,
    enter: &'a (dyn Fn(&str) -> bool + Sync),
    count: AtomicUsize,
    listings: Mutex<Listings>,
}

/// One thread's share of a walk.
struct Visitor<'a> {
    walk: &'a Walk<'a>,
    listings: Listings,
}

impl<'a> ParallelVisitorBuilder<'a> for &'a Walk<'a> {
    fn build(&mut self) -> Box<dyn ParallelVisitor + 'a> {
        Box::new(Visitor { walk: self, listings: Listings::new() })
    }
}

impl ParallelVisitor for Visitor<'_> {
    fn visit(&mut self, entry: Result<DirEntry, ignore::Error>) -> WalkState {
        match entry {
            Ok(entry) if entry.depth() > 0 => return self.add(&entry),
            Ok(_) => {}
            Err(error) => tracing::debug!(%error, "left out of the index"),
        }
        WalkState::Continue
    }
}

impl Visitor<'_> {
    fn add(&mut self, entry: &DirEntry) -> WalkState {
        if self.walk.count.fetch_add(1, Ordering::Relaxed) >= self.walk.limit {
            return WalkState::Quit;
        }
        // Cutting bytes is several times quicker than `Path::strip_prefix`.
        let bytes = entry.path().as_os_str().as_encoded_bytes();
        let path = OsStr::from_bytes(&bytes[self.walk.root.path().as_os_str().len()..]);
        let path = label(path.as_ref());
        let path: Arc<str> = path.trim_start_matches('/').into();
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());

        let (folder, entry) = (split(&path).0, Entry { path: path.clone(), is_folder });
        match self.listings.get_mut(folder) {
            Some(entries) => entries.push(entry),
            None => drop(self.listings.insert(folder.into(), vec![entry])),
        }
        if is_folder && (self.walk.enter)(&path) {
            self.listings.entry(path).or_default();
            return WalkState::Continue;
        }
        WalkState::Skip
    }
}

impl Drop for Visitor<'_> {
    fn drop(&mut self) {
        let mut all = lock(&self.walk.listings);
        for (folder, entries) in self.listings.drain() {
            all.entry(folder).or_default().extend(entries);
        }
    }
}
