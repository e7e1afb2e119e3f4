//! The subcommands, one file each. None of them needs a display.

mod doctor;
mod export;
mod links;
mod select;
mod sessions;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Subcommand;
use lectern_core::{Code, Lectern, Result};

pub const END_ORPHANS: &str = "end-orphans";

#[derive(Subcommand)]
pub enum Command {
    /// Set `@selection` in the running window
    Select(select::Select),
    /// Resolve the file references in standard input, and print path:line:column for each
    Links(links::Links),
    /// List every session: its id, age, workspace and title
    Sessions(sessions::Sessions),
    /// Print one session
    Export(export::Export),
    /// Check Codex, sign-in, the editor, git and the store
    Doctor,
    /// End what a launch of Lectern left running. Lectern runs this itself.
    #[command(name = END_ORPHANS, hide = true)]
    EndOrphans { run: String },
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Doctor => doctor::run(),
            Self::EndOrphans { run } => {
                tauri::async_runtime::block_on(Lectern::end_orphans(&run));
                Ok(ExitCode::SUCCESS)
            }
            Self::Select(select) => select.run(),
            Self::Links(links) => links.run().map(|()| ExitCode::SUCCESS),
            Self::Sessions(sessions) => sessions.run().map(|()| ExitCode::SUCCESS),
            Self::Export(export) => export.run().map(|()| ExitCode::SUCCESS),
        }
    }
}

/// Writes to standard output. A reader that has had enough, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    let mut output = std::io::stdout().lock();
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Code::Internal
            .because(format!("Could not write the output: {error}. Send it somewhere else."))),
        _ => Ok(()),
    }
}
