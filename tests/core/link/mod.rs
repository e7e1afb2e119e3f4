//! A remote window's link, over a socket that can be cut at any byte. The window's `cuts` has ssh.

mod fuzz;
mod resuming;
mod untrusted;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use lectern_config::Home;
use lectern_model::{Code, Layout, Part, RawFrame};
use lectern_tests::*;
use lectern_workbench::{Heard, LinkState, RemoteLink, Transport};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::UnixStream;

/// Between a link and the scratch's engine.
#[derive(Default)]
struct Network {
    is_down: AtomicBool,
    /// What the engine says is lost.
    is_deaf: AtomicBool,
    /// If not 0, each connection is cut after another number of bytes below this, either way.
    lifespan: AtomicU64,
    dials: AtomicU64,
    from_engine: Mutex<Vec<u8>>,
    from_client: Mutex<Vec<u8>>,
    cut: tokio::sync::Notify,
}

impl Network {
    fn take_down(&self) {
        self.is_down.store(true, SeqCst);
        self.cut.notify_waiters();
    }

    fn mend(&self) {
        self.is_deaf.store(false, SeqCst);
        self.is_down.store(false, SeqCst);
    }

    async fn dial(self: Arc<Self>, home: Home) -> lectern_model::Result<Transport> {
        let engine = UnixStream::connect(home.socket()?).await.ok();
        let engine = engine.filter(|_| !self.is_down.load(SeqCst));
        let (from_engine, to_engine) = engine.ok_or(Code::Offline.because("Down."))?.into_split();
        let dial = self.dials.fetch_add(1, SeqCst);
        let (near, far) = tokio::io::duplex(4096);
        let (from_client, to_client) = tokio::io::split(far);
        tokio::spawn(async move {
            let never = AtomicBool::new(false);
            tokio::select! {
                () = self.carry(from_client, to_engine, &self.from_client, &never, dial * 7919) => {}
                () = self.carry(from_engine, to_client, &self.from_engine, &self.is_deaf, dial * 6007) => {}
                () = self.cut.notified() => {}
            }
        });
        let (reader, writer) = tokio::io::split(near);
        Ok(Transport::new(reader, writer))
    }

    async fn carry(
        &self,
        mut from: impl AsyncRead + Unpin,
        mut to: impl AsyncWrite + Unpin,
        record: &Mutex<Vec<u8>>,
        is_lost: &AtomicBool,
        seed: u64,
    ) {
        let (mut piece, mut carried) = ([0; 61], 0);
        while let Ok(count @ 1..) = from.read(&mut piece).await {
            carried += count as u64;
            if seed.checked_rem(self.lifespan.load(SeqCst)).is_some_and(|end| carried > end) {
                return;
            }
            record.lock().unwrap().extend(&piece[..count]);
            if !is_lost.load(SeqCst) && to.write_all(&piece[..count]).await.is_err() {
                return;
            }
        }
    }
}

/// It applies every frame, and retries at once whenever it is offline.
struct FarWindow {
    link: RemoteLink,
    frames: Arc<Mutex<Vec<RawFrame>>>,
}

impl FarWindow {
    async fn open(scratch: &Scratch, network: &Arc<Network>, session: SessionId) -> Self {
        let (network, home) = (network.clone(), Home::within(&scratch.lectern_home()));
        let dial = move || network.clone().dial(home.clone());
        let outbox = scratch.root().join("outbox");
        let (link, mut heard) = RemoteLink::open("build-box".into(), outbox, dial);
        let layout = Layout { tabs: vec![session], active: Some(session), ..Layout::default() };
        link.set_layout(layout).await.unwrap();
        link.subscribe().await.unwrap();
        let frames = Arc::new(Mutex::new(Vec::new()));
        let (applied, page, user) = (frames.clone(), link.clone(), link.clone());
        tokio::spawn(async move {
            while let Some(Heard::Frame(frame)) = heard.recv().await {
                let acknowledge = frame.acknowledge;
                applied.lock().unwrap().push(frame);
                if acknowledge {
                    page.acknowledge().await.ok();
                }
            }
        });
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(std::time::Duration::from_millis(20)).await;
                if matches!(*user.state().borrow(), LinkState::Offline { .. }) {
                    user.retry();
                }
            }
        });
        Self { link, frames }
    }

    async fn until_online(&self, is_online: bool) {
        eventually("the link", async || self.link.state().borrow().is_online() == is_online).await;
    }

    fn parts<T>(&self, pick: impl FnMut(&Part) -> Option<T>) -> Vec<T> {
        self.frames.lock().unwrap().iter().flat_map(|it| &it.parts).filter_map(pick).collect()
    }

    /// How often it has been sent everything afresh.
    fn beginnings(&self) -> usize {
        self.frames.lock().unwrap().iter().filter(|frame| frame.number == 0).count()
    }

    async fn until_page(&self, count: usize) {
        let pages = || self.parts(|part| matches!(part, Part::Page(..)).then_some(())).len();
        eventually("a page", async || pages() >= count).await;
    }
}
