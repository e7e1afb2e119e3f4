//! One window over many engines: the local one, and one on each remote host. To the rest of the
//! window they are a single engine, whose ids say which host they are from.

mod answering;
mod call;
mod folders;
mod kept;
mod layout;
mod lists;
mod memory;
mod merger;
mod reaching;
mod remote;
mod routing;
mod transcript;
mod view;
mod workspaces;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use folders::Folders;
use kept::{Kept, lock};
use lectern_config::{Home, blocking};
use lectern_model::{Code, Draft, Error, HostId, Layout, RawFrame, Result, Update};
use memory::Memory;
use merger::Merger;
pub use merger::{HostEvent, Unconfirmed};
use remote::Remote;
pub use routing::OneHost;
use tokio::sync::{OnceCell, mpsc, watch};
use tokio::task::JoinSet;

use crate::link::Link;
use crate::remote_link::RemoteLink;
use crate::screen::{Screen, ScreenUpdate};
use crate::ssh::{Address, Ssh};
use crate::transport::Transport;

/// A host that does not answer must not keep the user from quitting.
const LEAVING_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Hosts(Arc<Shared>);

struct Shared {
    local: Link,
    ssh: Ssh,
    folders: Folders,
    loaded: OnceCell<()>,
    registry: Mutex<Registry>,
    merger: Arc<Mutex<Merger>>,
    /// The tabs of all hosts. It is empty unless there is a remote one.
    layout: Arc<Kept<Layout>>,
    /// No host is dialled before the page is up: that would slow the launch, and ssh may prompt.
    may_dial: watch::Sender<bool>,
}

#[derive(Default)]
struct Registry {
    remotes: BTreeMap<HostId, Arc<Remote>>,
    /// Every number that has been a host's since the launch. The page may still hold its ids.
    used: Vec<HostId>,
    manner: view::Manner,
}

impl Hosts {
    pub fn new(
        local: Link,
        ssh: Ssh,
        screen: Screen,
        home: &Home,
    ) -> (Self, mpsc::UnboundedReceiver<HostEvent>) {
        let folders = Folders(home.data.join("hosts"));
        let (layout, (events, heard)) = (Kept::load(folders.layout()), mpsc::unbounded_channel());
        let merger = Merger::new(screen, events, layout.read(Layout::clone));
        let shared = Shared {
            local,
            ssh,
            folders,
            loaded: OnceCell::new(),
            registry: Mutex::default(),
            merger: Arc::new(Mutex::new(merger)),
            layout,
            may_dial: watch::Sender::new(false),
        };
        (Self(Arc::new(shared)), heard)
    }

    pub fn local(&self) -> &Link {
        &self.0.local
    }

    pub fn on(&self, host: HostId) -> OneHost {
        OneHost(self.clone(), host)
    }

    /// Nothing for this machine, or for a host that has been forgotten.
    pub fn address(&self, host: HostId) -> Option<Address> {
        self.remote(host).ok().map(|remote| remote.address.clone())
    }

    /// Adds the remote hosts' tabs to those that the local engine has stored. Call it only once
    /// this is known to be the one window.
    pub async fn restore(&self, local: Layout) -> Result<Layout> {
        self.0.loaded.get_or_try_init(|| self.load()).await?;
        let whole = lock(&self.0.merger).layout().clone();
        let whole = layout::restored(&whole, local, |host| self.remote(host).is_ok());
        self.arrange(whole.clone()).await.map(|_| whole)
    }

    /// A new page is about to be attached.
    pub fn begin_again(&self) {
        lock(&self.0.merger).begin_again();
    }

    pub fn show_local(&self, frame: RawFrame) {
        lock(&self.0.merger).show(HostId::LOCAL, frame);
    }

    /// Tells the page, as soon as there is one.
    pub fn tell_page(&self, update: ScreenUpdate) {
        lock(&self.0.merger).tell_page(update);
    }

    /// Connects to a host, which is not listed until it has a workspace.
    pub async fn reach_host(&self, address: String) -> Result<HostId> {
        let remote = self.dial(address.parse()?)?;
        if let Err(error) = remote.link.connected().await {
            self.release_host(remote.id).await?;
            return Err(error);
        }
        Ok(remote.id)
    }

    /// Forgets a host, unless it has a workspace or is about to.
    pub async fn release_host(&self, host: HostId) -> Result<()> {
        let Ok(remote) = self.remote(host) else { return Ok(()) };
        let _alone = remote.changing.lock().await;
        let is_needed =
            !remote.memory.workspaces().is_empty() || remote.is_confirming.load(Ordering::SeqCst);
        if is_needed || lock(&self.0.registry).remotes.remove(&host).is_none() {
            return Ok(());
        }
        remote.leave(LEAVING_PATIENCE).await;
        lock(&self.0.merger).remove_host(host);
        self.0.ssh.forget(&remote.address);
        self.rescue_unsent(&remote).await?;
        let folders = self.0.folders.clone();
        let remote = remote.clone();
        blocking(move || {
            // Or else a later save would go to the next host that gets this number.
            remote.memory.save();
            folders.remove(host)
        })
        .await
    }

