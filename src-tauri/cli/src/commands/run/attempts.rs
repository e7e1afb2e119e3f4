//! `--attempts`: the same run in several sessions. A client follows one session, so each has a
//! connection of its own.

use std::process::ExitCode;

use futures_util::future::join_all;
use lectern_model::{
    AttemptChoices, AttemptsOutcome, AttemptsPlan, Cancellable, Code, Commands, Ending, Result,
};
use lectern_workbench::Connection;
use tokio::sync::Mutex;

use super::outcome::Outcome;
use super::{Context, Run, exit_code, session, stopped_early};
use crate::engine::{told_to_end, with_engine};
use crate::terminal::{Keyboard, Screen, one_line, printable, say};

pub async fn run(
    run: &Run,
    count: u8,
    engine: &Connection,
    screen: Screen,
    text: &str,
    keyboard: Option<&Mutex<Keyboard>>,
    interrupt: impl Future<Output = ()>,
) -> Result<ExitCode> {
    // From now on, so that none misses a signal that comes before it has begun.
    let interrupts = (0..count).map(|_| told_to_end()).collect::<Result<Vec<_>>>()?;
    let AttemptsOutcome { sessions, failures, .. } =
        make(run, count, engine, &screen, text, interrupt).await?;
    failures.iter().for_each(|failure| screen.say(printable(failure)));
    if run.detach {
        // The set-ups are this connection's work.
        engine.detach().await?;
    }
    let runs = sessions.into_iter().zip(interrupts).map(|(session, interrupt)| {
        let screen = screen.labelled(format!("[{session}] "));
        async move {
            let outcome = with_engine(async |engine, heard| {
                let context = Context { engine, screen: &screen, keyboard, session };
                run.run_in(context, heard, text.to_owned(), Vec::new(), Box::pin(interrupt)).await
            });
            outcome.await.inspect_err(|error| screen.say(printable(&error.message))).ok()
        }
    });
    let outcomes = Vec::from_iter(join_all(runs).await.into_iter().flatten());
    drop(screen);
    for outcome in &outcomes {
        if let Some(heading) = heading(outcome).filter(|_| !run.json) {
            say(&heading);
        }
        outcome.print(run.json)?;
    }
    if outcomes.len() > 1 && !run.json {
        say("\nTo compare them and keep one, open their group in Lectern's window.");
    }
    Ok(exit_code(outcomes.iter().any(|outcome| outcome.is_success)))
}

async fn make(
    run: &Run,
    count: u8,
    engine: &Connection,
    screen: &Screen,
    text: &str,
    interrupt: impl Future<Output = ()>,
) -> Result<AttemptsOutcome> {
    let models = dealt("--model", run.model.as_deref(), count)?;
    let efforts = dealt("--effort", run.effort.as_deref(), count)?;
    let attempts = models.into_iter().zip(efforts);
    let attempts = attempts.map(|(model, effort)| AttemptChoices { model, effort }).collect();
    let workspace = session::workspace(run, engine).await?;
    let base = engine.worktree_offer(workspace).await?.bases.current;
    screen.say(one_line(&format!("Making a worktree for each attempt, from {base}")));
    let (with_uncommitted, check) = (run.with_uncommitted, run.check.check());
    let plan = AttemptsPlan { attempts, base, with_uncommitted, check };
    let mut making = std::pin::pin!(engine.make_attempts(workspace, text.to_owned(), plan));
    tokio::select! {
        biased;
        made = &mut making => made,
        () = interrupt => {
            engine.cancel(Cancellable::NewWorktree { workspace }).await?;
            for made in making.await?.sessions {
                session::clear_away(engine, screen, made).await;
            }
            Err(stopped_early())
        }
    }
}

/// One of a list's names for each attempt. A list that runs out begins again.
fn dealt(flag: &str, list: Option<&str>, count: u8) -> Result<Vec<Option<String>>> {
    let Some(list) = list else { return Ok(vec![None; count.into()]) };
    let names = list.split(',').map(|name| Some(name.trim().to_owned()));
    if names.clone().count() > count.into() {
        let fault = format!("{flag} has more names than there are attempts. Raise --attempts.");
        return Err(Code::BadRequest.because(fault));
    }
    Ok(names.cycle().take(count.into()).collect())
}

/// Nothing for one that was detached.
fn heading(Outcome { session, report, .. }: &Outcome) -> Option<String> {
    let report = report.as_ref()?;
    let ending = match report.ending {
        Ending::Completed => "completed",
        Ending::Stopped => "was stopped",
        Ending::Failed => "failed",
    };
    let check = report.check.as_ref().map_or("", |verdict| verdict.state.in_words());
    Some(format!("\nSession {session} {ending}. {check}").trim_end().to_owned())
}
