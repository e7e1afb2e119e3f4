//! One Codex process for each workspace, started on first need.

mod account;
mod crashes;
mod hooks;
mod idle;
mod orphans;
mod routes;
mod routing;
mod strays;

use std::collections::{BTreeSet, HashMap};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use account::{
    cancel_sign_in, sign_in_with_browser, sign_in_with_key, signed_in_codex, trust_folder,
};
use crashes::Crashes;
use lectern_codex::event::{CustomPrompt, Event};
use lectern_codex::{Codex, Launch, Signal};
use lectern_config::Settings;
use lectern_model::{BackendState, Code, Error, Result, SessionId, Update, WorkspaceId};
pub use orphans::{end_orphans, watch_for_orphans};
use routes::Routes;
pub use routing::adopt;
use tokio::task::JoinHandle;

use crate::hub::{Engine, Hub, HubEvent};

#[derive(Default)]
struct Backends(HashMap<WorkspaceId, Backend>);

#[derive(Default)]
pub struct Backend {
    state: BackendState,
    process: Option<Codex>,
    /// Counts processes, so that a late word from an old one is ignored.
    generation: u32,
    starting: Arc<tokio::sync::Mutex<()>>,
    /// Earlier processes on their way out. They hold their threads until they are gone.
    ending: Vec<JoinHandle<()>>,
    /// Where the process was started.
    folder: Option<FolderId>,
    started_at: Option<Instant>,
    used_at: Option<Instant>,
    crashes: Crashes,
    /// Of the threads that the process has loaded.
    pub routes: Routes,
    /// What the process said to no thread in particular, for every session that it serves.
    notices: Vec<Event>,
    /// The user's prompts, if the process has listed them.
    prompts: Option<Vec<CustomPrompt>>,
}

impl Backend {
    pub fn state(&self) -> &BackendState {
        &self.state
    }

    pub fn process(&self) -> Option<Codex> {
        self.process.clone()
    }

    pub fn prompts(&self) -> Option<Vec<CustomPrompt>> {
        self.prompts.clone()
    }

    /// Sessions that come later are no longer told that the project's settings are ignored.
    pub fn gained_trust(&mut self) {
        self.notices.retain(|notice| *notice != Event::UntrustedProject);
    }

    pub fn proved_healthy(&mut self) {
        self.crashes = Crashes::default();
    }

