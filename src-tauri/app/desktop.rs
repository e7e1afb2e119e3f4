//! The workbench's desktop, through Tauri's plugins. The webview has no access to them.

use std::path::{Path, PathBuf};

use lectern_model::{Code, IMAGE_EXTENSIONS, Notification, Result};
use lectern_workbench::Desktop;
use tauri::{AppHandle, Manager};
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_notification::NotificationExt;

/// The label of the one window.
pub const WINDOW: &str = "main";

pub struct TauriDesktop(pub AppHandle);

impl Desktop for TauriDesktop {
    fn pick_folder(&self, title: &str) -> Option<PathBuf> {
        let dialog = self.0.dialog().file().set_title(title);
        dialog.blocking_pick_folder()?.into_path().ok()
    }

    fn pick_save_path(&self, name: &str) -> Option<PathBuf> {
        let dialog = self.0.dialog().file().set_title("Export").set_file_name(name);
        dialog.blocking_save_file()?.into_path().ok()
    }

    fn pick_files(&self, images_only: bool) -> Vec<PathBuf> {
        let dialog = self.0.dialog().file();
        let dialog = match images_only {
            true => dialog.set_title("Attach images").add_filter("Images", &IMAGE_EXTENSIONS),
            false => dialog.set_title("Attach files"),
        };
        let picked = dialog.blocking_pick_files();
        picked.into_iter().flatten().filter_map(|file| file.into_path().ok()).collect()
    }

    fn open_url(&self, url: &str) -> Result<()> {
        tauri_plugin_opener::open_url(url, None::<&str>).map_err(|error| {
            Code::ExecFailed
                .because(format!("Could not open a browser: {error}. Copy the link instead."))
        })
    }

    fn open_path(&self, path: &Path) -> Result<()> {
        tauri_plugin_opener::open_path(path, None::<&str>).map_err(|error| {
            Code::ExecFailed.because(format!(
                "Failed to open file {}: {error}. Choose an editor in Settings.",
                path.display()
            ))
        })
    }

    fn reveal(&self, path: &Path) -> Result<()> {
        tauri_plugin_opener::reveal_item_in_dir(path).or_else(|error| {
            // On Linux, selecting the file takes D-Bus and a file manager that listens on it.
            tracing::debug!(%error, "could not select a file, so its folder is opened");
            self.open_path(path.parent().unwrap_or(path))
        })
    }

    fn copy(&self, text: &str) -> Result<()> {
        self.0.clipboard().write_text(text).map_err(|error| {
            Code::ClipboardUnavailable
                .because(format!("Clipboard not available: {error}. Try again."))
        })
    }

    /// The plugin sends it from another thread, and drops it where there is no D-Bus.
    fn notify(&self, Notification { session, title, body }: &Notification) {
        let builder = self.0.notification().builder().id(session.0.cast_signed());
        if let Err(error) = builder.title(title).body(body).show() {
            tracing::warn!(%error, "could not show a notification");
        }
    }

    fn zoom(&self, factor: f64) -> Result<()> {
        let Some(window) = self.0.get_webview_window(WINDOW) else { return Ok(()) };
        window
            .set_zoom(factor)
            .map_err(|e| Code::Internal.because(format!("Could not zoom: {e}. Try again.")))
    }

    fn quit(&self) {
        self.0.exit(0);
    }

    fn raise(&self) {
        let Some(window) = self.0.get_webview_window(WINDOW) else { return };
        if let Err(error) = window.unminimize().and_then(|()| window.set_focus()) {
            tracing::warn!(%error, "could not raise the window");
        }
    }
}
