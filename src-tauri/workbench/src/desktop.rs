//! What the window needs of the desktop, and the commands that only pass through to it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lectern_config::{Home, Settings, blocking};
use lectern_model::{Code, Notification, Result};

const NOTIFICATION_CHARS: usize = 200;

/// Every method may block.
pub trait Desktop: Send + Sync + 'static {
    fn pick_folder(&self, title: &str) -> Option<PathBuf>;
    fn pick_files(&self, _images_only: bool) -> Vec<PathBuf> {
        Vec::new()
    }
    /// Asks where to save a file, suggesting a name. A desktop without dialogs cancels.
    fn pick_save_path(&self, _name: &str) -> Option<PathBuf> {
        None
    }
    fn open_url(&self, url: &str) -> Result<()>;
    /// Opens a file or folder with the program that the system picks.
    fn open_path(&self, path: &Path) -> Result<()>;
    /// Shows a file in the file manager, without opening it.
    fn reveal(&self, path: &Path) -> Result<()> {
        self.open_path(path.parent().unwrap_or(path))
    }
    fn copy(&self, text: &str) -> Result<()>;
    /// Brings the window to the front.
    fn raise(&self);
    /// A desktop without notifications drops it.
    fn notify(&self, _notification: &Notification) {}
    /// Scales the page.
    fn zoom(&self, _factor: f64) -> Result<()> {
        Ok(())
    }
    /// Ends the program, which calls [`crate::Workbench::quit`] on its way out.
    fn quit(&self) {}
}

#[derive(Clone)]
pub struct DesktopHandle {
    desktop: Arc<dyn Desktop>,
    home: Home,
}

impl DesktopHandle {
    pub fn new(desktop: Arc<dyn Desktop>, home: Home) -> Self {
        Self { desktop, home }
    }

    pub async fn raise(&self) -> Result<()> {
        self.ask(|desktop| {
            desktop.raise();
            Ok(())
        })
        .await
    }

    /// Unless the user has turned them off.
    pub async fn notify(&self, notification: Notification) -> Result<()> {
        let path = self.home.settings.clone();
        self.ask(move |desktop| {
            if Settings::load_for(&path, "notifications")?.notifications {
                desktop.notify(&as_text(notification));
            }
            Ok(())
        })
        .await
    }

    /// Runs `ask` where it may block.
    pub async fn ask<T: Send + 'static>(
        &self,
        ask: impl FnOnce(&dyn Desktop) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let desktop = self.desktop.clone();
        blocking(move || ask(desktop.as_ref())).await
    }

    pub async fn open_url(&self, url: String) -> Result<()> {
        match url::Url::parse(&url) {
            Ok(url) if matches!(url.scheme(), "http" | "https" | "mailto") => {
                self.ask(move |desktop| desktop.open_url(url.as_str())).await
            }
            _ => Err(Code::BadRequest.because(
                "Only http, https and mailto links can be opened. Copy this one instead.",
            )),
        }
    }

    pub async fn copy_text(&self, text: String) -> Result<()> {
        self.ask(move |desktop| desktop.copy(&text)).await
    }

    pub async fn set_zoom(&self, factor: f64) -> Result<()> {
        if !(0.5..=2.0).contains(&factor) {
            return Err(Code::BadRequest.because("The zoom has to be from 0.5 to 2."));
        }
        self.ask(move |desktop| desktop.zoom(factor)).await
    }

    pub async fn log_error(&self, message: String) -> Result<()> {
        tracing::error!(target: "ui", "{message}");
        Ok(())
    }

    /// Opens the latest log file.
    pub async fn open_log(&self) -> Result<()> {
        let folder = self.home.logs.clone();
        self.ask(move |desktop| {
            let files = std::fs::read_dir(&folder).map_err(|error| {
                Code::NotFound.because(format!("Cannot list the logs: {error}. Restart Lectern."))
            })?;
            // Their names end with the date.
            let latest = files.flatten().map(|file| file.path()).max();
            desktop.open_path(&latest.unwrap_or(folder))
        })
        .await
    }
}

/// Linux desktops read a notification's body as markup, which can have links and local images.
fn as_text(Notification { session, title, body }: Notification) -> Notification {
    let short = |text: &str| {
        String::from_iter(text.replace(char::is_control, " ").chars().take(NOTIFICATION_CHARS))
    };
    Notification {
        session,
        title: short(&title),
        body: short(&body).replace('<', "‹").replace('>', "›"),
    }
}

#[test]
fn a_notification_has_no_markup_and_no_endless_text() {
    let (title, body) = ("a\0".repeat(1000), "<img src='file:///a'>".to_owned());
    let shown = as_text(Notification { session: lectern_model::SessionId(1), title, body });
    assert_eq!((shown.title, &*shown.body), ("a ".repeat(100), "‹img src='file:///a'›"));
}
