//! The subcommands, one file each. None of them needs a display.

mod bridge;
mod doctor;
mod export;
mod links;
mod manual;
mod quit;
#[cfg(test)]
mod reference;
mod run;
mod schedule;
mod select;
mod serve;
mod sessions;
mod status;
mod stop;
mod undo;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use lectern_model::{Code, Result};

use crate::engine::{END_ORPHANS, ENGINE};
use crate::terminal::{printable, say};
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Subcommands {
    /// Run a turn, print its answer, and list the files that it changed
    Run(run::Run),
    /// Stop a session's turn or check, whoever began it, and wait for it to end
    Stop(stop::Stop),
    /// Show what undoing a session's last turn would do, or do it
    Undo(undo::Undo),
    /// Say what runs, and what it ends with
    Status(status::Status),
    /// Stop all work, and end the window and the engine
    Quit(quit::Quit),
    /// Keep the engine up, with or without work, until it is told to end
    Serve,
    /// Run a prompt at set times
    #[command(subcommand)]
    Schedule(schedule::Schedule),
    /// Set `@selection` in the running window
    Select(select::Select),
    /// Resolve the file references in standard input, and print path:line:column for each
    Links(links::Links),
    /// List every session: its id, age, workspace and title
    Sessions(sessions::Sessions),
    /// Print one session
    Export(export::Export),
    /// Check Codex, sign-in, the editor, git and the store, and give a remedy for each fault
    Doctor,
    /// Hold the data folder, and serve Lectern's other processes. Lectern runs this itself.
    #[command(name = ENGINE, hide = true)]
    Engine,
    /// Join standard input and output to the engine. Lectern runs this itself, through ssh.
    #[command(hide = true)]
    Bridge(bridge::Bridge),
    /// Write the manual pages and shell completions, for a package
    #[command(hide = true)]
    WriteManual(manual::Manual),
    /// End what a launch of Lectern left running. Lectern runs this itself.
    #[command(name = END_ORPHANS, hide = true)]
    EndOrphans { run: String },
}

impl Subcommands {
    /// `program` describes the whole command line that this came from.
    pub fn run(self, program: fn() -> clap::Command) -> Result<ExitCode> {
        let runtime =
            tokio::runtime::Runtime::new().map_err(|error| Code::Internal.because(error))?;
        let outcome = runtime.block_on(self.carry_out(program));
        // What still blocks there, such as a read of the terminal, is no longer wanted.
        runtime.shutdown_background();
        outcome
    }

    async fn carry_out(self, program: fn() -> clap::Command) -> Result<ExitCode> {
        match self {
            Self::Doctor => return doctor::run().await,
            Self::Run(run) => return run.run().await,
            Self::Undo(undo) => return undo.run().await,
            Self::Stop(stop) => stop.run().await?,
            Self::Status(status) => status.run().await?,
            Self::Quit(quit) => quit.run().await?,
            Self::Serve => serve::run().await?,
            Self::Engine => crate::engine::run_engine().await?,
            Self::Bridge(bridge) => bridge.run().await?,
            Self::EndOrphans { run } => lectern_engine::end_orphans(&run).await,
            Self::Schedule(schedule) => schedule.run().await?,
            Self::Select(select) => select.run().await?,
            Self::WriteManual(manual) => manual.run(&program())?,
            Self::Links(links) => links.run()?,
            Self::Sessions(sessions) => sessions.run().await?,
            Self::Export(export) => export.run().await?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Says what went wrong, if anything did.
pub fn exit_code(outcome: Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        say(&format!("lectern: {}", printable(&error.message)));
        ExitCode::FAILURE
    })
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

/// The name that the user knows this program by, for a line that they can run.
fn program() -> String {
    let path = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_name().map_or("lectern".into(), |name| name.to_string_lossy().into_owned())
}

/// "1 file", or "3 files".
fn files(count: usize) -> String {
    format!("{count} file{}", if count == 1 { "" } else { "s" })
}
