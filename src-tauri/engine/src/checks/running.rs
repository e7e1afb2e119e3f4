//! One run of a check: its sandbox, its block, its time limit and its verdict.

use std::time::Duration;

use lectern_config::Settings;
use lectern_model::{
    BlockRef, BlockState, Check, CheckCommand, CheckState, Code, Result, SessionId, Verdict, now,
};
use tokio_util::sync::CancellationToken;

use super::{line_of, staleness};
use crate::hub::{Engine, Hub};
use crate::roots::{self, Work};
use crate::shell::{BlockCommand, Outcome};
use crate::{backend, changes, ports, threads};

/// Marks all that one run starts. Codex's sandbox gives it a process group of its own.
const MARK: &str = "LECTERN_CHECK";

/// A run that has its block.
struct Run {
    command: BlockCommand,
    /// Or why it has no line to run.
    check: Result<Check>,
    /// Stops it, and leaves the session's work to go on.
    stop: CancellationToken,
}

pub(super) fn is_running(verdict: &Verdict) -> bool {
    verdict.state == CheckState::Running
}

/// Runs the session's check, and records its verdict. Gives nothing if it never started.
pub(super) async fn run(
    engine: &Engine,
    id: SessionId,
    round: u8,
    stop: &CancellationToken,
) -> Result<Option<(CheckState, Outcome)>> {
    changes::settled(engine, id).await?;
    let (stop, began) = (stop.child_token(), now());
    let Some(run) = engine.with(move |hub| open(hub, id, round, stop)).await? else {
        return Ok(None);
    };
    let at = run.command.at;
    let before = match changes::learn_denials(engine, id).await {
        Ok(()) => changes::snapshot_folders(engine, id).await,
        Err(error) => Err(error),
    };
    let ran = execute(engine, run).await;
    let written = async { changes::disown_since(engine, id, before?).await };
    let (snapshots, has_written) = written.await.unwrap_or_else(|error| {
        tracing::info!(%error, "the files that a check ran on are not known");
        (Vec::new(), true)
    });
    let (state, exit_code) = match &ran {
        Ok((state, outcome)) => (*state, outcome.as_ref().and_then(|it| it.exit_code)),
        Err(_) => (CheckState::NotRun, None),
    };
    engine
        .with(move |hub| {
            let stale = has_written && had_company(hub, id, began)?;
            let is_unseen = state != CheckState::Stopped && !hub.is_watched(id);
            hub.edit_session(id, |session| {
                // The check can have been replaced meanwhile.
                if let Some(verdict) = session.verdict.as_mut().filter(|it| it.block == at.id) {
                    *verdict = Verdict { state, exit_code, stale, snapshots, ..verdict.clone() };
                    session.unread |= is_unseen;
                }
            })?;
            staleness::watch(hub, id);
            Ok(())
        })
        .await?;
    ran.map(|(state, outcome)| outcome.map(|outcome| (state, outcome)))
}

fn open(hub: &mut Hub, id: SessionId, round: u8, stop: CancellationToken) -> Result<Option<Run>> {
    let session = hub.session(id)?;
    let Some(check) = session.check.clone().filter(|_| !stop.is_cancelled()) else {
        return Ok(None);
    };
    let line = line_of(hub, session.workspace, &check.command);
    let (CheckCommand::Action { name: written } | CheckCommand::Line { line: written }) =
        &check.command;
    let shown = line.as_ref().unwrap_or(written).clone();
    let command = BlockCommand::add_check(hub, id, shown, stop.clone())?;
    let (block, turn) = (command.at.id, changes::ledger(hub, id)?.latest_change());
    let verdict = Verdict { block, turn, round, state: CheckState::Running, ..Verdict::default() };
    hub.edit_session(id, |session| session.verdict = Some(verdict))?;
    changes::share_root(hub, id)?;
    hub.save();
    Ok(Some(Run { command, check: line.map(|_| check), stop }))
}

