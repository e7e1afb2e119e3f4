//! The `lectern` program: its command line and its window.

mod commands;
mod desktop;
mod log;
mod notifications;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use lectern_core::{Home, Result};

/// A desktop client for OpenAI's Codex agent.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Add this folder as a workspace, and show its last session or a new one
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<commands::Command>,
}

fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("lectern: {error}");
        ExitCode::FAILURE
    })
}

fn run(arguments: Arguments) -> Result<ExitCode> {
    match arguments.command {
        Some(command) => command.run(),
        None => window::open(Home::find()?, arguments.folder.as_deref()),
    }
}
