//! Stops the Codex of a workspace that nobody is using. The next need starts another.

use std::time::Duration;

use crate::Lectern;
use crate::error::Result;
use crate::hub::Hub;
use crate::workspace::WorkspaceId;

impl Lectern {
    /// Lasts as long as the process of this generation.
    pub(super) async fn stop_when_idle(
        self,
        id: WorkspaceId,
        generation: u32,
        limit: Duration,
    ) -> Result<()> {
        let mut wait = Some(limit);
        while let Some(time) = wait {
            tokio::time::sleep(time).await;
            wait = self.with(move |hub| hub.stop_if_idle(id, generation, limit)).await?;
        }
        Ok(())
    }
}

impl Hub {
    /// Gives the time until the next look, if the process lives on.
    fn stop_if_idle(
        &mut self,
        id: WorkspaceId,
        generation: u32,
        limit: Duration,
    ) -> Result<Option<Duration>> {
        let backend = self.backend(id);
        if backend.generation != generation {
            return Ok(None);
        }
        let left = backend.used_at.and_then(|at| limit.checked_sub(at.elapsed()));
        // A sign-in may be waiting for the browser.
        if left.is_some() || backend.is_in_trouble() || self.is_busy(id, None) {
            return Ok(Some(left.unwrap_or(limit)));
        }
        tracing::info!(workspace = id, "stopping an idle Codex");
        self.stop_backend(id).map(|()| None)
    }
}
