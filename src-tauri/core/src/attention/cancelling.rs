//! Slow work that the user can call off. Each flow chooses where it is safe to stop.

use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use ts_rs::TS;

use crate::Lectern;
use crate::error::{Code, Error, Result};
use crate::session::SessionId;
use crate::workspace::WorkspaceId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Cancellable {
    NewWorktree { workspace: WorkspaceId },
    RestoreWorktree { session: SessionId },
    WorktreeLeftovers { session: SessionId },
    Fork { session: SessionId },
    Export { session: SessionId },
}

/// Tells a flow whether it has been called off, which closes the channel.
#[derive(Clone)]
pub(crate) struct Cancel(watch::Receiver<()>);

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

impl Lectern {
    /// Does nothing if the work is over, or past the point where it can stop.
    pub async fn cancel(&self, work: Cancellable) -> Result<()> {
        self.with(move |hub| Ok(hub.attention.cancellable.remove(&work))).await.map(drop)
    }

    pub(crate) async fn begin_cancellable(&self, work: Cancellable) -> Result<Cancel> {
        self.with(move |hub| {
            let running = &mut hub.attention.cancellable;
            running.retain(|_, sender| !sender.is_closed());
            Ok(Cancel(running.entry(work).or_default().subscribe()))
        })
        .await
    }
}
