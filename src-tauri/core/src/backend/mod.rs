//! One Codex process for each workspace, started on first need.

mod account;
mod hooks;
mod idle;
mod orphans;
mod routing;
mod state;
mod strays;

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lectern_codex::event::{CustomPrompt, Event};
use lectern_codex::{Codex, Launch, Signal};
pub use state::BackendState;
use tokio::task::JoinHandle;

use crate::Lectern;
use crate::contract::Update;
use crate::error::{Code, Error, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::settings::Settings;
use crate::transcript::Parent;
use crate::workspace::WorkspaceId;

/// This many deaths in a row, and it waits for the user.
const CRASH_LIMIT: u32 = 4;
const FIRST_BACKOFF: Duration = Duration::from_millis(200);
/// A death after this long a life is not part of a loop.
const HEALTHY_LIFE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Backend {
    pub state: BackendState,
    pub process: Option<Codex>,
    /// Counts processes, so that a late word from an old one is ignored.
    generation: u32,
    starting: Arc<tokio::sync::Mutex<()>>,
    /// Earlier processes on their way out. They hold their threads until they are gone.
    pub ending: Vec<JoinHandle<()>>,
    /// Where the process was started.
    folder: Option<FolderId>,
    started_at: Option<Instant>,
    used_at: Option<Instant>,
    crashes: u32,
    /// The threads that the process has loaded.
    threads: HashMap<String, (SessionId, Parent)>,
    /// Events that came before their thread was known.
    strays: HashMap<String, Vec<Event>>,
    /// What the process said to no thread in particular, for every session that it serves.
    notices: Vec<Event>,
    /// The user's prompts, if the process has listed them.
    pub prompts: Option<Vec<CustomPrompt>>,
}

impl Backend {
    pub fn serves(&self, session: SessionId) -> bool {
        self.threads.values().any(|&route| route == (session, None))
    }

    pub fn threads_of(&self, session: SessionId) -> Vec<(String, Parent)> {
        let threads = self.threads.iter().filter(|(_, (owner, _))| *owner == session);
        threads.map(|(thread, (_, parent))| (thread.clone(), *parent)).collect()
    }

    /// Stops routing a session's threads, and names them.
    pub fn release(&mut self, session: SessionId) -> Vec<String> {
        let released = self.threads.extract_if(|_, (owner, _)| *owner == session);
        released.map(|(thread, _)| thread).collect()
    }

    pub fn proved_healthy(&mut self) {
        self.crashes = 0;
    }

    pub fn is_in_trouble(&self) -> bool {
        use BackendState::{Ready, Starting, Stopped};
        !matches!(self.state, Stopped | Starting | Ready { .. })
    }

    pub fn sessions(&self) -> Vec<SessionId> {
        let own_threads = self.threads.values().filter(|(_, parent)| parent.is_none());
        own_threads.map(|(session, _)| *session).collect()
    }
}

/// What a folder keeps when it is renamed: its device and its inode.
#[derive(Clone, Copy, PartialEq)]
struct FolderId(u64, u64);

impl FolderId {
    fn of(path: &str) -> Option<Self> {
        Path::new(path).metadata().ok().map(|folder| Self(folder.dev(), folder.ino()))
    }
}

enum Need {
    Running(Codex),
    Start(Start),
}

struct Start {
    generation: u32,
    crashes: u32,
    folder: String,
    ending: Vec<JoinHandle<()>>,
}

impl Lectern {
    /// The workspace's process, started if need be.
    pub(crate) async fn codex(&self, id: WorkspaceId) -> Result<Codex> {
        let starting = self.with(move |hub| {
            hub.workspace(id)?;
            Ok(hub.backend(id).starting.clone())
        });
        let _alone = starting.await?.lock_owned().await;
        loop {
            let Start { generation, crashes, folder, ending } =
                match self.with(move |hub| hub.need(id)).await? {
                    Need::Running(codex) => return Ok(codex),
                    Need::Start(start) => start,
                };
            wait_for(ending).await?;
            tokio::time::sleep(FIRST_BACKOFF * ((1 << crashes) - 1)).await;
            let (launch, idle_limit) = match self.launch(&folder).await {
                Ok(launch) => launch,
                Err(error) => return self.with(move |hub| Err(hub.unusable(id, error))).await,
            };
            let (app, folder) = (self.clone(), FolderId::of(&folder));
            let sink = move |signal| app.post(move |hub| hub.hear(id, generation, signal));
            let spawned = Codex::spawn(launch, sink).await;
            if let Some(codex) =
                self.with(move |hub| hub.spawned(id, generation, folder, spawned)).await?
            {
                self.spawn(|app| app.stop_when_idle(id, generation, idle_limit));
                self.check_account(id, &codex, None).await?;
            }
        }
    }

    /// How to start the process, and how long it may then go unused.
    async fn launch(&self, folder: &str) -> Result<(Launch, Duration)> {
        if !Path::new(folder).is_dir() {
            return Err(Code::NotFound.because(format!(
                "The folder {folder} is gone. Put it back, or choose \"Locate folder\"."
            )));
        }
        let settings = Settings::load(&self.home.settings)?;
        let launch = Launch {
            command: settings.backend_command,
            args: settings.backend_args,
            cwd: folder.into(),
            env: self.environment.for_backend().await,
        };
        Ok((launch, Duration::from_secs(settings.backend_idle_seconds.into())))
    }

    pub async fn restart_backend(&self, workspace: WorkspaceId) -> Result<()> {
        self.with(move |hub| hub.stop_backend(workspace)).await?;
        let codex = self.codex(workspace).await?;
        tracing::info!(workspace, pid = codex.pid(), "restarted Codex");
        Ok(())
    }
}

impl Hub {
    pub fn backend(&mut self, id: WorkspaceId) -> &mut Backend {
        self.backends.entry(id).or_default()
    }

    /// Whether ending the workspace's process would cut anything short. Of a session that is
    /// `asking` for a new process, only the work that this one already has counts.
    pub fn is_busy(&self, id: WorkspaceId, asking: Option<SessionId>) -> bool {
        let is_served = |session| self.backends.get(&id).is_some_and(|it| it.serves(session));
        self.conversations.iter().any(|(&session, conversation)| {
            conversation.is_busy()
                && self.session(session).is_ok_and(|it| it.workspace == id)
                && (asking != Some(session) || (is_served(session) && self.is_working(session)))
        })
    }

    /// Ends the process and forgets its troubles. The next need starts another.
    pub fn stop_backend(&mut self, id: WorkspaceId) -> Result<()> {
        self.workspace(id)?;
        self.backend(id).crashes = 0;
        self.retire(id, None)
    }

    /// Turns an error that concerns the whole backend into its state.
    pub fn diagnose(&mut self, id: WorkspaceId, error: lectern_codex::Error) -> Error {
        match &error {
            lectern_codex::Error::NotFound { command } => {
                self.set_backend_state(id, BackendState::Missing { command: command.clone() });
            }
            lectern_codex::Error::BadConfig(detail) => {
                self.set_backend_state(id, BackendState::BadConfig { detail: detail.clone() });
            }
            _ if self.backend(id).state == BackendState::Starting => {
                return self.unusable(id, error.into());
            }
            _ => {}
        }
        error.into()
    }

    fn unusable(&mut self, id: WorkspaceId, error: Error) -> Error {
        self.set_backend_state(id, BackendState::Unusable { message: error.message.clone() });
        error
    }

    fn set_backend_state(&mut self, workspace: WorkspaceId, state: BackendState) {
        if self.backend(workspace).state != state {
            self.backend(workspace).state = state.clone();
            self.viewer.tell(Update::Backend { workspace, state });
        }
    }

    fn need(&mut self, id: WorkspaceId) -> Result<Need> {
        let workspace = self.workspace(id)?.clone();
        if workspace.removed {
            return Err(Code::NotFound.because("Add the folder again to go on in it."));
        }
        let backend = self.backend(id);
        backend.used_at = Some(Instant::now());
        if let Some(codex) = &backend.process {
            return Ok(Need::Running(codex.clone()));
        }
        if backend.crashes >= CRASH_LIMIT {
            return Err(Code::Backend.because("Codex keeps crashing. Retry once that is mended."));
        }
        backend.generation += 1;
        let (generation, crashes) = (backend.generation, backend.crashes);
        let ending = std::mem::take(&mut backend.ending);
        self.set_backend_state(id, BackendState::Starting);
        Ok(Need::Start(Start { generation, crashes, folder: workspace.path, ending }))
    }

    /// Gives the process if it is now the workspace's, and nothing if another should be tried.
    fn spawned(
        &mut self,
        id: WorkspaceId,
        generation: u32,
        folder: Option<FolderId>,
        spawned: std::result::Result<Codex, lectern_codex::Error>,
    ) -> Result<Option<Codex>> {
        let backend = self.backend(id);
        match spawned {
            Ok(codex) if backend.generation == generation => {
                tracing::info!(
                    workspace = id,
                    pid = codex.pid(),
                    version = codex.version(),
                    "started Codex"
                );
                (backend.process, backend.started_at) = (Some(codex.clone()), Some(Instant::now()));
                backend.folder = folder;
                return Ok(Some(codex));
            }
            Ok(outdated) => self.shut_down(id, outdated),
            Err(lectern_codex::Error::Exited { stderr }) => {
                self.hear(
                    id,
                    generation,
                    Signal::Exited { reason: "Codex ended as it started.".into(), stderr },
                )?;
            }
            Err(error) => return Err(self.diagnose(id, error)),
        }
        Ok(None)
    }

    fn hear(&mut self, id: WorkspaceId, generation: u32, signal: Signal) -> Result<()> {
        let backend = self.backend(id);
        match signal {
            _ if backend.generation != generation => Ok(()),
            Signal::Event(envelope) => {
                backend.used_at = Some(Instant::now());
                self.route(id, envelope)
            }
            Signal::Exited { reason, stderr } => {
                tracing::warn!(workspace = id, reason, "Codex ended");
                let healthy = backend.started_at.is_some_and(|at| at.elapsed() > HEALTHY_LIFE);
                backend.crashes = if healthy { 1 } else { backend.crashes + 1 };
                self.retire(id, Some((&reason, &stderr)))
            }
        }
    }

    /// Drops all that belonged to the current process. `crash` has its reason and stderr.
    fn retire(&mut self, id: WorkspaceId, crash: Option<(&str, &str)>) -> Result<()> {
        let backend = self.backend(id);
        let sessions = backend.sessions();
        let next = Backend {
            state: backend.state.clone(),
            generation: backend.generation + 1,
            starting: backend.starting.clone(),
            ending: std::mem::take(&mut backend.ending),
            crashes: backend.crashes,
            ..Backend::default()
        };
        let state = match crash.filter(|_| next.crashes >= CRASH_LIMIT) {
            Some((_, stderr)) => BackendState::Crashing { stderr: stderr.to_owned() },
            None => BackendState::Stopped,
        };
        if let Some(codex) = std::mem::replace(backend, next).process {
            self.shut_down(id, codex);
        }
        self.set_backend_state(id, state);
        sessions.into_iter().try_for_each(|session| self.abandon(session, crash))
    }

    pub fn shut_down(&mut self, id: WorkspaceId, codex: Codex) {
        let ending = self.app.runtime.spawn(async move { codex.shutdown().await });
        self.backend(id).ending.push(ending);
    }
}

pub async fn wait_for(ending: Vec<JoinHandle<()>>) -> Result<()> {
    for process in ending {
        process.await.map_err(|error| Code::Internal.because(error))?;
    }
    Ok(())
}
