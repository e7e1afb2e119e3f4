//! One remote host: its link, the ids that cross it, and what the window shows of it.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lectern_model::{
    Code, Commands, Error, HostId, Part, RawFrame, Result, SessionId, Update, WorkspaceId,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;

use super::call::Call;
use super::kept::lock;
use super::memory::Memory;
use super::merger::{HostEvent, Merger, Unconfirmed};
use crate::exchange::Heard;
use crate::remote_link::{RemoteLink, Unsent};
use crate::screen::Host;
use crate::ssh::Address;

/// A session that takes longer than this to open shows what is remembered of it meanwhile.
const OPENING_PATIENCE: Duration = Duration::from_millis(500);

pub struct Remote {
    pub id: HostId,
    pub address: Address,
    pub link: RemoteLink,
    pub memory: Arc<Memory>,
    pub merger: Arc<Mutex<Merger>>,
    /// Held while a workspace is added or removed.
    pub changing: tokio::sync::Mutex<()>,
    /// The page was given rows from memory, and takes them for all that there are.
    pub has_short_page: AtomicBool,
    /// The last folder that was opened while the host could not be asked.
    pub unconfirmed: Mutex<Option<Unconfirmed>>,
    /// That folder may be about to be added again, so the host is kept even with no workspace.
    pub is_confirming: AtomicBool,
    /// How many of the link's frames the memory has taken.
    pub frames_taken: AtomicU64,
    /// Until the host is listed, which it is not while the user only browses its folders.
    unheard: Mutex<Option<UnboundedReceiver<Heard>>>,
    tasks: Mutex<JoinSet<()>>,
}

impl Remote {
    pub fn new(
        id: HostId,
        address: Address,
        (link, heard): (RemoteLink, UnboundedReceiver<Heard>),
        memory: Memory,
        merger: Arc<Mutex<Merger>>,
    ) -> Arc<Self> {
        Arc::new(Self {
            id,
            address,
            link,
            memory: Arc::new(memory),
            merger,
            changing: tokio::sync::Mutex::default(),
            has_short_page: AtomicBool::new(false),
            unconfirmed: Mutex::default(),
            is_confirming: AtomicBool::new(false),
            frames_taken: AtomicU64::new(0),
            unheard: Mutex::new(Some(heard)),
            tasks: Mutex::default(),
        })
    }

    /// Shows the host and its workspaces in the window, from now on. Says whether that is new.
    pub fn list(self: &Arc<Self>) -> bool {
        let Some(heard) = lock(&self.unheard).take() else { return false };
        self.report_state();
        let mut tasks = lock(&self.tasks);
        tasks.spawn(self.clone().listen(heard));
        tasks.spawn(self.clone().follow_link());
        true
    }

    pub fn is_listed(&self) -> bool {
        lock(&self.unheard).is_none()
    }

    /// Its turns go on.
    pub async fn leave(&self, patience: Duration) {
        lock(&self.tasks).abort_all();
        if let Ok(Err(error)) = tokio::time::timeout(patience, self.link.leave()).await {
            tracing::info!(%error, host = %self.address, "could not take leave");
        }
    }

    pub fn is_online(&self) -> bool {
        self.link.state().borrow().is_online()
    }

    /// Sees to it that the active session shows something, even if the host is slow or away.
    pub fn present(&self) {
        let mut merger = lock(&self.merger);
        let Some(session) = merger.layout().active.filter(|it| it.host() == self.id) else {
            return;
        };
        if !self.is_online() {
            return merger.present_remembered(session);
        }
        let merger = self.merger.clone();
        tokio::spawn(async move {
            tokio::time::sleep(OPENING_PATIENCE).await;
            lock(&merger).present_remembered(session);
        });
    }

    /// Reads the reply as its own type, so the page gets nothing of another shape, or another host.
    pub async fn send(&self, call: &Call) -> Result<Value> {
        let reply = self.link.request(call.wire.clone()).await?;
        call.command.reply_reader()(self.id, reply).map_err(|error| self.unreadable(error))
    }

    /// The messages that wait for the connection, or that the host has refused.
    pub fn unsent(&self) -> Vec<Unsent> {
        let unsent = self.link.unsent().borrow().clone();
        let mapped =
            |it: Unsent| Some(Unsent { session: self.for_window(&it.session).ok()?, ..it });
        unsent.into_iter().filter_map(mapped).collect()
    }

    /// Takes a workspace off the list. A host that is away is told when it is back.
    pub async fn remove(&self, workspace: WorkspaceId) -> Result<()> {
        let is_told = match self.remove_workspace(workspace).await {
            Err(error) if error.code == Code::Offline => false,
            removed => removed.map(|_| true)?,
        };
        let workspaces = self.memory.outline.edit(|it| {
            it.removed.extend((!is_told).then_some(workspace));
            it.workspaces.retain(|kept| kept.id != workspace);
            it.workspaces.clone()
        });
        self.show_own(vec![Update::Workspaces { workspaces }]);
        Ok(())
    }

    /// Tells the host of the workspaces that were removed while it was away.
    pub async fn finish_removing(&self) {
        while self.is_online() {
            self.check_memory();
            let next = self.memory.outline.read(|it| it.removed.first().copied());
            let Some(workspace) = next else { return };
            match self.remove_workspace(workspace).await {
                Err(error) if error.code == Code::Offline => return,
                Err(error) => tracing::warn!(%error, "could not remove a workspace"),
                Ok(_) => {}
            }
            self.memory.outline.edit(|it| it.removed.remove(&workspace));
        }
    }