    pub async fn retry_host(&self, host: HostId) -> Result<()> {
        self.remote(host).map(|remote| match self.0.ssh.is_asking(&remote.address) {
            true => remote.link.retry(),
            false => remote.link.redial(),
        })
    }

    pub async fn take_back(&self, host: HostId, key: String) -> Result<Draft> {
        self.remote(host)?.link.take_back(&key).await
    }

    /// Saves what is remembered, and leaves every remote host. Their turns go on.
    pub async fn leave(&self) -> Result<()> {
        let remotes =
            Vec::from_iter(std::mem::take(&mut lock(&self.0.registry).remotes).into_values());
        let layout = self.0.layout.clone();
        let mut leaving = JoinSet::new();
        for remote in remotes.clone() {
            leaving.spawn(async move { remote.leave(LEAVING_PATIENCE).await });
        }
        leaving.join_all().await;
        blocking(move || {
            layout.save();
            remotes.iter().for_each(|remote| remote.memory.save());
            Ok(())
        })
        .await
    }

    /// A host can lose its last workspace while messages wait for it, as when it is set up afresh.
    async fn rescue_unsent(&self, remote: &Remote) -> Result<()> {
        let texts = Vec::from_iter(remote.unsent().into_iter().map(|it| it.text));
        if texts.is_empty() {
            return Ok(());
        }
        let (folders, address) = (self.0.folders.clone(), &remote.address);
        let file = blocking(move || folders.keep_unsent(&texts.join("\n\n"))).await?;
        let message = format!(
            "{address} no longer has your workspaces. What was not sent to it is in {}.",
            file.display()
        );
        self.tell_page(ScreenUpdate::Engine(Update::Toast { message }));
        Ok(())
    }

    async fn load(&self) -> Result<()> {
        let folders = self.0.folders.clone();
        let listed = blocking(move || {
            let load = |(host, address)| (host, address, Memory::load(&folders.of(host)));
            Ok(Vec::from_iter(folders.hosts().into_iter().map(load)))
        });
        for (host, address, memory) in listed.await? {
            lock(&self.0.registry).used.push(host);
            match address {
                Ok(address) => {
                    let remote = self.add(&mut lock(&self.0.registry), host, address, memory);
                    self.list(&remote).await?;
                }
                Err(Error { message, .. }) => {
                    self.tell_page(ScreenUpdate::Engine(Update::Toast { message }));
                }
            }
        }
        Ok(())
    }

    /// Finds or adds a host, and has it dialled now.
    fn dial(&self, address: Address) -> Result<Arc<Remote>> {
        self.0.may_dial.send_replace(true);
        let mut registry = lock(&self.0.registry);
        if let Some(remote) = registry.remotes.values().find(|it| it.address == address) {
            remote.link.retry();
            return Ok(remote.clone());
        }
        let free = (1..=u8::MAX).map(HostId).find(|host| !registry.used.contains(host));
        let host = free.ok_or_else(|| {
            Code::BadRequest.because(
                "A window takes 255 hosts. Remove those that you do not use, and restart Lectern.",
            )
        })?;
        registry.used.push(host);
        Ok(self.add(&mut registry, host, address, Memory::load(&self.0.folders.of(host))))
    }

    fn add(
        &self,
        to: &mut Registry,
        host: HostId,
        address: Address,
        memory: Memory,
    ) -> Arc<Remote> {
        let needs = (self.0.ssh.clone(), address.clone(), self.0.may_dial.subscribe());
        let dial = move || {
            let (ssh, address, mut may_dial) = needs.clone();
            async move {
                may_dial.wait_for(|&may| may).await.map_err(|it| Code::Internal.because(it))?;
                let (reader, writer) = ssh.dial(&address).await?;
                Ok(Transport::new(reader, writer))
            }
        };
        let outbox = self.0.folders.of(host).join("outbox");
        let link = RemoteLink::open(address.to_string(), outbox, dial);
        let remote = Remote::new(host, address, link, memory, self.0.merger.clone());
        to.remotes.insert(host, remote.clone());
        remote
    }

    fn find(&self, address: &Address) -> Option<Arc<Remote>> {
        self.remotes().into_iter().find(|remote| remote.address == *address)
    }

    fn remote(&self, host: HostId) -> Result<Arc<Remote>> {
        let found = lock(&self.0.registry).remotes.get(&host).cloned();
        found.ok_or_else(|| Code::NotFound.because("That host is no longer listed. Add it again."))
    }

    fn remotes(&self) -> Vec<Arc<Remote>> {
        lock(&self.0.registry).remotes.values().cloned().collect()
    }
}
