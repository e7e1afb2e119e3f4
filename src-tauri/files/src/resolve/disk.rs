//! Looks paths up on disk, remembering for the length of one call.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::label::locate;
use crate::root::composed;

/// After this many misses, listing each folder once is cheaper than asking for every reading.
const MAX_MISSES: usize = 2000;

#[derive(Default)]
pub(super) struct Disk {
    misses: usize,
    /// Each folder's names, by their composed form.
    listings: HashMap<OsString, HashMap<String, OsString>>,
}

impl Disk {
    /// Where `path` really leads from `base`, whichever way its accents are encoded.
    pub fn find(&mut self, base: &Path, path: &str) -> Option<PathBuf> {
        if self.misses < MAX_MISSES {
            let joined = locate(base, path.as_ref());
            if joined.exists() {
                return joined.canonicalize().ok();
            }
            self.misses += 1;
            if path.is_ascii() {
                return None;
            }
        }
        self.find_by_listing(if path.starts_with('/') { Path::new("/") } else { base }, path)
    }

    fn find_by_listing(&mut self, base: &Path, path: &str) -> Option<PathBuf> {
        let mut found = std::borrow::Cow::Borrowed(base);
        for name in path.split('/').filter(|name| !["", "."].contains(name)) {
            found = match name {
                ".." => found.join(name).canonicalize().ok()?,
                _ => {
                    let names = self.listing(&found);
                    found.join(names.get(&*composed(name))?)
                }
            }
            .into();
        }
        found.canonicalize().ok()
    }

    fn listing(&mut self, folder: &Path) -> &HashMap<String, OsString> {
        if !self.listings.contains_key(folder.as_os_str()) {
            // What cannot be listed has no names.
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let names = entries.map(|entry| entry.file_name());
            let names = names.map(|name| (composed(&name.to_string_lossy()).into_owned(), name));
            self.listings.insert(folder.into(), names.collect());
        }
        &self.listings[folder.as_os_str()]
    }
}
