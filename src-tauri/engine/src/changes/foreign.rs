//! Changes in a session's folders that are not its work, such as an update from the workspace, or
//! what its check writes.

use lectern_files::snapshot::{SnapshotId, Span};
use lectern_model::{Result, SessionId};

use super::turns::snapshot;
use super::{edit_ledger, ledger, with_snapshots};
use crate::hub::Engine;
use crate::roots;

/// Keeps what `work` writes out of the session's changes. The caller has locked the root.
pub async fn set_apart<T>(
    engine: &Engine,
    id: SessionId,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    if engine.with(move |hub| Ok(ledger(hub, id)?.first)).await?.is_none() {
        return work.await;
    }
    let before = snapshot(engine, id).await;
    let done = work.await?;
    let rebased =
        async { disown(engine, id, Span::between(before?, snapshot(engine, id).await?)).await };
    if let Err(error) = rebased.await {
        tracing::info!(%error, "a session's changes now include some that are not its own");
    }
    Ok(done)
}

/// The session's root as it is now, and then each of its added folders.
pub async fn snapshot_folders(engine: &Engine, id: SessionId) -> Result<Vec<SnapshotId>> {
    let look = engine.with(move |hub| Ok((roots::lock(hub, id)?, roots::folders(hub, id)?)));
    let (lock, folders) = look.await?;
    let _lock = lock.granted().await;
    let mut all = vec![snapshot(engine, id).await?];
    for folder in folders.into_iter().skip(1) {
        all.push(with_snapshots(engine, move |store| Ok(store.take(&folder)?)).await?);
    }
    Ok(all)
}

/// Like [`set_apart`], for work that is too long to lock the root for. `before` is from
/// [`snapshot_folders`], as is the result, which also says whether the two differ.
pub async fn disown_since(
    engine: &Engine,
    id: SessionId,
    before: Vec<SnapshotId>,
) -> Result<(Vec<SnapshotId>, bool)> {
    let after = snapshot_folders(engine, id).await?;
    let has_changed = differ(engine, before.clone(), after.clone()).await?;
    // What a turn that has begun meanwhile wrote is the session's own.
    let is_alone = engine.with(move |hub| Ok(ledger(hub, id)?.open.is_empty())).await?;
    if let Some((&before, &after)) = before.first().zip(after.first())
        && has_changed
        && is_alone
    {
        disown(engine, id, Span::between(before, after)).await?;
    }
    Ok((after, has_changed))
}

/// Whether any file is not as it was when [`snapshot_folders`] gave `then`.
pub async fn have_changed(engine: &Engine, id: SessionId, then: Vec<SnapshotId>) -> Result<bool> {
    Ok(then.is_empty() || differ(engine, then, snapshot_folders(engine, id).await?).await?)
}

async fn differ(engine: &Engine, then: Vec<SnapshotId>, now: Vec<SnapshotId>) -> Result<bool> {
    with_snapshots(engine, move |store| {
        for (&before, &after) in then.iter().zip(&now) {
            if store.has_changes(&Span::between(before, after))? {
                return Ok(true);
            }
        }
        Ok(then.len() != now.len())
    })
    .await
}

async fn disown(engine: &Engine, id: SessionId, span: Span) -> Result<()> {
    let Some(first) = engine.with(move |hub| Ok(ledger(hub, id)?.first)).await? else {
        return Ok(());
    };
    let first = with_snapshots(engine, move |store| Ok(store.rebase(first, &span)?)).await?;
    engine.with(move |hub| edit_ledger(hub, id, |ledger| ledger.first = Some(first))).await
}
