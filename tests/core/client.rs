//! Drives the core as the window does: commands in, and a copy of what its frames say.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use lectern_model::{
    BackendState, Block, BlockId, BlockRef, BlockState, Content, Layout, PageSpan, Queue, Result,
    Session, SessionId, Update, WorkspaceId,
};
use lectern_tests::{Commands, Remote, Scratch, eventually, open_workbench};
use lectern_workbench::ScreenUpdate::{Engine, Window};
use lectern_workbench::{Frame, ScreenUpdate, WindowUpdate, Workbench};
use serde_json::Value;

use crate::transport;

/// It stands for the [`Workbench`] inside.
pub struct Client {
    app: Workbench,
    seen: Arc<Mutex<Seen>>,
    /// Where its folders are opened, when the scenarios run over ssh.
    remote: Option<Remote>,
}

/// What a window would know.
#[derive(Default)]
pub struct Seen {
    pub layout: Layout,
    pub sessions: BTreeMap<SessionId, Session>,
    pub backends: HashMap<WorkspaceId, BackendState>,
    pub queue: Queue,
    /// The active session's, nested ones included.
    pub blocks: BTreeMap<BlockId, Block>,
    /// The session whose first page has come.
    pub shown: Option<SessionId>,
    /// Every update, as the window gets it.
    pub updates: Vec<Value>,
}

impl Seen {
    pub fn last_message(&self) -> Option<BlockId> {
        self.blocks.values().rfind(|block| kind_of(block) == "user").map(|block| block.id)
    }

    /// The first remote one, or null.
    pub fn host(&self) -> Value {
        let latest = self.updates.iter().rfind(|update| update["type"] == "hosts");
        latest.map_or(Value::Null, |update| update["hosts"][0].clone())
    }

    fn apply(&mut self, update: ScreenUpdate) {
        self.updates.push(serde_json::to_value(&update).unwrap());
        match update {
            Engine(Update::Layout { layout }) => self.layout = layout,
            Engine(Update::Sessions { sessions }) => {
                self.sessions.extend(sessions.into_iter().map(|s| (s.id, s)))
            }
            Engine(Update::Backend { workspace, state }) => {
                drop(self.backends.insert(workspace, state))
            }
            Engine(Update::Queue { queue, .. }) => self.queue = queue,
            Engine(Update::Shown { .. }) => (self.shown, self.blocks) = Default::default(),
            Window(WindowUpdate::Row { row, .. }) => {
                drop(self.blocks.insert(row.block.id, row.block))
            }
            Window(WindowUpdate::Page { session, page }) => {
                if page.parent.is_none()
                    && matches!(page.span, PageSpan::End | PageSpan::Around { .. })
                {
                    self.blocks.clear();
                }
                self.blocks.extend(page.rows.into_iter().map(|row| (row.block.id, row.block)));
                self.shown = Some(session);
            }
            _ => {}
        }
    }
}

impl std::ops::Deref for Client {
    type Target = Workbench;

    fn deref(&self) -> &Workbench {
        &self.app
    }
}

impl Client {
    pub async fn start(scratch: &Scratch) -> Self {
        Self::start_with(scratch, &[]).await
    }

    /// As if Lectern had also inherited these `variables`.
    pub async fn start_with(scratch: &Scratch, variables: &[(&str, &str)]) -> Self {
        let mut environment = scratch.env();
        environment.extend(variables.iter().map(|&(name, value)| (name.into(), value.into())));
        let (remote, home) = transport::arrange(scratch, &environment).await;
        let knows_host = remote.is_some() && home.data.join("hosts/1/address").exists();
        let app = open_workbench(home, environment).await;
        let seen = Arc::new(Mutex::new(Seen::default()));
        let (copy, core, runtime) = (seen.clone(), app.clone(), tokio::runtime::Handle::current());
        let window = move |frame: Frame| {
            let mut seen = copy.lock().unwrap();
            frame.updates.into_iter().for_each(|update| seen.apply(update));
            if frame.acknowledge {
                let core = core.clone();
                runtime.spawn(async move { core.acknowledge().await });
            }
        };
        app.attach(window).await.unwrap();
        let client = Self { app, seen, remote };
        if knows_host {
            // A command waits only a moment for a host that is still being dialled.
            let is_online = |seen: &Seen| seen.host()["state"]["type"] == "online";
            client.until("the host", |seen| is_online(seen).then_some(())).await;
        }
        client
    }

    pub async fn open_folder(&self, folder: PathBuf) -> Result<SessionId> {
        match &self.remote {
            Some(remote) => self.app.open_remote(remote.url(&folder)).await,
            None => self.app.open_folder(folder).await,
        }
    }

