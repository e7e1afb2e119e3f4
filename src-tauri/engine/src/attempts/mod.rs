//! Attempts: one message, sent to several sessions that each have a worktree from the same base.
//!
//! Each is an ordinary session, and a group is nothing but the sessions that name it.

mod making;
mod messages;
mod progress;

use std::time::Duration;

use lectern_git::worktree::Leftovers;
use lectern_model::{Attempt, AttemptChoices, Choice, Code, Result, Session, SessionId};
pub use making::{add_attempt, make_attempts, start_attempts};
pub use messages::send_to_attempts;
pub use progress::{attempt_progress, latest_answer, retry_attempt};

use crate::hub::{Engine, Hub, HubEvent};
use crate::{composer, leftovers, roots, runs, sessions, terminals, user_commands, worktrees};

/// For the commands that a discarded attempt has left running to end.
const PATIENCE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(50);

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    let HubEvent::TurnEnded { session, .. } = *event else { return Ok(()) };
    hub.edit_session(session, |it| {
        if let Some(attempt) = &mut it.attempt {
            attempt.worked_ms += it.worked_ms.unwrap_or_default();
        }
    })
}

/// With no `named` work, its worktree is left as it is. One that cannot go keeps the session open.
pub async fn discard_attempt(
    engine: &Engine,
    session: SessionId,
    named: Option<Leftovers>,
) -> Result<()> {
    engine.with(move |hub| attempt_of(hub, session).map(drop)).await?;
    runs::stop_and_wait(engine, session).await?;
    let stopped = engine.with(move |hub| {
        user_commands::stop_all(hub, session);
        terminals::close_where(hub, |it| it.session == session);
        leftovers::stop_all(hub, session)
    });
    stopped.await?;
    if let Some(named) = named {
        // After that long, the removal is refused with its reason.
        tokio::time::timeout(PATIENCE, until_quiet(engine, session)).await.unwrap_or(Ok(()))?;
        worktrees::remove_worktree(engine, session, named).await?;
    }
    sessions::dismiss_session(engine, session).await?;
    engine.with(move |hub| sessions::close_session(hub, session)).await
}

async fn until_quiet(engine: &Engine, session: SessionId) -> Result<()> {
    let is_at_work = move |hub: &mut Hub| {
        Ok(roots::work_in(hub, &hub.root(session)?).iter().any(|(id, _)| *id == session))
    };
    while engine.with(is_at_work).await? {
        tokio::time::sleep(POLL).await;
    }
    Ok(())
}

fn attempt_of(hub: &Hub, session: SessionId) -> Result<&Attempt> {
    let none = || Code::BadRequest.because("This session is not one of a group of attempts.");
    hub.session(session)?.attempt.as_ref().ok_or_else(none)
}

/// All of a session's group in order, closed ones too.
fn group_of(hub: &Hub, session: SessionId) -> Result<Vec<&Session>> {
    let group = attempt_of(hub, session)?.group;
    Ok(hub.sessions().filter(|it| it.group() == Some(group)).collect())
}

fn checked(choices: &AttemptChoices) -> Result<Vec<Choice>> {
    let choices = choices.to_choices();
    choices.iter().try_for_each(composer::check_choice).map(|()| choices)
}
