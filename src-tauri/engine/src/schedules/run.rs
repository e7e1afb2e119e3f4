//! One run, from its entry in the history to the clean-up after it.
//!
//! The entry, the time that it covers and its session reach the disk together, before anything else
//! is done. So a crash can cut a run short, but can neither hide it nor start it again.

use lectern_codex::{Access, Choices};
use lectern_model::{
    Code, Ending, Result, RunOutcome, RunTrigger, Schedule, ScheduleId, SchedulePlan, ScheduledRun,
    Session, SessionId, WorkspaceId, now,
};
use lectern_text::topic::slug;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::state::{self, Active};
use super::timetable::local_time;
use super::{cleanup, plans};
use crate::hub::{Engine, Hub};
use crate::{backend, composer, leftovers, notifications, turns, worktrees};

/// This many in a row pause a schedule.
const MOST_FAILURES: u32 = 3;
const LABEL: &str = "Running on a schedule";

#[derive(Clone)]
struct Run {
    id: ScheduleId,
    workspace: WorkspaceId,
    session: SessionId,
    branch: Option<String>,
}

pub fn start(hub: &mut Hub, id: ScheduleId, at: f64, trigger: RunTrigger) -> Result<SessionId> {
    let Schedule { workspace, plan, .. } = state::get(hub, id)?.clone();
    let Choices { model, effort, .. } = hub.workspace(workspace)?.defaults.clone();
    // With no access chosen it would have Codex's usual, which can be full.
    let mut choices =
        Choices { model, effort, access: Some(Access::ReadOnly), ..Choices::default() };
    plans::choices(&plan).for_each(|choice| choice.apply(&mut choices));
    let title = Some(format!("{} · {}", plan.name, local_time(at, &plan.zone, "%-d %b %H:%M")));
    let new = Session { workspace, title, choices, updated_at: now(), ..Session::default() };
    let session = hub.add_session(Session { schedule: Some(id), ..new });
    let branch = plan.worktree.then(|| {
        let name = Some(slug(&plan.name)).filter(|it| !it.is_empty()).unwrap_or("run".into());
        format!("lectern/{name}-{}-{session}", local_time(at, &plan.zone, "%Y%m%d"))
    });
    let entry =
        ScheduledRun { at, count: 1, trigger, session: Some(session), ..Default::default() };
    state::edit(hub, id, |it| it.runs.push(ScheduledRun { branch: branch.clone(), ..entry }))?;
    let run = Run { id, workspace, session, branch };
    attend(hub, run, move |engine, run, ending| async move {
        let worked = work(&engine, &run, plan, ending).await;
        let (id, session) = (run.id, run.session);
        let outcome = engine.with(move |hub| conclude(hub, id, session, worked)).await?;
        // Nobody is there to stop a server that the agent has started.
        if !engine.with(move |hub| Ok(state::is_taken_over(hub, session))).await?
            && let Err(error) = leftovers::stop_all_and_wait(&engine, session).await
        {
            tracing::info!(%session, %error, "a run has left something running");
        }
        clean_up(&engine, run, outcome).await
    });
    Ok(session)
}

/// Accounts for the runs that the last engine left unfinished.
pub fn recover(hub: &mut Hub) -> Result<()> {
    let unfinished = state::all(hub).filter_map(|Schedule { id, workspace, runs, .. }| {
        let entry = runs.iter().find(|it| it.outcome == RunOutcome::Running)?;
        let (session, branch) = (entry.session?, entry.branch.clone());
        Some(Run { id: *id, workspace: *workspace, session, branch })
    });
    for run in Vec::from_iter(unfinished) {
        let reason = "Lectern ended during this run, and does not start it again by itself. Choose Run now under Schedules.";
        // Its prompt may still be waiting in line.
        if hub.session(run.session).is_ok() {
            turns::stop(hub, run.session)?;
        }
        record(hub, run.id, run.session, RunOutcome::Interrupted, Some(reason.into()))?;
        attend(hub, run, |engine, run, ending| async move {
            ending.cancel();
            clean_up(&engine, run, RunOutcome::Interrupted).await
        });
    }
    Ok(())
}

