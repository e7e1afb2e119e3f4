//! The ways to quit. The user's go through the core, which may ask first; a signal never does.

use std::time::Duration;

use tauri::async_runtime::spawn;
use tauri::{AppHandle, RunEvent, WindowEvent};
use tokio::signal::unix::{SignalKind, signal};

/// Longer than the slowest clean exit.
const EXIT_PATIENCE: Duration = Duration::from_secs(10);

/// Takes the close button and the menu's Quit.
pub fn intercept(app: &AppHandle, event: &RunEvent) {
    match event {
        RunEvent::WindowEvent { event: WindowEvent::CloseRequested { api, .. }, .. } => {
            api.prevent_close();
        }
        RunEvent::MenuEvent(item) if item.id() == super::menu::QUIT => {}
        _ => return,
    }
    let app = app.clone();
    spawn(async move {
        let asked = async { super::core::get(&app).await?.request_quit().await };
        if let Err(error) = asked.await {
            tracing::warn!(%error, "could not ask before quitting");
            app.exit(0);
        }
    });
}

pub fn exit_on_signals(app: &AppHandle) {
    spawn(async {
        // Once it is caught, a write past `ulimit -f` fails like any other, and does not kill us.
        if let Err(error) = signal(SignalKind::from_raw(nix::libc::SIGXFSZ)) {
            tracing::warn!(%error, "cannot listen for a signal");
        }
    });
    for kind in [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup()] {
        let app = app.clone();
        spawn(async move {
            match signal(kind) {
                Ok(mut signals) => {
                    signals.recv().await;
                    exit(&app).await;
                }
                Err(error) => tracing::warn!(%error, "cannot listen for a signal"),
            }
        });
    }
}

/// Under one of its own alerts, GTK holds up the event loop, and with it the usual exit.
async fn exit(app: &AppHandle) {
    app.exit(0);
    tokio::time::sleep(EXIT_PATIENCE).await;
    super::core::quit(app).await;
    std::process::exit(0);
}
