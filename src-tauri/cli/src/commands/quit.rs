//! `lectern quit`

use std::time::{Duration, Instant};

use lectern_config::Home;
use lectern_model::{Code, Commands, Result};
use lectern_workbench::{Connection, Found};
use nix::errno::Errno;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::status::{NOT_RUNNING, Report};
use super::{print, program};

/// How long an engine that has been signalled gets to save.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Quit {
    /// Stop nothing, and return at once: the engine exits when nothing runs. A `serve` then starts again
    #[arg(long)]
    when_idle: bool,
}

impl Quit {
    pub async fn run(self) -> Result<()> {
        let engine = match Connection::find(&Home::find()?).await? {
            Found::Nothing => return print(NOT_RUNNING),
            Found::Engine(engine, _) => engine,
            Found::OtherVersion { .. } if self.when_idle => {
                return Err(Code::BadRequest.because(format!(
                    "The running Lectern is of another version, and cannot be asked to wait. To end it now, with any work: {} quit",
                    program()
                )));
            }
            Found::OtherVersion { pid, .. } => {
                terminate(Pid::from_raw(pid)).await?;
                return print(
                    "Lectern has quit. It was of another version, so close its window if that is still open.\n",
                );
            }
        };
        if self.when_idle {
            engine.quit_when_idle().await?;
            return print("Lectern will quit once nothing runs, and no window is open here.\n");
        }
        let rows = Report::ask(&engine).await?.rows(|_| "");
        engine.quit_engine().await?;
        engine.leave().await?;
        print(&match rows.is_empty() {
            true => "Lectern has quit.\n".to_owned(),
            false => format!("Lectern has quit, and this work has ended:\n{rows}"),
        })
    }
}

/// Every release saves and exits at SIGTERM.
async fn terminate(engine: Pid) -> Result<()> {
    if let Some(error) = kill(engine, Signal::SIGTERM).err().filter(|&it| it != Errno::ESRCH) {
        return Err(Code::ExecFailed.because(format!(
            "Could not end Lectern, process {engine}: {error}. Run this as the user who started it."
        )));
    }
    let began = Instant::now();
    while is_running(engine) {
        if began.elapsed() > PATIENCE {
            return Err(Code::Internal.because(format!(
                "Lectern, process {engine}, has been told to quit, but has not ended yet. Wait for it, or kill it."
            )));
        }
        tokio::time::sleep(POLL).await;
    }
    Ok(())
}

/// One that has ended still takes signals until its parent collects it.
fn is_running(process: Pid) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let has_ended = stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with('Z'));
    !has_ended && kill(process, None).is_ok()
}
