//! Changes in a session's root that are not its work, such as an update from the workspace.

use lectern_files::snapshot::Span;
use lectern_model::{Result, SessionId};

use super::turns::snapshot;
use super::{edit_ledger, ledger, with_snapshots};
use crate::hub::Engine;

/// Keeps what `work` writes out of the session's changes. The caller has locked the root.
pub async fn set_apart<T>(
    engine: &Engine,
    id: SessionId,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let Some(first) = engine.with(move |hub| Ok(ledger(hub, id)?.first)).await? else {
        return work.await;
    };
    let before = snapshot(engine, id).await;
    let done = work.await?;
    let rebased = async {
        let span = Span::between(before?, snapshot(engine, id).await?);
        let first = with_snapshots(engine, move |store| Ok(store.rebase(first, &span)?)).await?;
        engine.with(move |hub| edit_ledger(hub, id, |ledger| ledger.first = Some(first))).await
    };
    if let Err(error) = rebased.await {
        tracing::info!(%error, "a session's changes now include some that are not its own");
    }
    Ok(done)
}
