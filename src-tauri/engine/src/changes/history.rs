//! Which of a session's turns made a change.

use lectern_config::blocking;
use lectern_files::snapshot::{History, Span};
use lectern_model::{BlockId, BlockRef, LineOrigin, Result, SessionId};

use super::{closing, ledger, settled, with_snapshots};
use crate::hub::Engine;

/// What the session's turns did to each file, the running turn included.
pub async fn history(engine: &Engine, session: SessionId) -> Result<History<LineOrigin>> {
    let spans = turn_spans(engine, session).await?;
    with_snapshots(engine, move |store| {
        Ok(store.history(&spans, |&block, authorship| LineOrigin { block, authorship })?)
    })
    .await
}

/// Oldest first, each with its closing block. A turn whose span is lost is left out.
pub async fn turn_spans(
    engine: &Engine,
    session: SessionId,
) -> Result<Vec<(Span, Option<BlockId>)>> {
    settled(engine, session).await?;
    let (closed, running) = engine
        .with(move |hub| {
            let ledger = ledger(hub, session)?.clone();
            let blocks = ledger.turns.iter().map(|&id| BlockRef { session, parent: None, id });
            let closed = blocks.map(|at| hub.unread(at)).collect::<Result<Vec<_>>>()?;
            Ok((closed, ledger.open.back().cloned()))
        })
        .await?;
    let mut spans: Vec<_> = blocking(move || {
        let entries = closed.iter().map(|unread| unread.salvage().entry);
        Ok(entries.filter_map(|entry| Some((entry.extras.span?, Some(entry.block.id)))).collect())
    })
    .await?;
    if let Some(running) = running {
        let turn = closing::turn_so_far(engine, session, &running).await?;
        spans.extend(turn.map(|turn| (turn.span, None)));
    }
    Ok(spans)
}
