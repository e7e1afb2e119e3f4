//! Opens the window, or hands over to the one that is open.

#[cfg(target_os = "linux")]
mod collector;
#[cfg(target_os = "linux")]
mod drawing;
mod frame;
mod menu;
mod notifications;
mod quitting;
mod revival;
mod workbench;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use lectern_config::{Home, canonical_folder};
use lectern_model::{Code, Error, Result};
use lectern_workbench::{Frame, is_url, parse_url};
use serde_json::Value;
use tauri::async_runtime::{block_on, spawn};
use tauri::ipc::Channel;
use tauri::{AppHandle, DragDropEvent, RunEvent, WindowEvent};

#[tauri::command]
async fn call(app: AppHandle, name: String, args: Value) -> Result<Value> {
    workbench::get(&app).await?.call(&name, args).await
}

#[tauri::command]
async fn subscribe(app: AppHandle, channel: Channel<Frame>) -> Result<()> {
    let send = move |frame| {
        if let Err(error) = channel.send(frame) {
            tracing::warn!(%error, "the window missed a frame");
        }
    };
    workbench::get(&app).await?.attach(send).await
}

pub fn open(home: Home, folder: Option<&Path>) -> Result<ExitCode> {
    #[cfg(target_os = "linux")]
    let options = collector::Options::set();
    let folder = folder.map(checked_place).transpose()?;
    if block_on(workbench::hand_over(&home, folder.clone()))? {
        return Ok(ExitCode::SUCCESS);
    }
    lectern_cli::log::start(&home.logs)?;
    let app = frame::build(&home).map_err(failed)?;
    #[cfg(target_os = "linux")]
    options.remove();
    quitting::exit_on_signals(app.handle());
    let desktop = Arc::new(crate::desktop::TauriDesktop(app.handle().clone()));
    workbench::start(app.handle(), desktop, home, folder);
    app.run(|app, event| {
        quitting::intercept(app, &event);
        match event {
            RunEvent::WindowEvent {
                event: WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }),
                ..
            } => drop(spawn(drop_files(app.clone(), paths))),
            // The process ends right after this event, and runs no destructor.
            RunEvent::Exit => block_on(workbench::quit(app)),
            _ => {}
        }
    });
    Ok(ExitCode::SUCCESS)
}

/// A URL as it is, or a folder's one true name.
fn checked_place(folder: &Path) -> Result<String> {
    match folder.to_str().filter(|text| is_url(text)) {
        Some(url) => parse_url(url).map(|_| url.to_owned()),
        None => canonical_folder(folder),
    }
}

async fn drop_files(app: AppHandle, paths: Vec<PathBuf>) {
    // Without a workbench, the window says why and has no composer.
    if let Ok(workbench) = workbench::get(&app).await {
        workbench.drop_files(paths).await;
    }
}

fn failed(error: tauri::Error) -> Error {
    Code::Internal.because(format!("Could not open the window: {error}."))
}
