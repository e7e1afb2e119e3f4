//! One watch for each indexed folder, so that ignored trees cost the system nothing.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use lru::LruCache;
use notify::{ErrorKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::keeper::Message;

/// How many ignored folders can be followed at once.
const MAX_FOLLOWED: NonZeroUsize = NonZeroUsize::new(32).unwrap();
/// On macOS one stream covers a whole tree at no cost for each folder, and every new watch restarts it.
const ONE_RECURSIVE_WATCH: bool = cfg!(target_os = "macos");

pub(super) struct Watches {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    followed: LruCache<PathBuf, ()>,
}

impl Watches {
    pub fn new(root: &Path, events: Sender<Message>) -> notify::Result<Self> {
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if !event.as_ref().is_ok_and(|event| event.kind.is_access()) {
                    // It fails only when the keeper has ended.
                    events.send(Message::Event(event)).ok();
                }
            })?;
        if ONE_RECURSIVE_WATCH {
            watcher.watch(root, RecursiveMode::Recursive)?;
        }
        Ok(Self { watcher, folders: BTreeSet::new(), followed: LruCache::new(MAX_FOLLOWED) })
    }

    pub fn covers(&self, folder: &Path) -> bool {
        self.folders.contains(folder)
    }

    /// Returns whether the watch is new. Fails only at the system's limit.
    pub fn add(&mut self, folder: &Path) -> notify::Result<bool> {
        if self.covers(folder) {
            return Ok(false);
        }
        if !ONE_RECURSIVE_WATCH
            && let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
        {
            tracing::debug!(%error, ?folder, "not watched");
            return if matches!(error.kind, ErrorKind::MaxFilesWatch) {
                Err(error)
            } else {
                Ok(false)
            };
        }
        Ok(self.folders.insert(folder.to_owned()))
    }

    /// Ends the watches on `path` and below it.
    pub fn remove_tree(&mut self, path: &Path) {
        let below = self.folders.range(path.to_owned()..).take_while(|it| it.starts_with(path));
        for folder in below.cloned().collect::<Vec<_>>() {
            self.folders.remove(&folder);
            if !ONE_RECURSIVE_WATCH {
                // It fails when the folder is gone, and its watch with it.
                self.watcher.unwatch(&folder).ok();
            }
        }
    }

    /// Notes an ignored folder to watch, and returns one that has lost its place to it.
    pub fn follow(&mut self, folder: PathBuf) -> Option<PathBuf> {
        self.followed.push(folder.clone(), ()).map(|(lost, ())| lost).filter(|lost| *lost != folder)
    }

    /// Watches the followed folders, which a build may have removed and made again.
    pub fn renew_followed(&mut self) -> notify::Result<()> {
        self.followed.clone().iter().try_for_each(|(folder, ())| self.add(folder).map(drop))
    }
}
