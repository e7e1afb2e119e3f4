//! Stops the Codex of a workspace that nobody is using. The next need starts another.

use std::time::Duration;

use lectern_model::{Result, WorkspaceId};

use super::{backend_of, is_busy, stop_backend};
use crate::hub::{Engine, Hub};

/// Lasts as long as the process of this generation.
pub(super) async fn stop_when_idle(
    engine: Engine,
    id: WorkspaceId,
    generation: u32,
    limit: Duration,
) -> Result<()> {
    let mut wait = Some(limit);
    while let Some(time) = wait {
        tokio::time::sleep(time).await;
        wait = engine.with(move |hub| stop_if_idle(hub, id, generation, limit)).await?;
    }
    Ok(())
}

/// Gives the time until the next look, if the process lives on.
fn stop_if_idle(
    hub: &mut Hub,
    id: WorkspaceId,
    generation: u32,
    limit: Duration,
) -> Result<Option<Duration>> {
    let backend = backend_of(hub, id);
    if backend.generation != generation {
        return Ok(None);
    }
    let left = backend.used_at.and_then(|at| limit.checked_sub(at.elapsed()));
    // A sign-in may be waiting for the browser.
    if left.is_some() || backend.is_in_trouble() || is_busy(hub, id, None) {
        return Ok(Some(left.unwrap_or(limit)));
    }
    tracing::info!(workspace = %id, "stopping an idle Codex");
    stop_backend(hub, id).map(|()| None)
}
