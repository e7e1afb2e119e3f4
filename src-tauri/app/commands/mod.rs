//! The subcommands, one file each. None of them needs a display.

use std::process::ExitCode;

use clap::Subcommand;
use lectern_core::Result;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {}
    }
}
