//! The core starts on a thread of its own, so that WebKit never waits for the store.

use std::sync::Arc;
use std::time::Duration;

use lectern_core::instance::{self, Reached, Request};
use lectern_core::{Code, Home, Lectern, Result};
use tauri::async_runtime::{block_on, spawn_blocking};
use tauri::{AppHandle, Manager};
use tokio::sync::SetOnce;

use crate::commands::END_ORPHANS;
use crate::desktop::TauriDesktop;

const LOCK_PATIENCE: Duration = Duration::from_secs(5);

/// It holds no core if another window turned out to have the store.
type Started = SetOnce<Result<Option<Lectern>>>;

pub fn start(app: &AppHandle, home: Home, folder: Option<String>) {
    app.manage(Started::new());
    let app = app.clone();
    spawn_blocking(move || {
        let started = open(&app, &home, folder).inspect_err(|error| eprintln!("lectern: {error}"));
        let is_handed_over = matches!(started, Ok(None));
        app.state::<Started>().set(started).ok().expect("the core starts once");
        if is_handed_over {
            app.exit(0);
        }
    });
}

/// Waits for the core. One that could not start fails every command, and the window shows why.
pub async fn get(app: &AppHandle) -> Result<Lectern> {
    let started = app.state::<Started>().wait().await.clone()?;
    started.ok_or_else(|| Code::StoreLocked.because("Lectern is open in another window."))
}

/// Saves everything and ends every Codex.
pub async fn quit(app: &AppHandle) {
    match app.state::<Started>().wait().await {
        Ok(Some(lectern)) => {
            if let Err(error) = lectern.quit().await {
                tracing::error!(%error, "could not quit cleanly");
            }
        }
        Ok(None) => {}
        // Tauri would exit with 0.
        Err(_) => std::process::exit(1),
    }
}

fn open(app: &AppHandle, home: &Home, folder: Option<String>) -> Result<Option<Lectern>> {
    let request = Request::Open { folder: folder.clone() };
    let start = || Lectern::start(home.clone(), Arc::new(TauriDesktop(app.clone())), Vec::new());
    let lectern = match instance::ask_or_open(home, &request, LOCK_PATIENCE, start)? {
        Reached::Window(()) => return Ok(None),
        Reached::Store(lectern) => lectern,
    };
    lectern.listen()?;
    match std::env::current_exe() {
        Ok(us) => lectern.watch_for_orphans(&[us.as_ref(), END_ORPHANS.as_ref()]),
        Err(error) => tracing::warn!(%error, "orphans are left to the next launch"),
    }
    if let Some(folder) = folder {
        block_on(lectern.open_folder(folder.into()))?;
    }
    Ok(Some(lectern))
}
