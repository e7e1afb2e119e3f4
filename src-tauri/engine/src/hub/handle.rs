//! How flows reach the hub. A flow is an async function that waits on Codex or the disk, and visits
//! the hub with short jobs.

use std::any::Any;
use std::pin::Pin;
use std::sync::{Arc, mpsc};

use lectern_config::{Environment, Home, blocking};
use lectern_model::{BlockRef, Code, Entry, Error, Result};
use lectern_store::Unread;
use tokio::sync::{oneshot, watch};
use tokio_util::sync::CancellationToken;

use super::Hub;
use super::clients::ClientId;
use super::events::HubEvent;
use super::work::Owner;

pub type Job = Box<dyn FnOnce(&mut Hub) -> Result<()> + Send>;
type Answer = Box<dyn Any + Send>;
type Question = Box<dyn FnOnce(&mut Hub) -> Answer + Send>;

#[derive(Clone)]
pub struct Engine {
    jobs: mpsc::Sender<Job>,
    pub runtime: tokio::runtime::Handle,
    pub home: Arc<Home>,
    pub environment: Arc<Environment>,
    /// Cancelled by a panic in the hub, whose state can then be half-changed. The engine has to
    /// quit, and a client starts another.
    pub broken: CancellationToken,
    /// Cancelled by `lectern quit`.
    pub told_to_quit: CancellationToken,
    /// Marked whenever work begins, ends, or starts or stops waiting for the user.
    pub work_changed: watch::Sender<()>,
    /// Owns the work that is begun through [`Self::with`].
    caller: Option<Owner>,
}

impl Engine {
    /// Also gives the jobs for the hub to run. Call it within a Tokio runtime.
    pub fn new(home: Home, environment: Environment) -> (Self, mpsc::Receiver<Job>) {
        let ((jobs, inbox), runtime) = (mpsc::channel(), tokio::runtime::Handle::current());
        let (home, environment) = (home.into(), environment.into());
        let (broken, told_to_quit, work_changed, caller) = Default::default();
        (
            Self { jobs, runtime, home, environment, broken, told_to_quit, work_changed, caller },
            inbox,
        )
    }

    /// A handle whose work ends with `client`.
    pub fn called_by(&self, client: ClientId) -> Self {
        Self { caller: Some(Owner::Client(client)), ..self.clone() }
    }

    /// A handle whose work outlives every client.
    pub fn detached(&self) -> Self {
        Self { caller: Some(Owner::Nobody), ..self.clone() }
    }

    /// Runs `job` on the hub, which it must not hold up. If the job saves, this waits for that.
    pub async fn with<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Hub) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let answer = self.ask(Box::new(|hub| Box::new(job(hub)))).await;
        *answer.map_err(|_| closed_error())?.downcast().expect("a job gives its type")
    }

    /// It is not generic, as the program would hold a copy for each of hundreds of callers.
    fn ask(&self, job: Question) -> oneshot::Receiver<Answer> {
        let ((reply, wait), caller) = (oneshot::channel(), self.caller);
        self.post(move |hub| {
            let requests = hub.unsaved.requests();
            hub.work.caller = caller;
            let result = job(hub);
            hub.work.caller = None;
            let reply = move |_: &mut Hub| {
                // A caller that has gone no longer wants the result.
                drop(reply.send(result));
                Ok(())
            };
            if hub.unsaved.requests() == requests {
                return reply(hub);
            }
            hub.after_save(Box::new(reply));
            Ok(())
        });
        wait
    }

    /// Returns once all that has changed so far is on disk, or the user has been warned.
    pub async fn save(&self) -> Result<()> {
        self.with(|hub| {
            hub.save();
            Ok(())
        })
        .await
    }

    /// A block with all of its parts, whose files are read away from the hub.
    pub async fn entry(&self, at: BlockRef) -> Result<Entry> {
        self.read(self.with(move |hub| hub.unread(at)).await?).await
    }

    pub async fn read(&self, block: Unread) -> Result<Entry> {
        let at = block.at;
        let read = if block.has_files() { blocking(|| block.read()).await } else { block.read() };
        read.inspect_err(|error| self.note_loss(at, error))
    }

    /// Like [`Hub::recall`] and then `job`, for a block that can be long.
    pub async fn with_recalled<T: Send + 'static>(
        &self,
        at: BlockRef,
        job: impl FnOnce(&mut Hub, Entry) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let entry = self.entry(at).await?;
        self.with(move |hub| {
            hub.load_conversation(at.session)?.transcript.recall(entry);
            let entry = hub.recall(at)?;
            job(hub, entry)
        })
        .await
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
        self.spawn_boxed(Box::pin(flow(self.clone())));
    }

    /// All flows share this one copy of Tokio's task.
    fn spawn_boxed(&self, flow: Pin<Box<dyn Future<Output = Result<()>> + Send>>) {
        let engine = self.clone();
        self.runtime.spawn(async move {
            if let Err(error) = flow.await {
                engine.post(|_| Err(error));
            }
        });
    }
}

pub fn closed_error() -> Error {
    Code::Internal.because("Lectern's engine is closing. Try again in a moment.")
}
