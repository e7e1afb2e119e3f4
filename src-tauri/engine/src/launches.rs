//! A second launch of the window, which is passed on to the first.

use std::time::Duration;

use lectern_model::{Code, Result};

use crate::hub::Engine;

const PATIENCE: Duration = Duration::from_secs(60);

pub async fn raise_window(engine: &Engine, folder: Option<String>) -> Result<bool> {
    let Some(answer) = engine.with(|hub| Ok(hub.ask_to_raise(folder))).await? else {
        return Ok(false);
    };
    match tokio::time::timeout(PATIENCE, answer).await {
        Ok(Ok(outcome)) => outcome.map(|()| true),
        // It was closing.
        Ok(Err(_)) => Ok(false),
        Err(_) => Err(Code::Internal
            .because("Lectern's window does not answer. Quit it, and start it again.")),
    }
}
