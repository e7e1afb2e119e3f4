//! Work that must not hold up the async runtime.

use lectern_model::{Code, Result};

/// Runs work that blocks, or is heavy, away from the runtime.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Code::Internal.because(error))?
}
