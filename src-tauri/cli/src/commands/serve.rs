//! `lectern-host serve`

use std::os::unix::process::CommandExt;
use std::time::Duration;

use lectern_config::Home;
use lectern_engine::Exit;
use lectern_model::{Code, Commands, Result};
use lectern_workbench::Connection;

use crate::engine::{self, own_path, told_to_stop};
use crate::terminal::{one_line, say};

/// Between tries, while a process that we cannot talk to holds the data folder.
const PAUSE: Duration = Duration::from_secs(2);

pub async fn run() -> Result<()> {
    // Read now, since an update can replace the file while we run.
    let program = own_path()?;
    let home = Home::find()?;
    home.create()?;
    crate::log::start(&home.logs)?;
    match serve(&home).await? {
        Exit::Done => Ok(()),
        Exit::Broken => Err(Code::Internal.because(format!(
            "The engine met a fault, and has saved and stopped. Start it again. Its log is in {}.",
            home.logs.display()
        ))),
        Exit::Retired => {
            let error = std::process::Command::new(&program).arg("serve").exec();
            let program = program.display();
            Err(Code::ExecFailed
                .because(format!("Could not start {program}: {error}. Install it again.")))
        }
    }
}

async fn serve(home: &Home) -> Result<Exit> {
    let (mut stop, mut said) = (std::pin::pin!(told_to_stop()?), None);
    loop {
        let joined = tokio::select! {
            joined = keep_up(home) => joined,
            () = &mut stop => return Ok(Exit::Done),
        };
        let obstacle = match joined {
            Ok(Some(exit)) => return Ok(exit),
            Ok(None) => match engine::take(home) {
                Ok(server) => {
                    server.stay_up();
                    say(&one_line(&format!("Serving {}", home.data.display())));
                    return engine::run(server, stop).await;
                }
                Err(error) if error.code == Code::StoreLocked => error,
                Err(error) => return Err(error),
            },
            Err(error) => error,
        };
        if said.replace(obstacle.clone()).as_ref() != Some(&obstacle) {
            say(&one_line(&format!("Waiting for another Lectern to end. {obstacle}")));
        }
        tokio::select! {
            () = tokio::time::sleep(PAUSE) => {}
            () = &mut stop => return Ok(Exit::Done),
        }
    }
}

/// Keeps an engine that already runs from exiting, so that none of its turns is cut. Gives nothing
/// if there is none.
async fn keep_up(home: &Home) -> Result<Option<Exit>> {
    let Some((engine, _)) = Connection::open(home).await? else { return Ok(None) };
    engine.keep_up().await?;
    let pid = engine.status().await?.pid;
    say(&format!("Serving with the engine that already runs, process {pid}"));
    Ok(Some(if engine.until_quit().await.is_ok() { Exit::Done } else { Exit::Retired }))
}
