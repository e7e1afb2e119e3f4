//! Keeps GTK from drawing a webview that has no page yet.
//!
//! Without a GPU, WebKitGTK's first draw waits half a second for a picture from the page's process.
//! One that is still starting is waiting for this process, so the launch stands still that long.

use std::cell::Cell;

use tauri::Webview;
use webkit2gtk::glib::object::ObjectExt;
use webkit2gtk::{HardwareAccelerationPolicy, LoadEvent, SettingsExt, WebViewExt};

pub fn wait_for_page(webview: &Webview) -> tauri::Result<()> {
    webview.with_webview(|platform| {
        let view = platform.inner();
        // With a GPU no draw waits, and none may be skipped: each one asks for the next frame.
        let policy = view.settings().map(|settings| settings.hardware_acceleration_policy());
        if policy != Some(HardwareAccelerationPolicy::Never) {
            return;
        }
        let skipping = Cell::new(Some(view.connect_local("draw", false, |_| Some(true.into()))));
        view.connect_load_changed(move |view, event| {
            // The page's first picture then brings a draw of its own.
            if event == LoadEvent::Committed
                && let Some(handler) = skipping.take()
            {
                view.disconnect(handler);
            }
        });
    })
}
