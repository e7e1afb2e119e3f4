//! The files of one root, for links, mentions and the tree.
//!
//! The first use starts one thread, which walks the root and then keeps the catalog fresh. It ends
//! when the last clone of the [`Index`] is dropped.

mod catalog;
mod children;
mod keeper;
mod sieve;
mod suggest;
mod walk;
mod watches;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, RwLockReadGuard};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::LinkErrorCode;
use crate::root::Root;
use catalog::Catalog;
pub use children::{FolderEntry, children};
use keeper::{Keeper, Message};
pub use suggest::{FileSuggestion, FileSuggestions};

/// The index holds this many files and folders at most, and says when it is full.
pub const MAX_ENTRIES: usize = 1_000_000;
/// How long a search waits for the first walk.
pub const SEARCH_TIMEOUT: Duration = Duration::from_secs(1);
/// Some changes send no event (a network disk, git's own exclude files), so a use this long after
/// the last full walk starts another.
const MAX_AGE: Duration = Duration::from_secs(60);

/// A handle on one root's index. Clones share it.
#[derive(Clone)]
pub struct Index {
    shared: Arc<Shared>,
    keeper: Arc<KeeperHandle>,
}

/// How far the index can be trusted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct IndexStatus {
    /// Whether the first walk is done.
    pub is_ready: bool,
    pub entries: u32,
    /// A sentence for the user when the index is full, or cannot follow the disk as it changes.
    pub warning: Option<String>,
}

/// What changed on disk during a short while.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DiskChanges {
    /// Anything may have changed, and the lists are empty: the index has just become ready, events
    /// were lost, or there were too many to list.
    pub everything: bool,
    /// What was written, created or removed, from the root. A folder stands for all that it holds.
    pub paths: Vec<String>,
    /// Folders whose children may differ. While there are none, no link has appeared or gone.
    pub folders: Vec<String>,
    pub status: IndexStatus,
}

type Subscriber = Box<dyn FnMut(&DiskChanges) -> bool + Send>;

struct Shared {
    root: Root,
    catalog: RwLock<Catalog>,
    progress: Mutex<Progress>,
    became_ready: Condvar,
    subscribers: Mutex<Vec<Subscriber>>,
}

#[derive(Default)]
struct Progress {
    status: IndexStatus,
    /// When the last full walk ended; `None` while one is due.
    walked_at: Option<Instant>,
}

struct KeeperHandle {
    watches: bool,
    sender: OnceLock<Sender<Message>>,
}

impl Drop for KeeperHandle {
    fn drop(&mut self) {
        if let Some(sender) = self.sender.get() {
            // It fails only when the keeper has already ended.
            sender.send(Message::Stop).ok();
        }
    }
}

impl Index {
    /// An index that follows the disk. Nothing is read until it is used.
    pub fn new(root: Root) -> Self {
        Self::create(root, true)
    }

    /// An index that watches nothing, for a program that asks and exits.
    pub fn unwatched(root: Root) -> Self {
        Self::create(root, false)
    }

    fn create(root: Root, watches: bool) -> Self {
        let shared = Shared {
            root,
            catalog: RwLock::default(),
            progress: Mutex::default(),
            became_ready: Condvar::new(),
            subscribers: Mutex::default(),
        };
        let keeper = KeeperHandle { watches, sender: OnceLock::new() };
        Self { shared: Arc::new(shared), keeper: Arc::new(keeper) }
    }

    /// The folder that is indexed.
    pub fn root(&self) -> &Root {
        &self.shared.root
    }

    /// How far the index can be trusted at this moment.
    pub fn status(&self) -> IndexStatus {
        lock(&self.shared.progress).status.clone()
    }

    /// Starts the index, and calls `on_change` on its thread for as long as that returns true.
    pub fn subscribe(&self, on_change: impl FnMut(&DiskChanges) -> bool + Send + 'static) {
        lock(&self.shared.subscribers).push(Box::new(on_change));
        self.sender();
    }

    /// Also reports changes directly in `folder` (from the root) though it is ignored, for a preview
    /// or a tree that shows it. Only the last few such folders are followed.
    pub fn follow(&self, folder: &Path) {
        if let Ok(folder) = self.root().confine(folder) {
            self.send(Message::Follow(folder));
        }
    }

    /// Starts the index, and waits for its first walk until `deadline`. Returns whether it is done.
    pub fn wait_until_ready(&self, deadline: Instant) -> bool {
        self.sender();
        let timeout = deadline.saturating_duration_since(Instant::now());
        let (mut progress, _) = (self.shared.became_ready)
            .wait_timeout_while(lock(&self.shared.progress), timeout, |now| !now.status.is_ready)
            .unwrap_or_else(PoisonError::into_inner);
        if progress.walked_at.take_if(|at| at.elapsed() > MAX_AGE).is_some() {
            self.send(Message::Rescan);
        }
        progress.status.is_ready
    }

    /// Every file and folder, from the root, whose path ends with the whole names in `suffix`.
    pub fn search(&self, suffix: &str, deadline: Instant) -> Result<Vec<PathBuf>, LinkErrorCode> {
        if !self.wait_until_ready(deadline) {
            return Err(LinkErrorCode::SearchTimeout);
        }
        Ok(self.shared.catalog().ending_with(suffix).map(PathBuf::from).collect())
    }

    fn sender(&self) -> &Sender<Message> {
        self.keeper.sender.get_or_init(|| {
            let (sender, receiver) = mpsc::channel();
            let (shared, events) =
                (self.shared.clone(), self.keeper.watches.then(|| sender.clone()));
            std::thread::spawn(move || Keeper::new(shared, events).run(&receiver));
            sender
        })
    }

    fn send(&self, message: Message) {
        if self.sender().send(message).is_err() {
            tracing::error!(root = ?self.root(), "the index's thread has ended");
        }
    }
}

impl Shared {
    fn catalog(&self) -> RwLockReadGuard<'_, Catalog> {
        self.catalog.read().unwrap_or_else(PoisonError::into_inner)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A path from the root as its folder and its name.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// The path of `name` in `folder`, where the root is empty.
fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}
