//! The thread that owns all state. It runs short jobs in order, and between them it sends the
//! window a frame and saves, each when it is due.

mod saving;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use lectern_files::index::Index;
pub use saving::Unsaved;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::Lectern;
use crate::attention::Attention;
use crate::backend::Backend;
use crate::changes::Tracker;
use crate::composer::Selection;
use crate::contract::Update;
use crate::error::Result;
use crate::search::Feed;
use crate::session::{Conversation, Layout, Session, SessionId};
use crate::store::{Key, Store};
use crate::view::Viewer;
use crate::workspace::{Workspace, WorkspaceId};

pub type Job = Box<dyn FnOnce(&mut Hub) -> Result<()> + Send>;

pub struct Hub {
    pub app: Lectern,
    pub store: Store,
    pub workspaces: BTreeMap<WorkspaceId, Workspace>,
    pub sessions: BTreeMap<SessionId, Session>,
    pub layout: Layout,
    /// The sessions that are in use.
    pub conversations: HashMap<SessionId, Conversation>,
    pub backends: HashMap<WorkspaceId, Backend>,
    pub indexes: HashMap<PathBuf, Index>,
    pub selection: Option<Selection>,
    pub(crate) changes: Tracker,
    pub links: crate::links::Links,
    pub settings_watcher: Option<notify::RecommendedWatcher>,
    pub(crate) threads: crate::history::Threads,
    pub(crate) worktrees: crate::worktrees::Worktrees,
    pub viewer: Viewer,
    pub(crate) attention: Attention,
    pub unsaved: Unsaved,
    pub search: Feed,
    closing: Option<oneshot::Sender<Result<()>>>,
}

impl Hub {
    pub fn load(app: Lectern, store: Store) -> Result<Self> {
        let workspaces = store.range::<Workspace>(Key::Workspace(0), Key::Workspace(u32::MAX))?;
        let sessions = store.range::<Session>(Key::Session(0), Key::Session(u32::MAX))?;
        let mut hub = Self {
            app,
            workspaces: workspaces.map(|read| read.map(|w| (w.id, w))).collect::<Result<_>>()?,
            sessions: sessions.map(|read| read.map(|s| (s.id, s))).collect::<Result<_>>()?,
            layout: store.get(Key::Layout)?.unwrap_or_default(),
            store,
            conversations: HashMap::new(),
            backends: HashMap::new(),
            indexes: HashMap::new(),
            selection: None,
            changes: Tracker::default(),
            links: Default::default(),
            settings_watcher: None,
            threads: Default::default(),
            worktrees: Default::default(),
            viewer: Viewer::default(),
            attention: Attention::default(),
            unsaved: Unsaved::default(),
            search: Feed::default(),
            closing: None,
        };
        hub.settle_cut_turns()?;
        Ok(hub)
    }

    pub fn run(mut self, inbox: Receiver<Job>) {
        let closed = loop {
            let due = self.viewer.due().into_iter().chain(self.unsaved.due()).min();
            let wait =
                due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            match inbox.recv_timeout(wait) {
                Ok(job) => self.attempt(job),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if let Some(closed) = self.closing.take() {
                break closed;
            }
            let is_due = |due: Option<Instant>| due.is_some_and(|due| due <= Instant::now());
            if is_due(self.viewer.due()) {
                self.attempt(Self::send_frame);
            }
            if is_due(self.unsaved.due()) {
                self.save();
            }
        };
        let saved = self.write_unsaved();
        // The store's lock is free by the time that `quit` returns.
        // The inbox goes first, since the indexer may be waiting on a job in it.
        drop((inbox, self));
        drop(closed.send(saved));
    }

    /// Ends the loop after this job, and gives the processes that are on their way out.
    pub fn close(&mut self, closed: oneshot::Sender<Result<()>>) -> Vec<JoinHandle<()>> {
        self.closing = Some(closed);
        for id in self.backends.keys().copied().collect::<Vec<_>>() {
            self.attempt(|hub| hub.stop_backend(id));
        }
        self.backends.values_mut().flat_map(|backend| backend.ending.drain(..)).collect()
    }

    fn attempt(&mut self, job: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = job(self) {
            tracing::warn!(code = ?error.code, "{error}");
            self.viewer.tell(Update::Toast { message: error.message });
        }
    }
}

/// Milliseconds since the Unix epoch.
pub fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64
}