    pub fn is_in_trouble(&self) -> bool {
        use BackendState::{Ready, Starting, Stopped};
        !matches!(self.state, Stopped | Starting | Ready { .. })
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
    backoff: Duration,
    folder: String,
    ending: Vec<JoinHandle<()>>,
}

/// The workspace's process, started if need be.
pub async fn codex(engine: &Engine, id: WorkspaceId) -> Result<Codex> {
    let starting = engine.with(move |hub| {
        hub.workspace(id)?;
        Ok(get(hub, id).starting.clone())
    });
    let _alone = starting.await?.lock_owned().await;
    loop {
        let Start { generation, backoff, folder, ending } =
            match engine.with(move |hub| need(hub, id)).await? {
                Need::Running(codex) => return Ok(codex),
                Need::Start(start) => start,
            };
        wait_for(ending).await?;
        tokio::time::sleep(backoff).await;
        let (launch, idle_limit) = match launch(engine, &folder).await {
            Ok(launch) => launch,
            Err(error) => return engine.with(move |hub| Err(unusable(hub, id, error))).await,
        };
        let (hearer, folder) = (engine.clone(), FolderId::of(&folder));
        let sink = move |signal| hearer.post(move |hub| hear(hub, id, generation, signal));
        let spawned = Codex::spawn(launch, sink).await;
        if let Some(codex) =
            engine.with(move |hub| take_process(hub, id, generation, folder, spawned)).await?
        {
            engine.spawn(|engine| idle::stop_when_idle(engine, id, generation, idle_limit));
            account::check_account(engine, id, &codex, None).await?;
        }
    }
}

/// How to start the process, and how long it may then go unused.
async fn launch(engine: &Engine, folder: &str) -> Result<(Launch, Duration)> {
    if !Path::new(folder).is_dir() {
        return Err(Code::NotFound.because(format!(
            "The folder {folder} is gone. Put it back, or choose \"Locate folder\"."
        )));
    }
    let settings = Settings::load(&engine.home.settings)?;
    let launch = Launch {
        command: settings.backend_command,
        args: settings.backend_args,
        cwd: folder.into(),
        env: engine.environment.for_backend().await,
    };
    Ok((launch, Duration::from_secs(settings.backend_idle_seconds.into())))
}

pub async fn restart_backend(engine: &Engine, workspace: WorkspaceId) -> Result<()> {
    engine.with(move |hub| stop(hub, workspace)).await?;
    let codex = codex(engine, workspace).await?;
    tracing::info!(%workspace, pid = codex.pid(), "restarted Codex");
    Ok(())
}

pub fn get(hub: &mut Hub, id: WorkspaceId) -> &mut Backend {
    hub.state::<Backends>().0.entry(id).or_default()
}

/// The process of each workspace that has one.
pub fn running(hub: &Hub) -> Vec<(WorkspaceId, Codex)> {
    let backends = hub.peek::<Backends>().into_iter().flat_map(|all| &all.0);
    backends.filter_map(|(&id, backend)| Some((id, backend.process()?))).collect()
}

/// The sessions whose threads are loaded.
pub fn served_sessions(hub: &Hub) -> BTreeSet<SessionId> {
    let backends = hub.peek::<Backends>().into_iter().flat_map(|all| all.0.values());
    backends.flat_map(|backend| backend.routes.sessions()).collect()
}

/// Gives the processes that are on their way out.
pub fn stop_all(hub: &mut Hub) -> Vec<JoinHandle<()>> {
    for id in Vec::from_iter(hub.state::<Backends>().0.keys().copied()) {
        hub.attempt(|hub| stop(hub, id));
    }
    hub.state::<Backends>().0.values_mut().flat_map(|it| it.ending.drain(..)).collect()
}

/// Whether ending the workspace's process would cut anything short. Of a session that is
/// `asking` for a new process, only the work that this one already has counts.
pub fn is_needed(hub: &Hub, id: WorkspaceId, asking: Option<SessionId>) -> bool {
    let backend = hub.peek::<Backends>().and_then(|all| all.0.get(&id));
    if backend.is_some_and(|it| it.routes.has_followers()) {
        return true;
    }
    let is_served = |session| served_sessions(hub).contains(&session);
    hub.conversations().any(|(&session, conversation)| {
        conversation.is_in_use()
            && hub.session(session).is_ok_and(|it| it.workspace == id)
            && (asking != Some(session) || (is_served(session) && hub.is_working(session)))
    })
}

/// Ends the process and forgets its troubles. The next need starts another.
pub fn stop(hub: &mut Hub, id: WorkspaceId) -> Result<()> {
    hub.workspace(id)?;
    get(hub, id).crashes = Crashes::default();
    retire(hub, id, None)
}

/// Turns an error that concerns the whole backend into its state.
pub fn diagnose(hub: &mut Hub, id: WorkspaceId, error: lectern_codex::Error) -> Error {
    match &error {
        lectern_codex::Error::NotFound { command } => {
            set_state(hub, id, BackendState::Missing { command: command.clone() });
        }
        lectern_codex::Error::BadConfig(detail) => {
            set_state(hub, id, BackendState::BadConfig { detail: detail.clone() });
        }
        _ if get(hub, id).state == BackendState::Starting => {
            return unusable(hub, id, error.into());
        }
        _ => {}
    }
    error.into()
}

fn unusable(hub: &mut Hub, id: WorkspaceId, error: Error) -> Error {
    set_state(hub, id, BackendState::Unusable { message: error.message.clone() });
    error
}

fn set_state(hub: &mut Hub, workspace: WorkspaceId, state: BackendState) {
    if get(hub, workspace).state != state {
        get(hub, workspace).state = state.clone();
        hub.tell(Update::Backend { workspace, state });
    }
}

fn need(hub: &mut Hub, id: WorkspaceId) -> Result<Need> {
    let workspace = hub.workspace(id)?.clone();
    if workspace.removed {
        return Err(Code::NotFound.because("Add the folder again to go on in it."));
    }
    let backend = get(hub, id);
    backend.used_at = Some(Instant::now());
    if let Some(codex) = &backend.process {
        return Ok(Need::Running(codex.clone()));
    }
    let Some(backoff) = backend.crashes.backoff() else {
        return Err(Code::Backend.because("Codex keeps crashing. Retry once that is mended."));
    };
    backend.generation += 1;
    let generation = backend.generation;
    let ending = std::mem::take(&mut backend.ending);
    set_state(hub, id, BackendState::Starting);
    Ok(Need::Start(Start { generation, backoff, folder: workspace.path, ending }))
}

/// Gives the process if it is now the workspace's, and nothing if another should be tried.
fn take_process(
    hub: &mut Hub,
    id: WorkspaceId,
    generation: u32,
    folder: Option<FolderId>,
    spawned: std::result::Result<Codex, lectern_codex::Error>,
) -> Result<Option<Codex>> {
    let backend = get(hub, id);
    match spawned {
        Ok(codex) if backend.generation == generation => {
            tracing::info!(
                workspace = %id,
                pid = codex.pid(),
                version = codex.version(),
                "started Codex"
            );
            (backend.process, backend.started_at) = (Some(codex.clone()), Some(Instant::now()));
            backend.folder = folder;
            return Ok(Some(codex));
        }
        Ok(outdated) => shut_down(hub, id, outdated),
        Err(lectern_codex::Error::Exited { stderr }) => {
            hear(
                hub,
                id,
                generation,
                Signal::Exited { reason: "Codex ended as it started.".into(), stderr },
            )?;
        }
        Err(error) => return Err(diagnose(hub, id, error)),
    }
    Ok(None)
}

fn hear(hub: &mut Hub, id: WorkspaceId, generation: u32, signal: Signal) -> Result<()> {
    let backend = get(hub, id);
    match signal {
        _ if backend.generation != generation => Ok(()),
        Signal::Event(envelope) => {
            backend.used_at = Some(Instant::now());
            routing::route(hub, id, envelope)
        }
        Signal::Exited { reason, stderr } => {
            tracing::warn!(workspace = %id, reason, "Codex ended");
            backend.crashes.add(backend.started_at.map_or(Duration::ZERO, |at| at.elapsed()));
            retire(hub, id, Some((&reason, &stderr)))
        }
    }
}

/// Drops all that belonged to the current process. `crash` has its reason and stderr.
fn retire(hub: &mut Hub, id: WorkspaceId, crash: Option<(&str, &str)>) -> Result<()> {
    let backend = get(hub, id);
    let sessions = backend.routes.sessions();
    let next = Backend {
        state: backend.state.clone(),
        generation: backend.generation + 1,
        starting: backend.starting.clone(),
        ending: std::mem::take(&mut backend.ending),
        crashes: backend.crashes,
        ..Backend::default()
    };
    let state = match crash.filter(|_| next.crashes.backoff().is_none()) {
        Some((_, stderr)) => BackendState::Crashing { stderr: stderr.to_owned() },
        None => BackendState::Stopped,
    };
    if let Some(codex) = std::mem::replace(backend, next).process {
        shut_down(hub, id, codex);
    }
    set_state(hub, id, state);
    let crash = crash.map(|(reason, stderr)| (reason.to_owned(), stderr.to_owned()));
    sessions
        .into_iter()
        .try_for_each(|session| hub.emit(&HubEvent::BackendGone { session, crash: crash.clone() }))
}

fn shut_down(hub: &mut Hub, id: WorkspaceId, codex: Codex) {
    let ending = hub.engine().runtime.spawn(async move { codex.shutdown().await });
    get(hub, id).ending.push(ending);
}

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::Subscribed(client) => {
            let states = hub.state::<Backends>().0.iter().map(|(&id, it)| (id, it.state.clone()));
            for (workspace, state) in Vec::from_iter(states) {
                hub.tell_client(client, Update::Backend { workspace, state });
            }
        }
        HubEvent::ClientReady(_) => hub.engine().spawn(|engine| async move {
            engine.environment.for_backend().await;
            engine
                .environment
                .trouble()
                .await
                .map_or(Ok(()), |it| Err(Code::ExecFailed.because(it)))
        }),
        HubEvent::SaveEnded(_) => {
            let served = served_sessions(hub);
            hub.release_conversations(&served);
        }
        HubEvent::Deleted(session) => {
            hub.state::<Backends>().0.values_mut().for_each(|it| drop(it.routes.release(session)));
        }
        _ => {}
    }
    Ok(())
}

pub async fn wait_for(ending: Vec<JoinHandle<()>>) -> Result<()> {
    for process in ending {
        process.await.map_err(|error| Code::Internal.because(error))?;
    }
    Ok(())
}
