//! The `lectern` program: its command line and its window.

mod desktop;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use lectern_cli::{Subcommands, exit_code};
use lectern_config::Home;
use lectern_model::Result;

/// A desktop client for OpenAI's Codex agent.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Add this folder as a workspace, and show its last session or a new one. One on another
    /// machine is ssh://[USER@]HOST[:PORT]/PATH
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Subcommands>,
}

fn main() -> ExitCode {
    exit_code(run(Arguments::parse()))
}

fn run(arguments: Arguments) -> Result<ExitCode> {
    match arguments.command {
        Some(command) => command.run(Arguments::command),
        None => window::open(Home::find()?, arguments.folder.as_deref()),
    }
}
