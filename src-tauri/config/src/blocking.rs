//! Work that must not hold up the async runtime.

use std::any::Any;

use lectern_model::{Code, Result};

/// Runs work that blocks, or is heavy, away from the runtime.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let done = start(Box::new(|| Box::new(work()))).await;
    *done.map_err(|error| Code::Internal.because(error))?.downcast().expect("work gives its type")
}

type Outcome = Box<dyn Any + Send>;

/// It is not generic, as the program would hold a copy of Tokio's task for each caller.
fn start(work: Box<dyn FnOnce() -> Outcome + Send>) -> tokio::task::JoinHandle<Outcome> {
    tokio::task::spawn_blocking(work)
}
