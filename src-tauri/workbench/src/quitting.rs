//! The ways out of the window, and the question before quitting while anything would be lost.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lectern_model::{Commands, Result};

use crate::desktop::DesktopHandle;
use crate::link::Link;
use crate::screen::{Screen, WindowUpdate};

/// An engine that cannot say what runs must not keep the user from quitting.
const PATIENCE: Duration = Duration::from_secs(5);
/// More than the engines that one window starts.
const ENGINES: u32 = 10;
/// For the link to notice that an engine has gone.
const BETWEEN_ENGINES: Duration = Duration::from_secs(1);

pub struct Quitting {
    engine: Link,
    desktop: DesktopHandle,
    screen: Screen,
    /// The user has been asked, and has not answered.
    is_asking: AtomicBool,
}

impl Quitting {
    pub fn new(engine: Link, desktop: DesktopHandle, screen: Screen) -> Self {
        tokio::spawn(follow_quit(engine.clone(), desktop.clone(), screen.clone()));
        Self { engine, desktop, screen, is_asking: AtomicBool::new(false) }
    }

    /// Quits, unless something runs; then the window asks. A second request while it asks is a
    /// yes, so a page that cannot show the question never keeps the user from quitting.
    pub async fn request_quit(&self) -> Result<()> {
        let was_asking = self.is_asking.swap(true, Ordering::SeqCst);
        let is_at_work = tokio::time::timeout(PATIENCE, self.engine.is_at_work());
        let ask = !was_asking && matches!(is_at_work.await, Ok(Ok(true)));
        if !ask {
            return quit(&self.desktop).await;
        }
        self.remind();
        self.desktop.raise().await
    }

    /// Quits, and leaves the window's work to the engine.
    pub async fn keep_working(&self) -> Result<()> {
        self.engine.detach().await?;
        quit(&self.desktop).await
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

/// Closes the window at `lectern quit`.
async fn follow_quit(engine: Link, desktop: DesktopHandle, screen: Screen) {
    for _ in 0..ENGINES {
        if engine.until_quit().await.is_ok() {
            return screen.report(quit(&desktop).await);
        }
        tokio::time::sleep(BETWEEN_ENGINES).await;
    }
}

async fn quit(desktop: &DesktopHandle) -> Result<()> {
    desktop
        .ask(|desktop| {
            desktop.quit();
            Ok(())
        })
        .await
}