    /// Call it before anything from the host meets what is remembered. In another store the same
    /// ids mean other things, so all of that is dropped, with its tabs and the removals that wait.
    fn check_memory(&self) {
        // Held throughout, so that no caller goes on while another is half done.
        let mut unconfirmed = lock(&self.unconfirmed);
        let is_online = self.is_online();
        let known = self.memory.outline.read(|it| it.store.clone());
        let new = self.link.store().filter(|store| known.as_ref() != Some(store));
        let is_replaced = new.is_some() && known.is_some();
        let active = lock(&self.merger).layout().active;
        let opened = unconfirmed.take_if(|_| is_online || is_replaced);
        if is_replaced {
            let mut gone = self.memory.begin_again();
            let own = super::layout::share(lock(&self.merger).layout(), self.id);
            gone.extend(own.tabs.into_iter().chain(own.hidden));
            self.show_deleted(gone);
        }
        if new.is_some() {
            self.memory.outline.edit(|it| it.store = new);
        }
        if let Some(opened) = opened.filter(|it| active == Some(it.session)) {
            self.is_confirming.store(true, Ordering::SeqCst);
            lock(&self.merger).emit(HostEvent::Confirm(Unconfirmed { is_replaced, ..opened }));
        }
    }

    async fn listen(self: Arc<Self>, mut heard: UnboundedReceiver<Heard>) {
        while let Some(news) = heard.recv().await {
            // Only a launch on this machine may raise the window, or open a folder in it.
            let Heard::Frame(RawFrame { number, acknowledge, parts }) = news else { continue };
            self.check_memory();
            let parts = parts.iter().filter_map(|part| {
                self.for_window(part).inspect_err(|error| tracing::warn!(%error, "dropped")).ok()
            });
            self.show(RawFrame { number, acknowledge, parts: parts.collect() });
            self.frames_taken.fetch_add(1, Ordering::SeqCst);
            self.memory.wake();
            if number == 0 {
                tokio::spawn(self.clone().drop_deleted());
            }
        }
    }

    fn show(&self, mut frame: RawFrame) {
        let tabs = lock(&self.merger).layout().tabs.clone();
        self.memory.take(&mut frame.parts, &tabs);
        lock(&self.merger).show(self.id, frame);
    }

    /// As if the host had said it.
    fn show_own(&self, updates: Vec<Update>) {
        let parts = updates.into_iter().map(Part::Update).collect();
        self.show(RawFrame { number: 1, acknowledge: false, parts });
    }

    fn show_deleted(&self, gone: BTreeSet<SessionId>) {
        if !gone.is_empty() {
            self.show_own(gone.into_iter().map(|session| Update::Deleted { session }).collect());
        }
    }

    /// Frames tell only of the sessions that there are, and not of those deleted while we were away.
    async fn drop_deleted(self: Arc<Self>) {
        let mut known: BTreeSet<_> =
            self.memory.outline.read(|it| it.sessions.keys().copied().collect());
        known.extend(super::layout::share(lock(&self.merger).layout(), self.id).tabs);
        match self.session_ids().await {
            Ok(there) => self.show_deleted(&known - &BTreeSet::from_iter(there)),
            Err(error) => tracing::warn!(%error, "could not list a host's sessions"),
        }
    }

    async fn follow_link(self: Arc<Self>) {
        let (mut state, mut unsent) = (self.link.state(), self.link.unsent());
        loop {
            self.report_state();
            let remote = self.clone();
            if self.is_online() {
                self.check_memory();
                if self.has_short_page.swap(false, Ordering::Relaxed)
                    && let Err(error) = self.subscribe().await
                {
                    tracing::warn!(%error, "could not ask for a transcript again");
                }
                tokio::spawn(async move {
                    let _alone = remote.changing.lock().await;
                    remote.finish_removing().await;
                });
            } else {
                self.present();
                // The machine may be about to sleep, and not wake.
                tokio::task::spawn_blocking(move || remote.memory.save());
            }
            tokio::select! {
                Ok(()) = state.changed() => {}
                Ok(()) = unsent.changed() => {}
                else => return,
            }
        }
    }

    fn report_state(&self) {
        let (name, state) = (self.address.to_string(), self.link.state().borrow().clone());
        let host = Host { id: self.id, name, state, unsent: self.unsent() };
        lock(&self.merger).set_host(host, &self.memory);
    }

    fn for_window<T: Serialize + DeserializeOwned>(&self, sent: &T) -> Result<T> {
        let mapped = self.id.ids_for_window(sent).and_then(serde_json::from_value);
        mapped.map_err(|error| self.unreadable(error))
    }

    fn unreadable(&self, error: serde_json::Error) -> Error {
        Code::Internal.because(format!(
            "{} sent what this Lectern cannot read: {error}. Update Lectern on both machines.",
            self.address
        ))
    }
}

/// Asks the host itself, with the window's ids.
impl Commands for Remote {
    async fn request(&self, command: Value) -> Result<Value> {
        self.send(&Call::new(command)?).await
    }
}
