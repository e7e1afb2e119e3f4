//! Opens the window, or hands over to the one that is open.

pub mod core;
mod frame;
mod menu;
mod quitting;
mod revival;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lectern_core::contract::Frame;
use lectern_core::instance::{self, Request};
use lectern_core::workspace::canonical_folder;
use lectern_core::{Code, Error, Home, Result};
use serde_json::Value;
use tauri::async_runtime::{block_on, spawn};
use tauri::ipc::Channel;
use tauri::{AppHandle, DragDropEvent, RunEvent, WindowEvent};

pub const LABEL: &str = "main";

#[tauri::command]
async fn call(app: AppHandle, name: String, args: Value) -> Result<Value> {
    core::get(&app).await?.call(&name, args).await
}

#[tauri::command]
async fn subscribe(app: AppHandle, channel: Channel<Frame>) -> Result<()> {
    let send = move |frame| {
        if let Err(error) = channel.send(frame) {
            tracing::warn!(%error, "the window missed a frame");
        }
    };
    core::get(&app).await?.subscribe(send).await
}

pub fn open(home: Home, folder: Option<&Path>) -> Result<ExitCode> {
    let folder = folder.map(canonical_folder).transpose()?;
    if instance::ask::<()>(&home, &Request::Open { folder: folder.clone() })?.is_some() {
        return Ok(ExitCode::SUCCESS);
    }
    crate::log::start(&home.logs)?;
    let app = frame::build(&home).map_err(failed)?;
    quitting::exit_on_signals(app.handle());
    core::start(app.handle(), home, folder);
    app.run(|app, event| {
        quitting::intercept(app, &event);
        match event {
            RunEvent::WindowEvent {
                event: WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }),
                ..
            } => drop(spawn(drop_files(app.clone(), paths))),
            // The process ends right after this event, and runs no destructor.
            RunEvent::Exit => block_on(core::quit(app)),
            _ => {}
        }
    });
    Ok(ExitCode::SUCCESS)
}

async fn drop_files(app: AppHandle, paths: Vec<PathBuf>) {
    // Without a core, the window says why and has no composer.
    if let Ok(lectern) = core::get(&app).await {
        lectern.drop_files(paths);
    }
}

fn failed(error: tauri::Error) -> Error {
    Code::Internal.because(format!("Could not open the window: {error}."))
}
