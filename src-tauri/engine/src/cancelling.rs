//! Slow work that the user can call off. Each flow chooses where it is safe to stop.

use std::collections::HashMap;

use lectern_model::{Cancellable, Code, Error, Result};
use tokio::sync::watch;

use crate::hub::Engine;

/// Dropping a sender calls its work off.
#[derive(Default)]
struct Running(HashMap<Cancellable, watch::Sender<()>>);

/// Tells a flow whether it has been called off, which closes the channel.
#[derive(Clone)]
pub struct Cancel(watch::Receiver<()>);

impl Cancel {
    pub fn is_asked(&self) -> bool {
        self.0.has_changed().is_err()
    }

    pub fn check(&self) -> Result<()> {
        if self.is_asked() { Err(cancelled()) } else { Ok(()) }
    }

    /// Stops waiting for a `flow` that leaves nothing behind. It runs on, since one that is
    /// dropped could be half way through starting Codex.
    pub async fn or_finish<T: Send + 'static>(
        &self,
        flow: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let mut asked = self.0.clone();
        tokio::select! {
            biased;
            _ = asked.changed() => Err(cancelled()),
            done = tokio::spawn(flow) => done.map_err(|error| Code::Internal.because(error))?,
        }
    }
}

fn cancelled() -> Error {
    Code::Cancelled.because("Cancelled.")
}

/// Does nothing if the work is over, or past the point where it can stop.
pub async fn cancel(engine: &Engine, work: Cancellable) -> Result<()> {
    engine.with(move |hub| Ok(hub.state::<Running>().0.remove(&work))).await.map(drop)
}

pub async fn begin_cancellable(engine: &Engine, work: Cancellable) -> Result<Cancel> {
    engine
        .with(move |hub| {
            let running = &mut hub.state::<Running>().0;
            running.retain(|_, sender| !sender.is_closed());
            Ok(Cancel(running.entry(work).or_default().subscribe()))
        })
        .await
}
