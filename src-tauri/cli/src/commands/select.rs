//! `lectern select`, for an editor's key binding.

use lectern_config::Home;
use lectern_model::{Code, Commands, Result};
use lectern_workbench::Connection;

#[derive(clap::Args)]
pub struct Select {
    /// The file and its lines, counted from 1
    #[arg(value_name = "FILE:START[-END]")]
    lines: String,
}

impl Select {
    pub async fn run(self) -> Result<()> {
        let (file, start_line, end_line) = parse(&self.lines).ok_or_else(|| {
            Code::BadRequest.because(format!(
                "{} is not FILE:START or FILE:START-END. Write it like src/main.rs:10-20.",
                self.lines
            ))
        })?;
        let path = std::path::absolute(file).map_err(|error| Code::BadRequest.because(error))?;
        let closed = || Code::NotFound.because("No Lectern window is open. Start it first.");
        let (engine, _) = Connection::open(&Home::find()?).await?.ok_or_else(closed)?;
        engine.select(path.to_string_lossy().into(), start_line, end_line).await
    }
}

fn parse(argument: &str) -> Option<(&str, u32, u32)> {
    let (file, lines) = argument.rsplit_once(':')?;
    let (start, end) = lines.split_once('-').unwrap_or((lines, lines));
    Some((file, start.parse().ok()?, end.parse().ok()?))
}
