//! The subcommands of `lectern` and `lectern-host`. None of them needs a display.

mod checks;
mod commands;
mod engine;
pub mod log;
mod references;
mod stored;
mod terminal;

pub use commands::{Subcommands, exit_code};
pub use engine::{engine_command, told_to_end};