/// While `flow` lasts, the schedule starts no other run, and the engine stays up without a client.
fn attend<F: Future<Output = Result<()>> + Send + 'static>(
    hub: &mut Hub,
    run: Run,
    flow: impl FnOnce(Engine, Run, CancellationToken) -> F,
) {
    let (id, active, engine) = (run.id, Active::new(run.session), hub.engine().detached());
    let hold = hub.hold(run.session, LABEL);
    hub.detach(run.session);
    let flow = flow(engine.clone(), run, active.ending.clone());
    state::set_active(hub, id, Some(active));
    engine.spawn(|engine| async move {
        let quitting = hold.stopped();
        let ended = tokio::select! {
            biased;
            // The next engine finds the run unfinished.
            () = quitting.cancelled() => return Ok(()),
            ended = flow => ended,
        };
        if let Err(error) = ended {
            tracing::warn!(schedule = %id, %error, "could not clean up after a run");
        }
        engine.post(move |hub| {
            state::set_active(hub, id, None);
            drop(hold);
            Ok(())
        });
        Ok(())
    });
}

/// Returns once the turn, its check and its repairs are over.
async fn work(
    engine: &Engine,
    run: &Run,
    plan: SchedulePlan,
    ending: CancellationToken,
) -> Result<Ending> {
    let Run { id, workspace, session, .. } = *run;
    engine.save().await?;
    if engine.with(|hub| Ok(hub.cannot_save())).await? {
        return Err(Code::Store.because(
            "The run did not start, because Lectern cannot save that it has. Check the free space and the permissions of its data folder.",
        ));
    }
    if plan.access.is_none() {
        let usual = backend::codex(engine, workspace).await?.usual_short_of_full().await?;
        engine
            .with(move |hub| {
                hub.edit_session(session, |it| it.choices.set_profile(&usual, Vec::new()))
            })
            .await?;
    }
    if let Some(branch) = run.branch.clone() {
        worktrees::move_into_worktree(engine, session, branch, plan.base, ending.clone()).await?;
    }
    let (message, _) = composer::compose_unattended(engine, session, plan.prompt).await?;
    let (settled, wait) = oneshot::channel();
    engine
        .with(move |hub| {
            if ending.is_cancelled() || hub.session(session)?.closed {
                return Err(Code::Cancelled.because("Stopped before its prompt was sent."));
            }
            // If its action is gone by now, the work is still done, and the verdict says why.
            hub.edit_session(session, |it| it.check = plan.check)?;
            if let Some(active) = state::active(hub, id) {
                active.settled = Some(settled);
            }
            turns::submit(hub, session, message)
        })
        .await?;
    Ok(wait.await.unwrap_or(Ending::Stopped))
}

fn conclude(
    hub: &mut Hub,
    id: ScheduleId,
    session: SessionId,
    worked: Result<Ending>,
) -> Result<RunOutcome> {
    let verdict = hub.session(session).ok().and_then(|it| it.verdict.as_ref());
    let has_failed_check = verdict.is_some_and(|verdict| verdict.has_failed());
    let Some(active) = state::active(hub, id) else { return Ok(RunOutcome::Stopped) };
    active.ending.cancel();
    let (worked_ms, tokens) =
        (active.since.elapsed().as_millis() as f64, active.tokens.values().sum::<f64>());
    let (outcome, reason) = match (active.cut.take(), worked) {
        (Some(cut), _) => cut,
        (None, Ok(Ending::Completed)) if has_failed_check => (RunOutcome::CheckFailed, None),
        (None, Ok(Ending::Completed)) => (RunOutcome::Completed, None),
        (None, Ok(Ending::Failed)) => (RunOutcome::Failed, None),
        (None, Err(error)) if error.code != Code::Cancelled => {
            (RunOutcome::Failed, Some(error.message))
        }
        (None, _) => (RunOutcome::Stopped, None),
    };
    // Its schedule can have been removed meanwhile.
    if state::get(hub, id).is_ok() {
        edit_entry(hub, id, session, |it| (it.worked_ms, it.tokens) = (worked_ms, tokens))?;
        record(hub, id, session, outcome, reason)?;
    }
    Ok(outcome)
}

