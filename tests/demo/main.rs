//! `scripts/run --demo`: the real Lectern and the real Codex, with a scripted model and a scratch
//! project that are gone when the window closes. `scripts/screenshots` runs it too, to take the
//! manual's pictures.

mod day;
mod scenes;
mod screenshots;
mod stage;

use std::error::Error;
use std::process::ExitCode;

use lectern_tests::{Scratch, built, signal};
use tokio::signal::unix::{self, SignalKind};

#[tokio::main]
async fn main() -> Result<ExitCode, Box<dyn Error>> {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [] => open().await,
        [task, projects, album] if task == "screenshots" => {
            screenshots::take(projects.as_ref(), album.as_ref()).await?;
            Ok(ExitCode::SUCCESS)
        }
        _ => Err("Usage: lectern-demo [screenshots PROJECTS ALBUM]".into()),
    }
}

async fn open() -> Result<ExitCode, Box<dyn Error>> {
    // From here on a signal closes the window instead of leaving the scratch behind.
    let mut interrupt = unix::signal(SignalKind::interrupt())?;
    let mut terminate = unix::signal(SignalKind::terminate())?;

    let mut scratch = Scratch::new();
    scratch.spare_processes();
    println!("Playing a day's work for the demo, which takes about half a minute…");
    day::stage(&scratch, &day::WHOLE).await?;
    let project = stage::prepare(&scratch).await?;

    println!("The demo lives in {} until its window closes.", scratch.root().display());
    // The user's own HOME stays, for their theme, browser and editor.
    let mut lectern = tokio::process::Command::new(built("lectern"))
        .arg(&project)
        .env("CODEX_HOME", scratch.codex_home())
        .env("LECTERN_HOME", scratch.lectern_home())
        .spawn()?;
    tokio::select! {
        _ = lectern.wait() => {}
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}
    }
    if let Some(pid) = lectern.id() {
        signal(pid, "SIGTERM");
    }
    Ok(if lectern.wait().await?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
