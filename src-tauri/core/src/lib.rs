//! Workspaces, sessions, transcripts, the store and settings. It knows nothing of Tauri.
//!
//! One thread, the hub, owns all state. [`Lectern`] is a handle to it, and its async methods are
//! the flows that wait on Codex, the disk or the desktop between visits to the hub.

pub mod attention;
mod backend;
pub mod branching;
pub mod changes;
pub mod composer;
pub mod contract;
mod desktop;
mod diagnostics;
pub mod doctor;
mod environment;
mod error;
pub mod export;
pub mod history;
mod home;
mod hub;
pub mod instance;
pub mod links;
mod palette;
mod roots;
pub mod search;
pub mod session;
pub mod settings;
pub mod store;
pub mod transcript;
mod view;
pub mod workspace;
pub mod worktrees;

use std::sync::{Arc, mpsc};

pub use backend::BackendState;
pub use desktop::Desktop;
pub use error::{Code, Error, Result};
pub use home::{Home, make_private};
use hub::{Hub, Job};
use tokio::sync::oneshot;

#[derive(Clone)]
pub struct Lectern {
    jobs: mpsc::Sender<Job>,
    runtime: tokio::runtime::Handle,
    home: Arc<Home>,
    desktop: Arc<dyn Desktop>,
    environment: Arc<environment::Environment>,
}

impl Lectern {
    /// Opens the store and starts the hub. Call it within a Tokio runtime.
    /// `environment` is added to that of every program that it starts.
    pub fn start(
        home: Home,
        desktop: Arc<dyn Desktop>,
        environment: Vec<(String, String)>,
    ) -> Result<Self> {
        home.create()?;
        let (store, rebuilt) = store::Store::open_or_rebuild(&home.store())?;
        let environment = environment::Environment::new(&home, environment);
        let (jobs, inbox) = mpsc::channel();
        let runtime = tokio::runtime::Handle::current();
        let app =
            Self { jobs, runtime, home: home.into(), desktop, environment: environment.into() };
        let mut hub = Hub::load(app.clone(), store)?;
        hub.unsaved.rebuilt = rebuilt;
        let thread = std::thread::Builder::new().name("hub".into());
        thread.spawn(move || hub.run(inbox)).map_err(|error| Code::Internal.because(error))?;
        Ok(app)
    }

    /// Saves everything, ends every Codex and closes the store.
    pub async fn quit(&self) -> Result<()> {
        if let Err(error) = self.close_turns().await {
            tracing::warn!(%error, "open turns are left to the next launch");
        }
        let (closed, wait) = oneshot::channel();
        backend::wait_for(self.with(|hub| Ok(hub.close(closed))).await?).await?;
        wait.await.map_err(|_| closed_error())?
    }

    /// Runs `job` on the hub, which it must not hold up.
    async fn with<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Hub) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, wait) = oneshot::channel();
        self.post(move |hub| {
            // A caller that has gone no longer wants the result.
            drop(reply.send(job(hub)));
            Ok(())
        });
        wait.await.map_err(|_| closed_error())?
    }

    /// Like [`Self::with`], without waiting. The user is told of an error.
    fn post(&self, job: impl FnOnce(&mut Hub) -> Result<()> + Send + 'static) {
        if self.jobs.send(Box::new(job)).is_err() {
            tracing::debug!("dropped a job that came after the hub had closed");
        }
    }

    /// Runs a flow in the background. The user is told of an error.
    fn spawn<F>(&self, flow: impl FnOnce(Self) -> F)
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let (app, flow) = (self.clone(), flow(self.clone()));
        self.runtime.spawn(async move {
            if let Err(error) = flow.await {
                app.post(|_| Err(error));
            }
        });
    }
}

/// Runs work that blocks, or is heavy, away from the hub and the runtime.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Code::Internal.because(error))?
}

fn closed_error() -> Error {
    Code::Internal.because("Lectern is closing.")
}
