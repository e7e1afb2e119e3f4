//! How flows reach the hub. A flow is an async function that waits on Codex or the disk, and visits
//! the hub with short jobs.

use std::sync::{Arc, mpsc};

use lectern_config::{Environment, Home};
use lectern_model::{BlockRef, Code, Error, Result};
use tokio::sync::oneshot;

use super::Hub;
use super::events::HubEvent;

pub type Job = Box<dyn FnOnce(&mut Hub) -> Result<()> + Send>;

#[derive(Clone)]
pub struct Engine {
    jobs: mpsc::Sender<Job>,
    pub runtime: tokio::runtime::Handle,
    pub home: Arc<Home>,
    pub environment: Arc<Environment>,
}

impl Engine {
    /// Also gives the jobs for the hub to run. Call it within a Tokio runtime.
    pub fn new(home: Home, environment: Environment) -> (Self, mpsc::Receiver<Job>) {
        let ((jobs, inbox), runtime) = (mpsc::channel(), tokio::runtime::Handle::current());
        (Self { jobs, runtime, home: home.into(), environment: environment.into() }, inbox)
    }

    /// Runs `job` on the hub, which it must not hold up.
    pub async fn with<T: Send + 'static>(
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
    pub fn post(&self, job: impl FnOnce(&mut Hub) -> Result<()> + Send + 'static) {
        if self.jobs.send(Box::new(job)).is_err() {
            tracing::debug!("dropped a job that came after the hub had closed");
        }
    }

    /// Tells the features if reading a block failed for want of its file.
    pub fn note_loss(&self, at: BlockRef, error: &Error) {
        if error.code == Code::StoreDamaged {
            self.post(move |hub| hub.emit(&HubEvent::BlockLost(at)));
        }
    }

    /// Runs a flow in the background. The user is told of an error.
    pub fn spawn<F>(&self, flow: impl FnOnce(Self) -> F)
    where
        F: Future<Output = Result<()>> + Send + 'static,
    {
        let (engine, flow) = (self.clone(), flow(self.clone()));
        self.runtime.spawn(async move {
            if let Err(error) = flow.await {
                engine.post(|_| Err(error));
            }
        });
    }
}

pub fn closed_error() -> Error {
    Code::Internal.because("Lectern is closing.")
}