    pub async fn quit(&self) -> Result<()> {
        let outcome = self.app.quit().await;
        if let Some(remote) = &self.remote {
            transport::end_engine(remote).await;
        }
        outcome
    }

    /// The scratch's first. An id's top byte is its host.
    pub fn workspace(&self) -> WorkspaceId {
        WorkspaceId(u32::from_be_bytes([self.remote.is_some().into(), 0, 0, 1]))
    }

    /// For the commands that have no id to say where they go.
    pub fn engine(&self) -> impl Commands {
        self.app.on(self.workspace().host())
    }

    /// Starts Lectern with a session in `folder`.
    pub async fn open(scratch: &Scratch, folder: &Path) -> (Self, SessionId) {
        let client = Self::start(scratch).await;
        let session = client.open_folder(folder.to_owned()).await.unwrap();
        client.until_shown(session).await;
        (client, session)
    }

    /// Quits, starts again, and waits for the session that was active.
    pub async fn restart(self, scratch: &Scratch) -> Self {
        self.quit().await.unwrap();
        drop(self);
        let client = Self::start(scratch).await;
        client.until("the first page", |seen| seen.shown).await;
        client
    }

    pub fn seen<T>(&self, read: impl FnOnce(&Seen) -> T) -> T {
        read(&self.seen.lock().unwrap())
    }

    pub async fn until<T>(&self, what: &str, check: impl Fn(&Seen) -> Option<T>) -> T {
        let describe =
            |seen: &Seen| format!("{:#?} {:?} {:#?}", seen.sessions, seen.backends, seen.blocks);
        eventually(what, async || self.seen(|seen| check(seen).ok_or_else(|| describe(seen)))).await
    }

    pub async fn until_shown(&self, session: SessionId) {
        self.until("the session", |seen| (seen.shown == Some(session)).then_some(())).await;
    }

    pub async fn until_session(&self, id: SessionId, test: impl Fn(&Session) -> bool) -> Session {
        self.until("the session's state", |seen| {
            seen.sessions.get(&id).filter(|s| test(s)).cloned()
        })
        .await
    }

    /// Waits for the active session to have such a block, and gives the latest.
    pub async fn block(&self, kind: &str, state: BlockState) -> (BlockRef, Content) {
        self.until(&format!("a {state:?} {kind} block"), |seen| {
            let block = seen.blocks.values().rfind(|b| kind_of(b) == kind && b.state == state)?;
            Some((place(seen.shown?, block), block.content.clone()))
        })
        .await
    }

    /// Sends a message to the active session, and waits for its turn to end.
    pub async fn turn(&self, session: SessionId, text: &str) {
        let before = self.seen(Seen::last_message);
        self.send(session, text.into()).await.unwrap();
        self.until("the message", |seen| (seen.last_message() > before).then_some(())).await;
        self.until_idle(session).await;
    }

    /// Waits until the answer to the session's last message, whole or not, is just this.
    pub async fn until_answer(&self, session: SessionId, answer: &str) {
        eventually(answer, async || {
            let said = self.latest_answer(session).await.unwrap();
            if said == answer { Ok(()) } else { Err(said) }
        })
        .await;
    }

    pub async fn until_idle(&self, session: SessionId) -> Session {
        self.until_session(session, |session| session.turn_started_at.is_none()).await
    }

    /// The active session's blocks, less notices and debug, each as "kind State: text".
    pub async fn lines(&self) -> Vec<String> {
        let (session, blocks) =
            self.until("a page", |seen| Some((seen.shown?, seen.blocks.clone()))).await;
        let mut lines = Vec::new();
        let is_shown = |block: &&Block| match &block.content {
            Content::Error { message, .. } => !is_about_slowness(message),
            _ => !["notice", "debug"].contains(&&*kind_of(block)),
        };
        for block in blocks.values().filter(is_shown) {
            let text = self.entry(place(session, block)).await.unwrap().text;
            let line = format!("{} {:?}: {}", kind_of(block), block.state, text.trim());
            lines.push(line.trim_end_matches([':', ' ']).to_owned());
        }
        lines
    }
}

/// Whether Codex was slow depends on the machine.
pub fn is_about_slowness(error: &str) -> bool {
    ["slow to answer", "does not answer the request to stop"].iter().any(|it| error.contains(it))
}

pub fn kind_of(block: &Block) -> String {
    serde_json::to_value(&block.content).unwrap()["kind"].as_str().unwrap().to_owned()
}

fn place(session: SessionId, block: &Block) -> BlockRef {
    BlockRef { session, parent: block.parent, id: block.id }
}
