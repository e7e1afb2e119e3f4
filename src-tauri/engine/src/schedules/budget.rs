//! Stops a run that has taken too long, or used too many tokens.

use std::time::{Duration, Instant};

use lectern_model::{Result, RunOutcome, ScheduleId};

use super::state;
use crate::hub::Hub;
use crate::{leftovers, turns, worktrees};

/// Holds a run to the budget as it is now, so the user can raise it meanwhile. Gives the time left.
pub fn enforce(hub: &mut Hub, id: ScheduleId) -> Result<Option<Duration>> {
    let run = state::active(hub, id).filter(|run| !run.ending.is_cancelled());
    let session = run.map(|run| run.session).filter(|&it| !state::is_taken_over(hub, it));
    let Some(session) = session else { return Ok(None) };
    let plan = &state::get(hub, id)?.plan;
    let (seconds, most_tokens) = (plan.budget_seconds, plan.budget_tokens);
    let is_in_line = hub.session(session).is_ok_and(|it| it.place_in_line.is_some());
    let Some(run) = state::active(hub, id) else { return Ok(None) };
    // Waiting for other sessions to make room is not the run's doing.
    if is_in_line && run.tokens.is_empty() {
        run.since = Instant::now();
    }
    let left = Duration::from_secs(seconds.into()).checked_sub(run.since.elapsed());
    let spent = match most_tokens {
        Some(most) if run.tokens.values().sum::<f64>() > f64::from(most) => {
            format!("{most} tokens")
        }
        _ if left.is_some() => return Ok(left),
        _ => in_words(seconds),
    };
    let reason = format!(
        "The run was stopped at its budget of {spent}. Send a message to go on, or raise the budget under Schedules."
    );
    cut(hub, id, RunOutcome::OverBudget, Some(reason)).map(|()| None)
}

/// Stops the schedule's run, if it has one that is not over.
pub fn cut(
    hub: &mut Hub,
    id: ScheduleId,
    outcome: RunOutcome,
    reason: Option<String>,
) -> Result<()> {
    let Some(run) = state::active(hub, id).filter(|run| !run.ending.is_cancelled()) else {
        return Ok(());
    };
    run.cut = Some((outcome, reason));
    run.ending.cancel();
    let session = run.session;
    if hub.session(session).is_err() {
        return Ok(());
    }
    turns::stop(hub, session)?;
    worktrees::stop_setup(hub, session)?;
    // Between two turns of a goal whose Codex has gone, nothing would ever say that it has settled.
    if !hub.conversation(session)?.is_busy()
        && let Some(run) = state::active(hub, id)
    {
        run.settled = None;
    }
    leftovers::stop_all(hub, session)
}

fn in_words(seconds: u32) -> String {
    let (count, unit) = match seconds {
        _ if seconds.is_multiple_of(3600) => (seconds / 3600, "hour"),
        _ if seconds.is_multiple_of(60) => (seconds / 60, "minute"),
        _ => (seconds, "second"),
    };
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}
