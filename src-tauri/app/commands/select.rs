//! `lectern select`, for an editor's key binding.

use std::process::ExitCode;

use lectern_core::instance::{self, Request};
use lectern_core::{Code, Home, Result};

#[derive(clap::Args)]
pub struct Select {
    /// The file and its lines, counted from 1
    #[arg(value_name = "FILE:START[-END]")]
    lines: String,
}

impl Select {
    pub fn run(self) -> Result<ExitCode> {
        let (file, start_line, end_line) = parse(&self.lines).ok_or_else(|| {
            Code::BadRequest.because(format!(
                "{} is not FILE:START or FILE:START-END. Write it like src/main.rs:10-20.",
                self.lines
            ))
        })?;
        let path = std::path::absolute(file).map_err(|error| Code::BadRequest.because(error))?;
        let request = Request::Select { path: path.to_string_lossy().into(), start_line, end_line };
        match instance::ask::<()>(&Home::find()?, &request)? {
            Some(()) => Ok(ExitCode::SUCCESS),
            None => Err(Code::NotFound.because("No Lectern window is open. Start it first.")),
        }
    }
}

fn parse(argument: &str) -> Option<(&str, u32, u32)> {
    let (file, lines) = argument.rsplit_once(':')?;
    let (start, end) = lines.split_once('-').unwrap_or((lines, lines));
    Some((file, start.parse().ok()?, end.parse().ok()?))
}
