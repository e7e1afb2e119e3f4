//! Puts the window's parts together, and keeps them linked to an engine.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lectern_config::{Environment, Home};
use lectern_model::{Code, Commands, HostId, Result, SessionId, WorkspaceId};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::connection::Heard;
use crate::desktop::{Desktop, DesktopHandle};
use crate::handover::Handover;
use crate::hosts::{HostEvent, Hosts, OneHost};
use crate::launch::EngineCommand;
use crate::link::Link;
use crate::quitting::Quitting;
use crate::rendering::Rendering;
use crate::screen::{Frame, Screen, WindowUpdate};
use crate::settings::LiveSettings;
use crate::ssh::Ssh;
use crate::tabs::Tabs;

/// An engine that dies this often within one window's life is not started again.
const RESTART_LIMIT: u32 = 3;
const RECONNECT_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Workbench(pub(crate) Arc<Parts>);

pub(crate) struct Parts {
    pub engine: Hosts,
    pub screen: Screen,
    pub desktop: DesktopHandle,
    pub tabs: Tabs,
    pub handover: Handover,
    pub rendering: Rendering,
    pub settings: LiveSettings,
    pub quitting: Quitting,
    pub ssh: Ssh,
    /// Held while a second launch is served, so that two of one folder make one session.
    raising: tokio::sync::Mutex<()>,
    home: Home,
    command: EngineCommand,
}

impl Workbench {
    /// Gives nothing if another window is open. `command` starts an engine if none runs, and
    /// `environment` is added to that of ssh and the editors.
    pub async fn open(
        home: Home,
        command: EngineCommand,
        desktop: Arc<dyn Desktop>,
        environment: Vec<(String, String)>,
    ) -> Result<Option<Self>> {
        let (local, screen) = (Link::default(), Screen::default());
        let desktop = DesktopHandle::new(desktop, home.clone());
        let environment = Arc::new(Environment::new(&home, environment));
        let ssh = Ssh::new(home.clone(), environment.clone(), screen.clone(), command.0.clone());
        let (engine, events) = Hosts::new(local.clone(), ssh.clone(), screen.clone(), &home);
        let workbench = Self(Arc::new(Parts {
            tabs: Tabs::new(engine.clone(), desktop.clone()),
            handover: Handover::new(
                engine.clone(),
                ssh.clone(),
                desktop.clone(),
                screen.clone(),
                &home,
                environment,
            ),
            rendering: Rendering::new(engine.clone()),
            settings: LiveSettings::new(home.settings.clone(), desktop.clone(), screen.clone()),
            quitting: Quitting::new(local, desktop.clone(), screen.clone()),
            engine,
            screen,
            desktop,
            ssh,
            raising: tokio::sync::Mutex::default(),
            home,
            command,
        }));
        let Some(heard) = workbench.connect().await? else { return Ok(None) };
        tokio::spawn(workbench.clone().listen(heard));
        tokio::spawn(workbench.clone().follow_hosts(events));
        Ok(Some(workbench))
    }

    /// Sends `page` what a composer needs, then all else, then each change. It replaces any
    /// earlier page.
    pub async fn attach(&self, page: impl Fn(Frame) + Send + 'static) -> Result<()> {
        self.0.engine.begin_again();
        self.0.screen.attach(page)?;
        let report = self.0.settings.settings().await?;
        self.0.screen.tell(WindowUpdate::Settings { report });
        self.0.quitting.remind();
        self.0.ssh.remind();
        self.0.engine.local().subscribe().await
    }

    pub async fn open_folder(&self, folder: PathBuf) -> Result<SessionId> {
        self.0.tabs.open_folder(folder).await
    }

    /// Opens what a launch names: a canonical folder, or an `ssh://` URL.
    pub async fn launch(&self, place: String) -> Result<()> {
        self.0.tabs.launch(place).await
    }

    /// One host, for the commands that have no id to say where they go.
    pub fn on(&self, host: HostId) -> OneHost {
        self.0.engine.on(host)
    }

    pub async fn move_workspace(&self, workspace: WorkspaceId, folder: PathBuf) -> Result<()> {
        self.0.tabs.move_workspace(workspace, folder).await
    }

