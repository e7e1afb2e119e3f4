//! Slow work that the user can call off. Each flow chooses where it is safe to stop.

use std::collections::HashMap;

use lectern_model::{Cancellable, Code, Error, Result};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::hub::Engine;

/// Dropping a guard calls its work off, so the engine's end does too.
#[derive(Default)]
struct Running(HashMap<Cancellable, DropGuard>);

pub fn check(token: &CancellationToken) -> Result<()> {
    if token.is_cancelled() { Err(cancelled()) } else { Ok(()) }
}

/// Stops waiting for a `flow` that leaves nothing behind. It runs on, since one that is dropped
/// could be half way through starting Codex.
pub async fn or_finish<T: Send + 'static>(
    token: &CancellationToken,
    flow: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    let done = token.run_until_cancelled(tokio::spawn(flow)).await.ok_or_else(cancelled)?;
    check(token)?;
    done.map_err(|error| Code::Internal.because(error))?
}

pub fn cancelled() -> Error {
    Code::Cancelled.because("Cancelled.")
}

/// Does nothing if the work is over, or past the point where it can stop.
pub async fn cancel(engine: &Engine, work: Cancellable) -> Result<()> {
    engine.with(move |hub| Ok(hub.state::<Running>().0.remove(&work))).await.map(drop)
}

pub async fn begin(engine: &Engine, work: Cancellable) -> Result<CancellationToken> {
    engine
        .with(move |hub| {
            let guard = hub.state::<Running>().0.entry(work);
            Ok(guard.or_insert_with(|| CancellationToken::new().drop_guard()).token().clone())
        })
        .await
}
