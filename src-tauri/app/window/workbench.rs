//! The workbench opens beside WebKit, so that neither waits for the other.

use std::sync::Arc;

use lectern_config::Home;
use lectern_model::{Code, Commands, Result};
use lectern_workbench::{Connection, Desktop, Workbench};
use tauri::async_runtime::spawn;
use tauri::{AppHandle, Manager};
use tokio::sync::SetOnce;

/// It holds nothing if another window turned out to be open.
type Opened = SetOnce<Result<Option<Workbench>>>;

pub fn start(app: &AppHandle, desktop: Arc<dyn Desktop>, home: Home, folder: Option<String>) {
    app.manage(Opened::new());
    let app = app.clone();
    spawn(async move {
        let opened = open(desktop, home, folder).await;
        let opened = opened.inspect_err(|error| eprintln!("lectern: {error}"));
        let is_handed_over = matches!(opened, Ok(None));
        app.state::<Opened>().set(opened).ok().expect("the workbench opens once");
        if is_handed_over {
            app.exit(0);
        }
    });
}

/// Waits for it. One that could not open fails every command, and the window shows why.
pub async fn get(app: &AppHandle) -> Result<Workbench> {
    let opened = app.state::<Opened>().wait().await.clone()?;
    opened.ok_or_else(|| Code::StoreLocked.because("Lectern is open in another window."))
}

/// Leaves the engine, which saves everything and ends the window's turns.
pub async fn quit(app: &AppHandle) {
    match app.state::<Opened>().wait().await {
        Ok(Some(workbench)) => {
            if let Err(error) = workbench.quit().await {
                tracing::error!(%error, "could not quit cleanly");
            }
        }
        Ok(None) => {}
        // Tauri would exit with 0.
        Err(_) => std::process::exit(1),
    }
}

/// Says whether another window is open, which then comes to the front and shows `folder`.
pub async fn hand_over(home: &Home, folder: Option<String>) -> Result<bool> {
    match Connection::open(home).await? {
        Some((engine, _)) => engine.raise_window(folder).await,
        None => Ok(false),
    }
}

async fn open(
    desktop: Arc<dyn Desktop>,
    home: Home,
    folder: Option<String>,
) -> Result<Option<Workbench>> {
    let command = lectern_cli::engine_command()?;
    let Some(workbench) = Workbench::open(home.clone(), command, desktop, Vec::new()).await? else {
        return hand_over(&home, folder).await.map(|_| None);
    };
    if let Some(folder) = folder {
        workbench.launch(folder).await?;
    }
    Ok(Some(workbench))
}
