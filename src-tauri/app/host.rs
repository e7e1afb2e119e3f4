//! The `lectern-host` program: every subcommand, and no window.

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use lectern_cli::{Subcommands, exit_code};

/// Lectern for a machine with no display.
#[derive(Parser)]
#[command(name = "lectern-host", version)]
struct Arguments {
    #[command(subcommand)]
    command: Subcommands,
}

fn main() -> ExitCode {
    exit_code(Arguments::parse().command.run(Arguments::command))
}
