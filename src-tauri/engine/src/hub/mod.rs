//! The thread that owns all state. It runs short jobs in order, and between them it sends frames
//! and begins saves, each when it is due. Other threads write, and read long blocks.
//!
//! It knows workspaces, sessions and clients, and no feature. A feature keeps its own state here
//! under a private type, and hears of the others through [`HubEvent`]s.

mod clients;
mod conversation;
mod events;
mod frames;
mod handle;
mod listing;
mod pace;
mod pages;
mod saving;
mod sessions;
mod turn;
mod viewer;
mod work;
mod workspaces;

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

pub use clients::ClientId;
pub use conversation::Conversation;
pub use events::{HubEvent, Listener};
pub use handle::{Engine, Job, closed_error};
use lectern_model::{Result, Session, SessionId, Update, Workspace, WorkspaceId};
use lectern_store::{Key, Store, StoredLayout, Writer};
use saving::Unsaved;
use tokio::sync::oneshot;
pub use turn::{Checking, Phase, Turn};
use viewer::Viewer;
use work::Work;

pub struct Hub {
    engine: Engine,
    writer: Writer,
    store: Arc<Store>,
    workspaces: BTreeMap<WorkspaceId, Workspace>,
    sessions: BTreeMap<SessionId, Session>,
    /// The sessions that are in use.
    conversations: HashMap<SessionId, Conversation>,
    layout: StoredLayout,
    clients: BTreeMap<ClientId, Viewer>,
    unsaved: Unsaved,
    work: Work,
    features: HashMap<TypeId, Box<dyn Any + Send>>,
    listeners: &'static [Listener],
    closing: Option<oneshot::Sender<Result<()>>>,
}

impl Hub {
    pub fn load(engine: Engine, listeners: &'static [Listener]) -> Result<Self> {
        let (store, rebuilt) = Store::open_or_rebuild(&engine.home.store())?;
        let (store, hearer) = (Arc::new(store), engine.clone());
        let mut hub = Self {
            engine,
            writer: Writer::start(store.clone(), move || hearer.post(Self::hear_writer))?,
            workspaces: store.workspaces()?.into_iter().map(|it| (it.id, it)).collect(),
            sessions: store.sessions()?.into_iter().map(|it| (it.id, it)).collect(),
            conversations: HashMap::new(),
            layout: store.get(Key::Layout)?.unwrap_or_default(),
            store,
            clients: BTreeMap::new(),
            unsaved: Unsaved::new(rebuilt),
            work: Work::default(),
            features: HashMap::new(),
            listeners,
            closing: None,
        };
        hub.emit(&HubEvent::Started)?;
        Ok(hub)
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// For reading. What changes is written by [`Self::save`].
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// A feature's own state, made on first use.
    pub fn state<T: Any + Default + Send>(&mut self) -> &mut T {
        let state =
            self.features.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        state.downcast_mut().expect("a state is kept under its own type")
    }

    /// Like [`Self::state`], for reading.
    pub fn peek<T: Any>(&self) -> Option<&T> {
        self.features.get(&TypeId::of::<T>())?.downcast_ref()
    }

    pub fn run(mut self, inbox: Receiver<Job>) {
        let closed = loop {
            // A frame that panicked could still be due, so a broken hub sends none.
            let is_broken = self.engine.broken.is_cancelled();
            let viewers = self.clients.values().filter(|_| !is_broken);
            let frames = viewers.filter_map(|viewer| self.frame_due(viewer));
            let due = frames.chain(self.unsaved.due()).min();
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
            for client in self.clients_where(|viewer| !is_broken && is_due(self.frame_due(viewer)))
            {
                self.attempt(|hub| hub.send_frame(client));
            }
            if is_due(self.unsaved.due()) {
                self.attempt(|hub| {
                    hub.begin_save();
                    Ok(())
                });
            }
        };
        let saved = self.write_unsaved();
        // The store's lock is free by the time that the closer hears.
        // The inbox goes first, since the indexer may be waiting on a job in it.
        drop((inbox, self));
        drop(closed.send(saved));
    }

    /// Ends the loop after this job, and then says whether all was saved.
    pub fn close(&mut self, closed: oneshot::Sender<Result<()>>) {
        self.closing = Some(closed);
    }

    /// Tells the user if `job` fails. If it panics, all is saved and the engine is marked as broken.
    pub fn attempt(&mut self, job: impl FnOnce(&mut Self) -> Result<()>) {
        match catch_unwind(AssertUnwindSafe(|| job(self))) {
            Ok(Ok(())) => {}
            Ok(Err(error)) => {
                tracing::warn!(code = ?error.code, "{error}");
                self.tell(Update::Toast { message: error.message });
            }
            // The panic's hook has logged it.
            Err(_) if self.engine.broken.is_cancelled() => {}
            Err(_) => {
                self.save();
                self.engine.broken.cancel();
            }
        }
    }
}