async fn execute(engine: &Engine, run: Run) -> Result<(CheckState, Option<Outcome>)> {
    let Run { mut command, check, stop } = run;
    let at = command.at;
    let mark = format!("{}-{}-{}", engine.environment.run, at.session, at.id);
    let prepared = async {
        let settings = Settings::load_for(&engine.home.settings, "check_")?;
        threads::check_root(engine, at.session).await?;
        let wrapper = if check?.unsandboxed {
            Vec::new()
        } else {
            sandbox(engine, at.session, &mark).await?
        };
        Result::Ok((wrapper, settings.check_timeout_seconds))
    };
    let (wrapper, seconds) = match stop.run_until_cancelled(prepared).await {
        Some(Ok(prepared)) => prepared,
        Some(Err(error)) => {
            let end = move |hub: &mut Hub| end_block(hub, at, BlockState::Failed, &error.message);
            return engine.with(end).await.map(|()| (CheckState::NotRun, None));
        }
        None => {
            let end = move |hub: &mut Hub| end_block(hub, at, BlockState::Interrupted, "");
            return engine.with(end).await.map(|()| (CheckState::Stopped, None));
        }
    };
    (command.wrapper, command.variables) = (wrapper, vec![(MARK.to_owned(), mark.clone())]);
    let limit = if seconds == 0 { Duration::MAX } else { Duration::from_secs(seconds.into()) };
    let mut running = std::pin::pin!(command.run(engine, |_, outcome| Ok(outcome)));
    let (outcome, is_late) = match tokio::time::timeout(limit, &mut running).await {
        Ok(outcome) => (outcome, false),
        Err(_) => {
            stop.cancel();
            (running.await, true)
        }
    };
    lectern_codex::end_marked(MARK, &mark).await;
    let outcome = outcome?;
    let state = match outcome.exit_code {
        Some(0) => CheckState::Passed,
        Some(_) => CheckState::Failed,
        None if is_late => {
            let why = format!("\nStopped after {seconds}s, as check_timeout_seconds says.");
            let end = move |hub: &mut Hub, _| end_block(hub, at, BlockState::Failed, &why);
            engine.with_recalled(at, end).await?;
            CheckState::TimedOut
        }
        None => CheckState::Stopped,
    };
    Ok((state, Some(outcome)))
}

/// The words that put a program in the session's sandbox.
async fn sandbox(engine: &Engine, id: SessionId, mark: &str) -> Result<Vec<String>> {
    let mut options = threads::thread_options(engine, id).await?;
    let look = move |hub: &mut Hub| Ok((hub.session(id)?.workspace, ports::variables(hub, id)?));
    let (workspace, ports) = engine.with(look).await?;
    // Codex's configuration can keep inherited variables from commands.
    options.variables = [ports, vec![(MARK.to_owned(), mark.to_owned())]].concat();
    let wrapper = backend::codex(engine, workspace).await?.sandbox_wrapper(&options).await;
    wrapper.map_err(|error| {
        Code::Backend.because(format!(
            "{error}\nThe check was not run. To run it with no sandbox, choose that where you set it."
        ))
    })
}

fn end_block(hub: &mut Hub, at: BlockRef, state: BlockState, last_words: &str) -> Result<()> {
    hub.edit_conversation(at.session, |conversation| {
        conversation.transcript.append(at.id, last_words);
        conversation.transcript.set_state(at.id, state);
    })
}

/// Whether anything else of Lectern's can have written in the session's folders `since` then.
fn had_company(hub: &Hub, id: SessionId, since: f64) -> Result<bool> {
    let folders = roots::folders(hub, id)?;
    let mut active = hub.sessions().filter(|it| {
        (it.turn_started_at.is_some() && it.place_in_line.is_none()) || it.updated_at > since
    });
    let mut work = folders.iter().flat_map(|folder| roots::work_in(hub, folder));
    Ok(active.any(|it| folders.iter().any(|folder| roots::works_in(hub, it.id, folder)))
        || work.any(|(_, work)| work == Work::Agent))
}
