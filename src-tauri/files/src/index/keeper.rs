//! The thread that owns the watches and writes the catalog.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use notify::EventKind;
use notify::event::ModifyKind;

use super::walk::walk;
use super::watches::Watches;
use super::{DiskChanges, IndexStatus, MAX_ENTRIES, Shared, lock, split};
use crate::label::locate;

/// Events are gathered until this long passes without one, but for no longer than `MAX_DELAY`.
const QUIET: Duration = Duration::from_millis(30);
const MAX_DELAY: Duration = Duration::from_millis(250);
/// How often the root is walked when it cannot be watched.
const POLL: Duration = Duration::from_secs(30);
/// More paths than this are reported as "everything".
const MAX_REPORTED: usize = 2000;
/// The coarsest clock that a file system stamps folders with.
const CLOCK_SLACK: Duration = Duration::from_secs(2);

pub(super) enum Message {
    Event(notify::Result<notify::Event>),
    Follow(PathBuf),
    Rescan,
    Stop,
}

/// The work that some messages call for. Paths start from the root.
#[derive(Default)]
struct Batch {
    paths: BTreeSet<String>,
    /// Folders to list again.
    folders: BTreeSet<String>,
    /// Paths to walk again with all that they hold.
    trees: HashSet<String>,
    lost_events: bool,
}

pub(super) struct Keeper {
    shared: Arc<Shared>,
    watches: Option<Watches>,
    /// Why some or all of the root is not watched.
    unwatched: Option<String>,
    max_entries: usize,
}

impl Keeper {
    pub fn new(shared: Arc<Shared>, events: Option<Sender<Message>>) -> Self {
        let watches = events.map(|events| Watches::new(shared.root.path(), events)).transpose();
        let unwatched = watches.as_ref().err().map(ToString::to_string);
        Self { shared, watches: watches.unwrap_or(None), unwatched, max_entries: MAX_ENTRIES }
    }

    pub fn run(mut self, messages: &Receiver<Message>) {
        self.apply(Batch { trees: [String::new()].into(), ..Batch::default() });
        while let Some(batch) = self.gather(messages) {
            self.apply(batch);
        }
    }

    /// Waits for work, and gathers what follows it closely. `None` when it is time to stop.
    fn gather(&mut self, messages: &Receiver<Message>) -> Option<Batch> {
        let mut batch = Batch::default();
        let first = match self.unwatched {
            None => messages.recv().ok()?,
            Some(_) => {
                let age = lock(&self.shared.progress).walked_at.map_or(POLL, |at| at.elapsed());
                let wait = POLL.checked_sub(age).ok_or(RecvTimeoutError::Timeout);
                wait.and_then(|wait| messages.recv_timeout(wait)).unwrap_or(Message::Rescan)
            }
        };
        let started = Instant::now();
        let mut next = Some(first);
        while let Some(message) = next {
            match message {
                Message::Stop => return None,
                Message::Rescan => drop(batch.trees.insert(String::new())),
                Message::Follow(folder) => self.follow(folder),
                Message::Event(Ok(event)) if !event.need_rescan() => self.note(&event, &mut batch),
                Message::Event(event) => {
                    tracing::warn!(?event, root = ?self.shared.root, "file events were lost");
                    batch.lost_events = true;
                    batch.trees.insert(String::new());
                }
            }
            next = (started.elapsed() < MAX_DELAY)
                .then(|| messages.recv_timeout(QUIET).ok())
                .flatten();
        }
        Some(batch)
    }

