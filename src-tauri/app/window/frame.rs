//! The Tauri app: its plugins, its one window, and where they keep their files.

use lectern_config::Home;
use tauri::utils::config::AppDirectoriesOverride;
use tauri::{App, WebviewUrl, WebviewWindowBuilder};
use tauri_plugin_window_state::StateFlags;

use super::{menu, notifications, revival};
use crate::desktop::WINDOW;

pub fn build(home: &Home) -> tauri::Result<App> {
    let mut context = tauri::generate_context!();
    // The window's size and the webview's storage both go here.
    let folder = AppDirectoriesOverride::Root(home.data.join("window"));
    context.config_mut().app.app_directories_override = Some(folder);
    let remembered = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(remembered).build())
        .invoke_handler(tauri::generate_handler![super::call, super::subscribe]);
    #[cfg(target_os = "macos")]
    let builder = builder.on_web_content_process_terminate(revival::revive);
    let app = builder.build(context)?;
    set_up(&app).map(|()| app)
}

fn set_up(app: &App) -> tauri::Result<()> {
    if cfg!(target_os = "macos") {
        app.set_menu(menu::build(app.handle())?)?;
    }
    notifications::follow_clicks(app.handle());
    let window = WebviewWindowBuilder::new(app, WINDOW, WebviewUrl::default())
        .title("Lectern")
        .inner_size(1280.0, 800.0)
        .min_inner_size(720.0, 420.0)
        .on_navigation(|url| url.scheme() == "tauri")
        .on_document_title_changed(|window, title| {
            if let Err(error) = window.set_title(&title) {
                tracing::warn!(%error, "could not set the window's title");
            }
        })
        .build();
    #[cfg(target_os = "linux")]
    let window = window.and_then(|window| {
        super::drawing::wait_for_page(window.as_ref())?;
        revival::watch(window.as_ref())
    });
    window.map(drop)
}
