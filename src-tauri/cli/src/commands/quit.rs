//! `lectern quit`

use lectern_config::Home;
use lectern_model::{Commands, Result};
use lectern_workbench::Connection;

use super::print;
use super::status::{NOT_RUNNING, Report};

#[derive(clap::Args)]
pub struct Quit {
    /// Stop nothing, and return at once: the engine exits when nothing runs. A `serve` then starts again
    #[arg(long)]
    when_idle: bool,
}

impl Quit {
    pub async fn run(self) -> Result<()> {
        let Some((engine, _)) = Connection::open(&Home::find()?).await? else {
            return print(NOT_RUNNING);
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
