//! Goes on with a turn that a usage limit has stopped, once the limit has reset.

use std::collections::HashMap;
use std::time::Duration;

use lectern_codex::RateLimit;
use lectern_codex::event::{Cause, GoalStatus};
use lectern_model::{
    Block, BlockRef, Code, Content, Ending, LimitWait, Remedy, Result, SessionId, now,
};
use tokio_util::sync::CancellationToken;

use super::{goal, sending};
use crate::backend;
use crate::hub::{Engine, Hub};

/// Where Codex does not say when the limit resets, or it has not reset after all.
const RETRY_GAP_MS: f64 = 15.0 * 60_000.0;
/// The provider's clock is not ours.
const MARGIN_MS: f64 = 2000.0;
/// A timer stands still while the machine sleeps, so the clock is read this often.
const LONGEST_SLEEP_MS: f64 = 30_000.0;

/// What stops each waiting session's one timer.
#[derive(Default)]
struct Timers(HashMap<SessionId, CancellationToken>);

/// `at` is the error that told of the limit.
pub async fn wait_for_limit(engine: &Engine, at: BlockRef) -> Result<()> {
    begin_wait(engine, at, 0.0).await
}

async fn begin_wait(engine: &Engine, at: BlockRef, at_least_ms: f64) -> Result<()> {
    let workspace = engine
        .with(move |hub| match is_limit(&hub.unread(at)?.block) {
            true => Ok(hub.session(at.session)?.workspace),
            false => Err(Code::BadRequest.because("The session has gone on since that limit.")),
        })
        .await?;
    let limits = backend::codex(engine, workspace).await?.rate_limits().await;
    let limits = limits.inspect_err(|error| tracing::info!(%error, "the reset's time is unknown"));
    let reset = reset_time(&limits.unwrap_or_default()).unwrap_or(now() + RETRY_GAP_MS);
    let wait = LimitWait { error: at.id, until: reset.max(now() + at_least_ms) };
    engine
        .with(move |hub| {
            hub.edit_session(at.session, |it| it.limit_wait = Some(wait))?;
            start_timer(hub, at.session, wait);
            Ok(())
        })
        .await
}

fn start_timer(hub: &mut Hub, session: SessionId, wait: LimitWait) {
    hub.claim(session);
    let stopped = CancellationToken::new();
    if let Some(earlier) = hub.state::<Timers>().0.insert(session, stopped.clone()) {
        earlier.cancel();
    }
    hub.engine().spawn(move |engine| go_on(engine, session, wait, stopped));
}

pub fn cancel_limit_wait(hub: &mut Hub, session: SessionId) -> Result<()> {
    suspend_limit_wait(hub, session);
    hub.edit_session(session, |session| session.limit_wait = None)
}

/// Leaves the wait to the next window.
pub fn suspend_limit_wait(hub: &mut Hub, session: SessionId) {
    if let Some(timer) = hub.state::<Timers>().0.remove(&session) {
        timer.cancel();
    }
}

/// The sessions that will go on by themselves when their limit resets.
pub fn limit_waits(hub: &Hub) -> Vec<SessionId> {
    let timed = hub.peek::<Timers>().into_iter().flat_map(|timers| timers.0.keys().copied());
    timed.filter(|&id| hub.session(id).is_ok_and(|it| it.turn_started_at.is_none())).collect()
}

/// Takes up the waits of the last launch.
pub(super) fn restore_waits(hub: &mut Hub) {
    let waits = hub.sessions().filter_map(|session| Some((session.id, session.limit_wait?)));
    for (session, wait) in waits.collect::<Vec<_>>() {
        if !hub.state::<Timers>().0.contains_key(&session) {
            start_timer(hub, session, wait);
        }
    }
}

/// Any turn ends the wait, unless it has met the limit again.
pub(super) fn turn_ended(hub: &mut Hub, session: SessionId, ending: Ending) -> Result<()> {
    if hub.session(session)?.limit_wait.is_none() {
        return Ok(());
    }
    cancel_limit_wait(hub, session)?;
    let blocks = hub.conversation(session)?.transcript.entries().map(|entry| &entry.block);
    let error = blocks.filter(|block| is_limit(block)).map(|block| block.id).max();
    if let Some(id) = error.filter(|_| ending == Ending::Failed) {
        let at = BlockRef { session, parent: None, id };
        let hold = hub.hold(session, "Reading its usage limits");
        hub.engine().spawn(move |engine| async move {
            let _hold = hold;
            begin_wait(&engine, at, RETRY_GAP_MS).await
        });
    }
    Ok(())
}

async fn go_on(
    engine: Engine,
    session: SessionId,
    wait: LimitWait,
    stopped: CancellationToken,
) -> Result<()> {
    loop {
        let own = engine.with(move |hub| Ok(hub.session(session).ok().cloned())).await?;
        let is_wanted = own.filter(|it| !stopped.is_cancelled() && it.turn_started_at.is_none());
        let Some(own) = is_wanted else { return Ok(()) };
        let left = wait.until - now();
        if left > 0.0 {
            tokio::time::sleep(Duration::from_millis(left.min(LONGEST_SLEEP_MS) as u64 + 1)).await;
            continue;
        }
        let begun = match own.goal.is_some_and(|goal| goal.status == GoalStatus::UsageLimited) {
            true => goal::resume_goal(&engine, session).await,
            false => {
                sending::retry_turn(&engine, BlockRef { session, parent: None, id: wait.error })
                    .await
            }
        };
        if begun.is_err() && !stopped.is_cancelled() {
            engine.with(move |hub| cancel_limit_wait(hub, session)).await?;
        }
        return begun;
    }
}

fn is_limit(block: &Block) -> bool {
    matches!(
        block.content,
        Content::Error { cause: Some(Cause::UsageLimit), remedy: Some(Remedy::Retry), .. }
    )
}

/// When the last of the spent limits resets.
fn reset_time(limits: &[RateLimit]) -> Option<f64> {
    let spent = limits.iter().filter(|limit| limit.used_percent >= 100.0);
    let resets = spent.filter_map(|limit| Some(limit.resets_at? * 1000.0 + MARGIN_MS));
    resets.reduce(f64::max)
}

#[test]
fn the_wait_ends_with_the_last_spent_limit() {
    let limit = |used_percent, resets_at| RateLimit {
        id: String::new(),
        name: None,
        used_percent,
        window_minutes: None,
        resets_at,
    };
    let limits = [limit(100.0, Some(10.0)), limit(100.0, Some(20.0)), limit(99.0, Some(30.0))];
    assert_eq!(reset_time(&limits), Some(22_000.0));
    assert_eq!(reset_time(&[limit(100.0, None)]), None);
}
