//! Stops the Codex of a workspace that nobody is using. The next need starts another.

use std::time::{Duration, Instant};

use lectern_model::{Result, WorkspaceId};

use super::{Backend, get, is_needed, stop};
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
    let is_needed = is_needed(hub, id, None);
    let backend = get(hub, id);
    if backend.generation != generation {
        return Ok(None);
    }
    if let Some(wait) = next_look(backend, is_needed, limit, Instant::now()) {
        return Ok(Some(wait));
    }
    tracing::info!(workspace = %id, "stopping an idle Codex");
    stop(hub, id).map(|()| None)
}

/// Nothing if the process is to stop `now`.
fn next_look(
    backend: &Backend,
    is_needed: bool,
    limit: Duration,
    now: Instant,
) -> Option<Duration> {
    let left = backend.used_at.and_then(|at| limit.checked_sub(now - at));
    // A sign-in may be waiting for the browser.
    left.or((is_needed || backend.is_in_trouble()).then_some(limit))
}

#[test]
fn a_process_stops_after_the_limit_unless_it_is_needed_or_waits_for_a_sign_in() {
    let (used, seconds) = (Instant::now(), Duration::from_secs);
    let mut backend = Backend { used_at: Some(used), ..Backend::default() };
    let limit = seconds(60);
    assert_eq!(next_look(&backend, false, limit, used + seconds(45)), Some(seconds(15)));
    assert_eq!(next_look(&backend, false, limit, used + seconds(61)), None);
    assert_eq!(next_look(&backend, true, limit, used + seconds(61)), Some(limit));
    backend.state = lectern_model::BackendState::SignedOut { error: None };
    assert_eq!(next_look(&backend, false, limit, used + seconds(61)), Some(limit));
}
