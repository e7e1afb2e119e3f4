//! `lectern run`

mod access;
mod asking;
mod attempts;
mod check;
mod feed;
mod outcome;
mod progress;
mod requests;
mod session;

use std::io::Read;
use std::path::PathBuf;
use std::process::ExitCode;

use lectern_codex::MAX_MESSAGE_CHARS;
use lectern_model::{
    AttemptChoices, BlockId, Choice, Code, Commands, Error, MAX_ATTEMPTS, Outgoing, Result,
    RunReport, RunStart, SessionId,
};
use lectern_workbench::{Connection, Heard};
use tokio::sync::Mutex;
use tokio::sync::mpsc::UnboundedReceiver;

pub use self::access::{AccessFlag, agree_to_access};
pub use self::check::CheckFlags;
use self::feed::Feed;
use self::outcome::Outcome;
use crate::engine::{told_to_end, with_engine};
use crate::terminal::{Keyboard, Screen, one_line};

#[derive(clap::Args)]
pub struct Run {
    /// The folder to work in, which becomes a workspace [default: the current one]
    #[arg(long, value_name = "DIR")]
    cwd: Option<PathBuf>,
    /// Go on in this session, instead of a new one
    #[arg(long, value_name = "ID")]
    session: Option<SessionId>,
    /// Work in a new git worktree of the current branch, after the workspace's set-up command
    #[arg(long, conflicts_with = "session")]
    worktree: bool,
    /// Send it to N sessions, each in a worktree. --model and --effort then take lists, such as a,b
    #[arg(long, value_name = "N", conflicts_with = "session")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_ATTEMPTS as i64))]
    attempts: Option<u8>,
    /// Give each attempt the workspace's uncommitted work
    #[arg(long, requires = "attempts")]
    with_uncommitted: bool,
    /// Where commands may write without asking
    #[arg(long, value_enum)]
    access: Option<AccessFlag>,
    /// The model, by Codex's name for it
    #[arg(long, value_name = "M")]
    model: Option<String>,
    /// How hard the model reasons, such as low or high
    #[arg(long, value_name = "E")]
    effort: Option<String>,
    #[command(flatten)]
    check: CheckFlags,
    /// Print the session's id and return. The turn goes on in the background
    #[arg(long)]
    detach: bool,
    /// Print one line of JSON, instead of the answer and the list of changes
    #[arg(long)]
    json: bool,
    /// The message, or - to read it from standard input
    prompt: String,
}

/// What every step of a run works with.
#[derive(Clone, Copy)]
struct Context<'a> {
    engine: &'a Connection,
    screen: &'a Screen,
    /// Attempts take turns at it.
    keyboard: Option<&'a Mutex<Keyboard>>,
    session: SessionId,
}

impl Run {
    pub async fn run(self) -> Result<ExitCode> {
        let is_piped = self.prompt == "-";
        let text = if is_piped { read_input()? } else { self.prompt.clone() };
        Outgoing::from(text.clone()).check()?;
        let keyboard = Keyboard::find(is_piped).map(Mutex::new);
        let (interrupt, also_interrupt) = (Box::pin(told_to_end()?), told_to_end()?);
        let running = with_engine(async |engine, heard| {
            let (keyboard, screen) = (keyboard.as_ref(), Screen::new());
            if let Some(count) = self.attempts {
                return attempts::run(&self, count, engine, screen, &text, keyboard, interrupt)
                    .await;
            }
            let mut interrupt = interrupt;
            let session = session::find_or_make(&self, engine, &screen, &mut interrupt).await?;
            let context = Context { engine, screen: &screen, keyboard, session };
            let own = AttemptChoices { model: self.model.clone(), effort: self.effort.clone() };
            let outcome = self.run_in(context, heard, text, own.to_choices(), interrupt).await?;
            drop(screen);
            outcome.print(self.json)?;
            Ok(exit_code(outcome.is_success))
        });
        let second_interrupt = async {
            also_interrupt.await;
            told_to_end()?.await;
            Err(Code::Cancelled.because("Left without waiting. The turn is still being stopped."))
        };
        tokio::select! { code = running => code, left = second_interrupt => left }
    }

    /// All that is done in one session. It prints nothing to standard output.
    async fn run_in(
        &self,
        context: Context<'_>,
        heard: UnboundedReceiver<Heard>,
        text: String,
        choices: Vec<Choice>,
        mut interrupt: impl Future<Output = ()> + Unpin,
    ) -> Result<Outcome> {
        let Context { engine, screen, session, .. } = context;
        let started = tokio::select! {
            biased;
            () = &mut interrupt => Err(stopped_early()),
            started = self.start(context, text, choices) => started,
        };
        let RunStart { message, problems } = match started {
            Ok(started) => started,
            Err(error) => return Err(session::give_up(self, context, error).await),
        };
        let root = engine.session_root(session).await?;
        screen.say(format!("Session {session} in {}", one_line(&root.to_string_lossy())));
        for problem in problems {
            screen.say(one_line(&format!("Sent {} as it is. {}", problem.text, problem.message)));
        }
        if self.detach {
            engine.detach().await?;
            return Ok(Outcome { session, root, report: None, is_success: true });
        }
        // A new session's set-up and warnings stand above its message.
        let first = if self.session.is_some() { message } else { BlockId::MIN };
        let mut feed = Feed::new(context, heard, first);
        let waiting = feed.requests();
        let report = tokio::select! {
            report = wait_for_end(context, message, interrupt) => report?,
            Err(error) = feed.keep_up() => return Err(error),
            Err(error) = requests::answer_all(context, waiting) => return Err(error),
        };
        feed.finish().await?.conclude(report.ending, engine.has_window().await?);
        if let Some(verdict) = &report.check {
            check::tell(context, verdict).await?;
        }
        let lacks_check = self.check.check().is_some() && report.check.is_none();
        let is_success = report.succeeded() && !lacks_check;
        Ok(Outcome { session, root, report: Some(report), is_success })
    }

    async fn start(
        &self,
        context: Context<'_>,
        text: String,
        mut choices: Vec<Choice>,
    ) -> Result<RunStart> {
        context.engine.follow(context.session).await?;
        context.engine.subscribe().await?;
        if let Some(flag) = self.access {
            choices.push(access::choose(context, flag).await?);
        }
        if let Some(check) = self.check.check() {
            context.engine.require_check(context.session, check).await?;
        }
        context.engine.start_run(context.session, text, choices).await
    }
}

/// Stops the turn at an `interrupt`, and still waits for it to end.
async fn wait_for_end(
    Context { engine, screen, session, .. }: Context<'_>,
    message: BlockId,
    interrupt: impl Future<Output = ()>,
) -> Result<RunReport> {
    let stop = async {
        interrupt.await;
        screen.say("Stopping. To leave without waiting for Codex, press Ctrl+C again.");
        engine.stop(session).await?;
        engine.stop_setup(session).await
    };
    tokio::select! {
        report = engine.finish_run(session, message) => report,
        Err(error) = stop => Err(error),
    }
}

/// Reads no further than it takes to know that a message is too long.
pub fn read_input() -> Result<String> {
    let (limit, mut bytes) = ((MAX_MESSAGE_CHARS + 2) * size_of::<char>(), Vec::new());
    std::io::stdin().take(limit as u64).read_to_end(&mut bytes).map_err(|error| {
        Code::BadRequest.because(format!(
            "Cannot read standard input: {error}. Give the prompt as an argument."
        ))
    })?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_end().to_owned())
}

fn exit_code(is_success: bool) -> ExitCode {
    if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn stopped_early() -> Error {
    Code::Cancelled.because("Stopped before the turn began.")
}