/// Puts an outcome in the history. A `reason` is one that the session does not show yet.
fn record(
    hub: &mut Hub,
    id: ScheduleId,
    session: SessionId,
    outcome: RunOutcome,
    reason: Option<String>,
) -> Result<()> {
    use RunOutcome::{CheckFailed, Completed, Failed, Interrupted, OverBudget};
    edit_entry(hub, id, session, |it| (it.outcome, it.reason) = (outcome, reason.clone()))?;
    let has_failed_too_often = state::edit(hub, id, |it| {
        match outcome {
            Completed => it.failures = 0,
            CheckFailed | Failed | OverBudget => it.failures += 1,
            _ => return false,
        }
        it.failures >= MOST_FAILURES
    })?;
    hub.save();
    if let Some(reason) = reason.filter(|_| hub.session(session).is_ok()) {
        hub.edit_conversation(session, |it| {
            it.transcript.error(reason, None, None);
            it.notes.failed = true;
        })?;
        let body = match outcome {
            OverBudget => "The run was stopped at its budget.",
            Interrupted => "The run was cut short.",
            _ => "The run could not start.",
        };
        notifications::notify(hub, session, body)?;
    }
    if has_failed_too_often {
        let reason = format!("{MOST_FAILURES} runs in a row failed. Open the last one to see why.");
        pause(hub, id, session, reason)?;
    }
    Ok(())
}

/// Says so in the session of the last run too, since that is what the user comes to.
fn pause(hub: &mut Hub, id: ScheduleId, session: SessionId, reason: String) -> Result<()> {
    if state::get(hub, id)?.paused {
        return Ok(());
    }
    state::pause(hub, id, Some(reason))?;
    if hub.session(session).is_err() {
        return Ok(());
    }
    let message = "This run's schedule has paused itself. See why, and resume it, under Schedules.";
    hub.edit_conversation(session, |it| {
        it.transcript.error(message.into(), None, None);
        it.notes.failed = true;
    })?;
    notifications::notify(hub, session, "Its schedule has paused itself.")
}

async fn clean_up(
    engine: &Engine,
    Run { id, workspace, session, branch }: Run,
    outcome: RunOutcome,
) -> Result<()> {
    let changed = cleanup::tidy(engine, session, outcome).await.unwrap_or_else(|error| {
        tracing::info!(%session, %error, "a run's worktree is kept");
        false
    });
    if let Some(branch) = branch
        && let Err(error) = cleanup::remove_orphan(engine, workspace, branch).await
    {
        tracing::info!(%session, %error, "could not look for a run's worktree");
    }
    let noted = engine.with(move |hub| {
        if changed && !hub.is_watched(session) {
            hub.edit_session(session, |it| it.unread = true)?;
        }
        Ok(edit_entry(hub, id, session, |it| it.changed = changed).is_ok())
    });
    if noted.await?
        && let Some(reason) = cleanup::prune(engine, id).await?
    {
        engine.with(move |hub| pause(hub, id, session, reason)).await?;
    }
    Ok(())
}

fn edit_entry(
    hub: &mut Hub,
    id: ScheduleId,
    session: SessionId,
    change: impl FnOnce(&mut ScheduledRun),
) -> Result<()> {
    state::edit(hub, id, |schedule| {
        if let Some(entry) = schedule.runs.iter_mut().rfind(|it| it.session == Some(session)) {
            change(entry);
        }
    })
}
