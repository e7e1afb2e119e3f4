//! Opens the window, or hands over to the one that is open.

mod frame;
mod menu;
mod quitting;
mod revival;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lectern_core::contract::Frame;
use lectern_core::instance::{self, Request};
use lectern_core::workspace::canonical_folder;
use lectern_core::{Code, Error, Home, Lectern, Result};
use serde_json::Value;
use tauri::async_runtime::block_on;
use tauri::ipc::Channel;
use tauri::{DragDropEvent, Manager, RunEvent, State, WindowEvent};

use crate::desktop::TauriDesktop;

pub const LABEL: &str = "main";
/// Another launch may hold the store and not be listening yet, or be about to end.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

/// A core that could not start fails every command, and the window shows why.
type Core = Result<Lectern>;

#[tauri::command]
async fn call(core: State<'_, Core>, name: String, args: Value) -> Result<Value> {
    core.inner().clone()?.call(&name, args).await
}

#[tauri::command]
async fn subscribe(core: State<'_, Core>, channel: Channel<Frame>) -> Result<()> {
    let send = move |frame| {
        if let Err(error) = channel.send(frame) {
            tracing::warn!(%error, "the window missed a frame");
        }
    };
    core.inner().clone()?.subscribe(send).await
}

pub fn open(home: Home, folder: Option<&Path>) -> Result<ExitCode> {
    let folder = folder.map(canonical_folder).transpose()?;
    let request = Request::Open { folder: folder.clone() };
    let handed_over = || instance::ask::<()>(&home, &request).map(|reply| reply.is_some());
    if handed_over()? {
        return Ok(ExitCode::SUCCESS);
    }
    crate::log::start(&home.logs)?;
    let app = frame::build(&home).map_err(failed)?;
    let desktop = Arc::new(TauriDesktop(app.handle().clone()));
    let began = Instant::now();
    let lectern = loop {
        match block_on(async { Lectern::start(home.clone(), desktop.clone(), Vec::new()) }) {
            Err(error) if error.code == Code::StoreLocked && began.elapsed() < LOCK_PATIENCE => {
                std::thread::sleep(Duration::from_millis(50));
                if handed_over()? {
                    return Ok(ExitCode::SUCCESS);
                }
            }
            started => break started,
        }
    };
    app.manage::<Core>(lectern.clone());
    let lectern = match lectern {
        Ok(lectern) => lectern,
        Err(error) => {
            eprintln!("lectern: {error}");
            app.run_return(|_, _| {});
            return Ok(ExitCode::FAILURE);
        }
    };
    lectern.listen()?;
    if let Some(folder) = folder {
        block_on(lectern.open_folder(folder.into()))?;
    }
    app.manage(lectern.clone());
    quitting::exit_on_signals(app.handle());
    app.run(move |app, event| {
        quitting::intercept(app, &event);
        if let RunEvent::WindowEvent { event: WindowEvent::DragDrop(drag), .. } = &event
            && let DragDropEvent::Drop { paths, .. } = drag
        {
            lectern.drop_files(paths.clone());
        }
        // The process ends right after this event, and runs no destructor.
        if let RunEvent::Exit = event
            && let Err(error) = block_on(lectern.quit())
        {
            tracing::error!(%error, "could not quit cleanly");
        }
    });
    Ok(ExitCode::SUCCESS)
}

fn failed(error: tauri::Error) -> Error {
    Code::Internal.because(format!("Could not open the window: {error}."))
}