    fn note(&mut self, event: &notify::Event, batch: &mut Batch) {
        let Some(watches) = &mut self.watches else { return };
        let keeps_its_place =
            matches!(event.kind, EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_)));
        for absolute in &event.paths {
            let Some(path) = self.shared.root.relative(absolute) else { continue };
            let (folder, name) = split(&path);
            let is_covered =
                path.is_empty() || absolute.parent().is_some_and(|it| watches.covers(it));
            if name == ".git" || !is_covered {
                continue;
            }
            if name == ".gitignore" || name == ".ignore" {
                batch.trees.insert(folder.to_owned());
            }
            if !keeps_its_place {
                // A folder of this name may be another one now, which the old watch does not see.
                watches.remove_tree(absolute);
                batch.folders.insert(folder.to_owned());
                batch.trees.insert(path.to_string());
            }
            batch.paths.insert(path.into_owned());
        }
    }

    fn follow(&mut self, folder: PathBuf) {
        let is_indexed = |folder: &Path| {
            let path = self.shared.root.relative(folder);
            path.is_some_and(|path| self.shared.catalog().folders().contains_key(&*path))
        };
        if let Some(watches) = &mut self.watches
            && !is_indexed(&folder)
            && let Some(dropped) = watches.follow(folder)
            && !is_indexed(&dropped)
        {
            watches.remove_tree(&dropped);
        }
    }

    fn apply(&mut self, mut batch: Batch) {
        let before = lock(&self.shared.progress).status.clone();
        if let Some(watches) = self.watches.as_mut().filter(|_| batch.lost_events) {
            watches.remove_tree(self.shared.root.path());
        }
        let mut trees = std::mem::take(&mut batch.trees);
        let mut folders = batch.folders.clone();
        while !(trees.is_empty() && folders.is_empty()) {
            let started = SystemTime::now();
            let listed = self.read(&folders, &trees, &mut batch);
            // Searches need not wait for the watches.
            self.publish_status(trees.contains(""), batch.lost_events);
            folders = self.watch(&listed, started, trees.contains(""));
            trees.clear();
        }
        if let Some(Err(error)) = self.watches.as_mut().map(Watches::renew_followed) {
            self.unwatched = Some(error.to_string());
        }
        let status = self.publish_status(false, batch.lost_events);

        let everything = !before.is_ready || batch.lost_events || batch.paths.len() > MAX_REPORTED;
        if everything || status != before || !batch.paths.is_empty() {
            let list = |set: BTreeSet<String>| set.into_iter().filter(|_| !everything).collect();
            let (paths, folders) = (list(batch.paths), list(batch.folders));
            let changes = DiskChanges { everything, paths, folders, status };
            // Called without the lock, so that a subscriber may subscribe.
            let mut subscribers = std::mem::take(&mut *lock(&self.shared.subscribers));
            subscribers.retain_mut(|subscriber| subscriber(&changes));
            lock(&self.shared.subscribers).append(&mut subscribers);
        }
    }

    /// Reads `folders`, `trees` and any new folder into the catalog. Returns the folders read.
    fn read(
        &mut self,
        folders: &BTreeSet<String>,
        trees: &HashSet<String>,
        batch: &mut Batch,
    ) -> Vec<Arc<str>> {
        let on_the_way: HashSet<&str> =
            folders.iter().chain(trees).flat_map(|it| lineage(it)).collect();
        let catalog = self.shared.catalog();
        let has_room = catalog.len() < self.max_entries;
        let listings = walk(&self.shared.root, self.max_entries, &|folder| {
            if catalog.folders().contains_key(folder) {
                on_the_way.contains(folder) || lineage(folder).any(|above| trees.contains(above))
            } else {
                has_room || trees.contains("")
            }
        });
        drop(catalog);

        let listed = listings.keys().cloned().collect();
        let changed =
            self.shared.catalog.write().unwrap_or_else(PoisonError::into_inner).update(listings);
        let catalog = self.shared.catalog();
        for path in changed {
            if let Some(watches) = &mut self.watches
                && !catalog.folders().contains_key(&path)
            {
                watches.remove_tree(&locate(self.shared.root.path(), Path::new(&*path)));
            }
            batch.folders.insert(split(&path).0.to_owned());
            batch.paths.insert(path.to_string());
        }
        listed
    }

    /// Watches the folders read since `started`. Returns those that may have changed unwatched.
    fn watch(
        &mut self,
        listed: &[Arc<str>],
        started: SystemTime,
        is_all: bool,
    ) -> BTreeSet<String> {
        let mut raced = BTreeSet::new();
        let Some(watches) = &mut self.watches else { return raced };
        if is_all {
            self.unwatched = None;
        }
        // The upper folders first, in case the watches run out.
        let mut listed: Vec<&str> = listed.iter().map(|folder| &**folder).collect();
        listed.sort_by_cached_key(|folder| lineage(folder).count());
        for folder in listed {
            let path: PathBuf =
                locate(self.shared.root.path(), folder.as_ref()).components().collect();
            let modified = || path.metadata().and_then(|metadata| metadata.modified());
            match watches.add(&path) {
                Ok(true) if modified().is_ok_and(|at| at + CLOCK_SLACK >= started) => {
                    raced.insert(folder.to_owned());
                }
                Ok(_) => {}
                Err(error) => {
                    self.unwatched = Some(error.to_string());
                    break;
                }
            }
        }
        if !watches.covers(self.shared.root.path()) && self.unwatched.is_none() {
            self.unwatched = Some("the folder is gone or unreadable".to_owned());
        }
        raced
    }

    fn publish_status(&self, walked_all: bool, lost_events: bool) -> IndexStatus {
        let entries = self.shared.catalog().len();
        let warning = if entries >= self.max_entries {
            Some(format!(
                "This folder has more than {} files, so searches and suggestions miss some. \
                 Open a smaller folder, or add to .gitignore.",
                self.max_entries
            ))
        } else if let Some(cause) = &self.unwatched {
            Some(format!(
                "Not every folder can be watched ({cause}), so changes may take {} seconds to show. \
                 On Linux, raise the fs.inotify limits.",
                POLL.as_secs()
            ))
        } else {
            lost_events
                .then(|| "Files changed too fast to follow, so the folder was read again.".into())
        };
        let mut progress = lock(&self.shared.progress);
        progress.status = IndexStatus { is_ready: true, entries: entries as u32, warning };
        if walked_all {
            progress.walked_at = Some(Instant::now());
        }
        self.shared.became_ready.notify_all();
        progress.status.clone()
    }
}

