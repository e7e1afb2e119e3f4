//! What the index knows, in memory. Paths start from the root, which is itself empty.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard};

use super::sieve::Sieve;
use super::{lock, split};
use crate::root::composed;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Entry {
    pub path: Arc<str>,
    pub is_folder: bool,
}

/// Folders, each with all its children that are not ignored.
pub(super) type Listings = HashMap<Arc<str>, Vec<Entry>>;

#[derive(Default)]
pub(super) struct Catalog {
    folders: Listings,
    /// Paths by the hash of their last name, which spares a copy of every name.
    by_name: HashMap<u64, Vec<Arc<str>>>,
    len: usize,
    /// Goes by the order of `folders`, so any update empties it.
    sieve: Mutex<Sieve>,
}

impl Catalog {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn folders(&self) -> &Listings {
        &self.folders
    }

    pub fn sieve(&self) -> MutexGuard<'_, Sieve> {
        lock(&self.sieve)
    }

    pub fn ending_with<'a>(&'a self, suffix: &'a str) -> impl Iterator<Item = &'a str> {
        let paths = self.by_name.get(&self.key(suffix)).into_iter().flatten();
        let suffix = composed(suffix);
        paths.map(|path| &**path).filter(move |path| {
            let path = composed(path);
            path.strip_suffix(&*suffix).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        })
    }

    /// Takes in fresh listings. Returns the paths that came to or left a folder known before.
    pub fn update(&mut self, listings: Listings) -> Vec<Arc<str>> {
        self.sieve = Mutex::default();
        let mut changed = Vec::new();
        let mut gone = Vec::new();
        self.by_name.reserve(if self.len == 0 { listings.values().map(Vec::len).sum() } else { 0 });
        for (folder, entries) in listings {
            match self.folders.remove(&folder) {
                None => entries.iter().for_each(|entry| self.add(entry)),
                Some(before) => {
                    let mut left: HashSet<Entry> = before.into_iter().collect();
                    for entry in entries.iter().filter(|entry| !left.remove(entry)) {
                        self.add(entry);
                        changed.push(entry.path.clone());
                    }
                    changed.extend(left.iter().map(|entry| entry.path.clone()));
                    gone.extend(left);
                }
            }
            self.folders.insert(folder, entries);
        }
        self.remove(gone);
        changed
    }

    fn add(&mut self, entry: &Entry) {
        let paths = self.by_name.entry(self.key(&entry.path));
        paths.or_insert_with(|| Vec::with_capacity(1)).push(entry.path.clone());
        self.len += 1;
    }

    /// Removes entries with all that they hold, in one pass over each name however common it is.
    fn remove(&mut self, mut entries: Vec<Entry>) {
        let mut by_name: HashMap<u64, HashSet<Arc<str>>> = HashMap::new();
        while let Some(entry) = entries.pop() {
            if entry.is_folder {
                entries.extend(self.folders.remove(&entry.path).unwrap_or_default());
            }
            by_name.entry(self.key(&entry.path)).or_default().insert(entry.path);
            self.len -= 1;
        }
        for (key, mut gone) in by_name {
            let mut paths = self.by_name.remove(&key).unwrap_or_default();
            // Each goes once, since a file that became a folder has just been added again.
            paths.retain(|path| !gone.remove(path));
            if !paths.is_empty() {
                self.by_name.insert(key, paths);
            }
        }
    }

    fn key(&self, path: &str) -> u64 {
        self.by_name.hasher().hash_one(composed(split(path).1))
    }
}
