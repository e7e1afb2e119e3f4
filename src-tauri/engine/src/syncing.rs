//! Switches a session's branch, and fetches, pulls and pushes it.

use lectern_config::blocking;
use lectern_git::branch::{
    ListedBranch, PullOutcome, PullStrategy, Push, PushPlan, RemoteBranch, SwitchKind,
};
use lectern_git::{Git, GitError};
use lectern_model::{Cancellable, Operation, OperationKind, Result, SessionId};

use crate::hub::Engine;
use crate::roots::{self, RootLock};
use crate::{progress, threads};

pub async fn list_branches(engine: &Engine, session: SessionId) -> Result<Vec<ListedBranch>> {
    with_git(engine, session, |git| git.branches()).await
}

pub async fn switch_branch(
    engine: &Engine,
    session: SessionId,
    name: String,
    kind: SwitchKind,
) -> Result<()> {
    let progress = progress::begin_asking(engine, Cancellable::Switch { session }).await?;
    let _lock = match kind {
        // It changes no file, so a turn may run meanwhile.
        SwitchKind::New => None,
        _ => Some(lock_checkout(engine, session, OperationKind::Switch).await?),
    };
    with_git(engine, session, move |git| git.switch(name.trim(), kind, &progress)).await
}

pub async fn fetch(engine: &Engine, session: SessionId) -> Result<()> {
    let progress = progress::begin_asking(engine, Cancellable::Fetch { session }).await?;
    with_git(engine, session, move |git| git.fetch(&progress)).await
}

pub async fn pull(
    engine: &Engine,
    session: SessionId,
    from: Option<RemoteBranch>,
    strategy: Option<PullStrategy>,
) -> Result<PullOutcome> {
    let progress = progress::begin_asking(engine, Cancellable::Pull { session }).await?;
    // Without the lock, since the engine's end waits for that, and a network can hang.
    let fetch = move |git: Git| Ok((git.fetch_for_pull(from, &progress)?, progress));
    let (fetched, progress) = with_git(engine, session, fetch).await?;
    let _lock = lock_checkout(engine, session, OperationKind::Pull).await?;
    with_git(engine, session, move |git| git.integrate(&fetched, strategy, &progress)).await
}

pub async fn abort_merge(engine: &Engine, session: SessionId) -> Result<()> {
    let progress = progress::begin_asking(engine, Cancellable::Pull { session }).await?;
    let _lock = lock_checkout(engine, session, OperationKind::Pull).await?;
    with_git(engine, session, move |git| git.abort_merge(&progress)).await
}

pub async fn plan_push(
    engine: &Engine,
    session: SessionId,
    to: Option<RemoteBranch>,
) -> Result<PushPlan> {
    with_git(engine, session, |git| git.plan_push(to)).await
}

pub async fn push(
    engine: &Engine,
    session: SessionId,
    push: Push,
    lease: Option<String>,
) -> Result<()> {
    let progress = progress::begin_asking(engine, Cancellable::Push { session }).await?;
    with_git(engine, session, move |git| git.push(&push, lease.as_deref(), &progress)).await
}

/// Runs `work`, which may block, with git in the session's root.
pub async fn with_git<T: Send + 'static>(
    engine: &Engine,
    session: SessionId,
    work: impl FnOnce(Git) -> std::result::Result<T, GitError> + Send + 'static,
) -> Result<T> {
    let git = engine.environment.git(threads::check_root(engine, session).await?).await;
    blocking(move || Ok(work(git)?)).await
}

/// Git writes all over the checkout, of which the root can be a part.
async fn lock_checkout(
    engine: &Engine,
    session: SessionId,
    kind: OperationKind,
) -> Result<RootLock> {
    let top = with_git(engine, session, |git| Ok(git.top()?.folder().to_owned())).await?;
    let lock = engine.with(move |hub| roots::begin(hub, Operation { session, kind }, &[top]));
    Ok(lock.await?.granted().await)
}
