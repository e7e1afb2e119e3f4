//! The ways to quit. The user's go through the workbench, which may ask first; a signal never does.

use std::time::Duration;

use tauri::async_runtime::spawn;
use tauri::{AppHandle, RunEvent, WindowEvent};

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
        let asked = async { super::workbench::get(&app).await?.request_quit().await };
        if let Err(error) = asked.await {
            tracing::warn!(%error, "could not ask before quitting");
            app.exit(0);
        }
    });
}

pub fn exit_on_signals(app: &AppHandle) {
    let app = app.clone();
    spawn(async move {
        match lectern_cli::told_to_end() {
            Ok(told) => {
                told.await;
                exit(&app).await;
            }
            Err(error) => tracing::warn!(%error, "signals will end Lectern at once"),
        }
    });
}

/// Under one of its own alerts, GTK holds up the event loop, and with it the usual exit.
async fn exit(app: &AppHandle) {
    app.exit(0);
    tokio::time::sleep(EXIT_PATIENCE).await;
    super::workbench::quit(app).await;
    std::process::exit(0);
}
