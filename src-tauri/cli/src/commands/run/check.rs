//! A run's check: its flags, and what is said of it.

use lectern_model::{BlockRef, Check, CheckCommand, CheckState, Commands, Result, Verdict};

use super::Context;
use crate::commands::program;
use crate::terminal::printable;

/// Of a check that did not pass, this many of the last lines are shown.
const SHOWN_LINES: usize = 40;

#[derive(clap::Args)]
pub struct CheckFlags {
    /// A line for your shell, such as the tests, that has to pass once the turn is over
    #[arg(long, value_name = "LINE")]
    check: Option<String>,
    /// Send a failure of the check back to the agent, up to N times
    #[arg(long, value_name = "N", requires = "check")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(Check::MAX_REPAIRS)))]
    repairs: Option<u8>,
    /// Run the check outside the session's sandbox
    #[arg(long, requires = "check")]
    no_check_sandbox: bool,
}

impl CheckFlags {
    pub fn check(&self) -> Option<Check> {
        Some(Check {
            command: CheckCommand::Line { line: self.check.clone()? },
            repairs: self.repairs.unwrap_or_default(),
            unsandboxed: self.no_check_sandbox,
        })
    }
}

pub async fn tell(
    Context { engine, screen, session, .. }: Context<'_>,
    of: &Verdict,
) -> Result<()> {
    if !of.has_failed() {
        screen.say(of.state.in_words());
        return Ok(());
    }
    let output = engine.entry(BlockRef { session, parent: None, id: of.block }).await?.text;
    let lines = Vec::from_iter(output.trim_end().lines().rev().take(SHOWN_LINES));
    for line in lines.into_iter().rev() {
        screen.say(format!("  {}", printable(&lectern_text::ansi::strip(line))));
    }
    let next = match of.state {
        CheckState::NotRun => String::new(),
        _ => format!(" To go on: {} run --session {session} PROMPT", program()),
    };
    screen.say(format!("{}{next}", of.state.in_words()));
    Ok(())
}
