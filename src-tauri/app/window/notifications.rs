//! Clicks on desktop notifications. A notification's id is its session's.

use lectern_model::SessionId;
use lectern_workbench::Desktop;
use tauri::AppHandle;
use tauri_plugin_notification::NotificationExt;

use crate::desktop::TauriDesktop;

/// A click on a notification shows its session.
pub fn follow_clicks(app: &AppHandle) {
    let handle = app.clone();
    let following = app.notification().on_action(move |action| {
        let Some(session) = action.notification().map(|it| SessionId(it.id().cast_unsigned()))
        else {
            return;
        };
        let app = handle.clone();
        tauri::async_runtime::spawn(async move {
            let shown = async { super::workbench::get(&app).await?.show_session(session).await };
            if let Err(error) = shown.await {
                tracing::info!(%error, "a notification outlived its session");
            }
            TauriDesktop(app).raise();
        });
    });
    if let Err(error) = following {
        tracing::warn!(%error, "cannot follow clicks on notifications");
    }
}
