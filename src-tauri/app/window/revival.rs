//! Reloads the page when the webview's process dies. The core has all that it showed.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tauri::Webview;

/// A page that dies as it loads is retried at this pace, and no faster.
const GAP: Duration = Duration::from_secs(3);

/// Tauri has this hook on macOS only, so WebKitGTK is asked directly.
#[cfg(target_os = "linux")]
pub fn watch(webview: &Webview) -> tauri::Result<()> {
    use webkit2gtk::WebViewExt;

    let revived = webview.clone();
    webview.with_webview(|platform| {
        platform.inner().connect_web_process_terminated(move |_, _| revive(&revived));
    })
}

pub fn revive(webview: &Webview) {
    static EARLIEST: Mutex<Option<Instant>> = Mutex::new(None);

    tracing::error!("the webview's process died");
    let mut earliest = EARLIEST.lock().unwrap_or_else(|poison| poison.into_inner());
    let due = earliest.map_or_else(Instant::now, |earliest| earliest.max(Instant::now()));
    *earliest = Some(due + GAP);
    let webview = webview.clone();
    tauri::async_runtime::spawn(async move {
        tokio::time::sleep_until(due.into()).await;
        if let Err(error) = webview.reload() {
            tracing::error!(%error, "could not reload the page");
        }
    });
}
