//! Tells the window how a checkout is getting on, and tells git when it is called off.

use std::time::Duration;

use lectern_git::Watcher;
use lectern_model::{Cancellable, Result, Update};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::cancelling;
use crate::hub::Engine;

/// Of the lines that come within this time, the window gets the last.
const PACE: Duration = Duration::from_millis(100);

/// Dropping it takes the progress off the window.
pub(super) struct Progress {
    cancel: CancellationToken,
    latest: watch::Sender<String>,
}

impl Watcher for Progress {
    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    fn progress(&self, line: &str) {
        self.latest.send_replace(line.to_owned());
    }
}

pub(super) async fn begin_checkout(engine: &Engine, work: Cancellable) -> Result<Progress> {
    let cancel = cancelling::begin(engine, work).await?;
    let (latest, mut lines) = watch::channel(String::new());
    engine.spawn(|engine| async move {
        let tell = |line| {
            engine.post(move |hub| {
                hub.tell(Update::Progress { work, line });
                Ok(())
            });
        };
        while lines.changed().await.is_ok() {
            tell(Some(lines.borrow_and_update().clone()));
            tokio::time::sleep(PACE).await;
        }
        tell(None);
        Ok(())
    });
    Ok(Progress { cancel, latest })
}