/// `path`, then each folder above it, ending with the root.
fn lineage(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| split(path).0))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use notify::event::Flag;

    use super::*;
    use crate::error::LinkErrorCode;
    use crate::index::Index;
    use crate::root::Root;

    /// A keeper that is run by hand and hears no real events, with its folder.
    fn keeper() -> (Keeper, Index, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let index = Index::unwatched(Root::new(folder.path()).unwrap());
        index.keeper.sender.set(mpsc::channel().0).unwrap();
        (Keeper::new(index.shared.clone(), None), index, folder)
    }

    fn step(keeper: &mut Keeper, message: Option<Message>) {
        let (sender, receiver) = mpsc::channel();
        message.into_iter().for_each(|message| sender.send(message).unwrap());
        let batch = keeper.gather(&receiver).unwrap();
        keeper.apply(batch);
    }

    #[test]
    fn a_search_gives_up_at_its_deadline() {
        let (_keeper, index, _folder) = keeper();
        assert_eq!(index.search("a", Instant::now()), Err(LinkErrorCode::SearchTimeout));
    }

    #[test]
    fn an_overflow_rescans_and_says_so() {
        let (mut keeper, index, folder) = keeper();
        step(&mut keeper, Some(Message::Rescan));
        let (sender, changes) = mpsc::channel();
        index.subscribe(move |change| sender.send(change.clone()).is_ok());
        std::fs::write(folder.path().join("a"), "").unwrap();
        let overflow = notify::Event::new(EventKind::Other).set_flag(Flag::Rescan);
        step(&mut keeper, Some(Message::Event(Ok(overflow))));
        let DiskChanges { everything, status, .. } = changes.try_recv().unwrap();
        assert!(
            everything && status.entries == 1 && status.warning.unwrap().contains("read again")
        );
    }

    #[test]
    fn without_watches_it_polls_and_says_so() {
        let (mut keeper, index, folder) = keeper();
        keeper.unwatched = Some(notify::Error::new(notify::ErrorKind::MaxFilesWatch).to_string());
        std::fs::write(folder.path().join("a"), "").unwrap();
        step(&mut keeper, None);
        assert_eq!(index.status().entries, 1);
        assert!(index.status().warning.unwrap().contains("watch limit"));
    }

    #[test]
    fn a_full_index_says_so() {
        let (mut keeper, index, folder) = keeper();
        keeper.max_entries = 3;
        (0..5).for_each(|n| std::fs::write(folder.path().join(n.to_string()), "").unwrap());
        step(&mut keeper, Some(Message::Rescan));
        assert_eq!(index.status().entries, 3);
        assert!(index.status().warning.unwrap().contains("more than 3 files"));
    }
}
