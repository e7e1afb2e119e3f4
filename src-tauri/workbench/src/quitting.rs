//! The question before quitting while anything would be lost.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lectern_model::{Commands, Result};

use crate::desktop::DesktopHandle;
use crate::link::Link;
use crate::screen::{Screen, WindowUpdate};

/// An engine that cannot say what runs must not keep the user from quitting.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Quitting {
    engine: Link,
    desktop: DesktopHandle,
    screen: Screen,
    /// The user has been asked, and has not answered.
    is_asking: AtomicBool,
}

impl Quitting {
    pub fn new(engine: Link, desktop: DesktopHandle, screen: Screen) -> Self {
        Self { engine, desktop, screen, is_asking: AtomicBool::new(false) }
    }

    /// Quits, unless something runs; then the window asks. A second request while it asks is a
    /// yes, so a page that cannot show the question never keeps the user from quitting.
    pub async fn request_quit(&self) -> Result<()> {
        let was_asking = self.is_asking.swap(true, Ordering::SeqCst);
        let is_at_work = tokio::time::timeout(PATIENCE, self.engine.is_at_work());
        let ask = !was_asking && matches!(is_at_work.await, Ok(Ok(true)));
        if ask {
            self.remind();
        }
        self.desktop
            .ask(move |desktop| {
                if ask {
                    desktop.raise()
                } else {
                    desktop.quit()
                }
                Ok(())
            })
            .await
    }

    /// Answers the question with no.
    pub async fn cancel_quit(&self) -> Result<()> {
        self.is_asking.store(false, Ordering::SeqCst);
        Ok(())
    }

    /// Shows the question, if it is open.
    pub fn remind(&self) {
        if self.is_asking.load(Ordering::SeqCst) {
            self.screen.tell(WindowUpdate::AskToQuit);
        }
    }
}
