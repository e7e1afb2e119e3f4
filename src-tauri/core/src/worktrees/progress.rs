//! Tells the window how a checkout is getting on, and tells git when it is called off.

use std::time::Duration;

use lectern_git::Watcher;
use tokio::sync::watch;

use crate::Lectern;
use crate::attention::{Cancel, Cancellable};
use crate::contract::Update;
use crate::error::Result;

/// Of the lines that come within this time, the window gets the last.
const PACE: Duration = Duration::from_millis(100);

/// Dropping it takes the progress off the window.
pub(super) struct Progress {
    cancel: Cancel,
    latest: watch::Sender<String>,
}

impl Watcher for Progress {
    fn is_cancelled(&self) -> bool {
        self.cancel.is_asked()
    }

    fn progress(&self, line: &str) {
        self.latest.send_replace(line.to_owned());
    }
}

impl Lectern {
    pub(super) async fn begin_checkout(&self, work: Cancellable) -> Result<Progress> {
        let cancel = self.begin_cancellable(work).await?;
        let (latest, mut lines) = watch::channel(String::new());
        self.spawn(|app| async move {
            let tell = |line| {
                app.post(move |hub| {
                    hub.viewer.tell(Update::Progress { work, line });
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
}