    /// Adds files that were dropped on the window to the active session's draft. Only the desktop
    /// calls this, as the page must not name files outside a root.
    pub async fn drop_files(&self, files: Vec<PathBuf>) {
        let dropped = async {
            let active = self.0.tabs.active().await;
            let session =
                active.ok_or_else(|| Code::BadRequest.because("Open a session first."))?;
            let attached = self.0.handover.attach_files(session, files).await?;
            self.0.screen.tell(WindowUpdate::Dropped { session, attached });
            Ok(())
        };
        self.0.screen.report(dropped.await);
    }

    /// Ends the window's turns on this machine. With no other client, returns once the engine has
    /// closed the store.
    pub async fn quit(&self) -> Result<()> {
        let engine = &self.0.engine;
        let leave_local = async {
            let connection = engine.local().connection().await?;
            engine.local().set(Some(Err(Code::Internal.because("Lectern is closing."))));
            connection.leave().await
        };
        let (local, remote) = tokio::join!(leave_local, engine.leave());
        local.and(remote)
    }

    async fn connect(&self) -> Result<Option<UnboundedReceiver<Heard>>> {
        let (connection, heard) = self.0.command.connect(&self.0.home).await?;
        let Some(layout) = connection.claim_window().await? else {
            return connection.leave().await.map(|()| None);
        };
        if self.0.screen.is_attached() {
            connection.subscribe().await?;
        }
        self.0.engine.local().set(Some(Ok(connection)));
        self.0.tabs.restore(layout).await?;
        Ok(Some(heard))
    }

    /// Tries twice, as the first try can meet what is left of the engine that died.
    async fn reconnect(&self) -> Result<Option<UnboundedReceiver<Heard>>> {
        match self.connect().await {
            Err(error) => tracing::warn!(%error, "could not reach a new engine at once"),
            connected => return connected,
        }
        tokio::time::sleep(RECONNECT_PAUSE).await;
        self.connect().await
    }

    async fn listen(self, mut heard: UnboundedReceiver<Heard>) {
        let (engine, screen) = (self.0.engine.local(), &self.0.screen);
        for restarts in 0.. {
            while let Some(news) = heard.recv().await {
                self.hear(news);
            }
            if engine.connection().await.is_err() {
                return;
            }
            engine.set(None);
            let stopped = |more| {
                Code::Internal.because(format!("Lectern's engine stopped unexpectedly{more}"))
            };
            let connected =
                if restarts < RESTART_LIMIT { self.reconnect().await } else { Ok(None) };
            match connected
                .and_then(|it| it.ok_or_else(|| stopped(". Quit Lectern, and start it again.")))
            {
                Ok(next) => {
                    heard = next;
                    screen.report(Err(stopped(
                        ", and has been started again. Running turns were cut short.",
                    )));
                }
                Err(error) => {
                    engine.set(Some(Err(error.clone())));
                    return screen.report(Err(error));
                }
            }
        }
    }

    async fn follow_hosts(self, mut events: UnboundedReceiver<HostEvent>) {
        while let Some(event) = events.recv().await {
            let parts = self.0.clone();
            tokio::spawn(async move {
                let outcome = match event {
                    HostEvent::Notify(notification) => parts.desktop.notify(notification).await,
                    HostEvent::Gone(sessions) => parts.tabs.forget(&sessions).await,
                    HostEvent::Emptied(host) => parts.engine.release_host(host).await,
                    HostEvent::Confirm(opened) => parts.tabs.confirm(opened).await,
                };
                parts.screen.report(outcome);
            });
        }
    }

    fn hear(&self, news: Heard) {
        let parts = self.0.clone();
        match news {
            Heard::Frame(frame) => parts.engine.show_local(frame),
            Heard::Raise { folder } => drop(tokio::spawn(async move {
                let _alone = parts.raising.lock().await;
                let raised = async {
                    if let Some(folder) = folder {
                        parts.tabs.launch(folder).await?;
                    }
                    parts.desktop.raise().await
                };
                parts.screen.report(parts.engine.raised(raised.await.err()).await);
            })),
        }
    }
}

/// The window's own commands hide those of the engine that have the same name.
impl Commands for Workbench {
    async fn request(&self, command: Value) -> Result<Value> {
        self.0.engine.request(command).await
    }
}
