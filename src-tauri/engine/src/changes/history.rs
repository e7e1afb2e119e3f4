//! Which of a session's turns made a change.

use std::sync::Arc;

use lectern_files::snapshot::{History, Span};
use lectern_model::{BlockId, LineOrigin, Result, SessionId};

use super::finished::{origin, with_finished};
use super::{closing, ledger, settled};
use crate::hub::Engine;

/// What the session's turns did to each file, the running turn included.
pub async fn history(engine: &Engine, session: SessionId) -> Result<Arc<History<LineOrigin>>> {
    let running = running_span(engine, session).await?;
    with_finished(engine, session, move |turns, store| {
        let mut history = turns.history(store)?;
        if let Some(span) = unfinished(running, &turns.spans) {
            store.extend_history(Arc::make_mut(&mut history), &[(span, None)], origin)?;
        }
        Ok(history)
    })
    .await
}

/// Oldest first, each with its closing block. A turn whose span is lost is left out.
pub async fn turn_spans(
    engine: &Engine,
    session: SessionId,
) -> Result<Vec<(Span, Option<BlockId>)>> {
    let running = running_span(engine, session).await?;
    let mut spans = with_finished(engine, session, |turns, _| Ok(turns.spans.clone())).await?;
    let running = unfinished(running, &spans);
    spans.extend(running.map(|span| (span, None)));
    Ok(spans)
}

async fn running_span(engine: &Engine, session: SessionId) -> Result<Option<Span>> {
    settled(engine, session).await?;
    let running = engine.with(move |hub| Ok(ledger(hub, session)?.open.back().cloned())).await?;
    let Some(running) = running else { return Ok(None) };
    Ok(closing::turn_so_far(engine, session, &running).await?.map(|turn| turn.span))
}

/// The running turn can have finished since its span was taken.
fn unfinished(running: Option<Span>, finished: &[(Span, Option<BlockId>)]) -> Option<Span> {
    running.filter(|span| finished.last().is_none_or(|(last, _)| last.before != span.before))
}
