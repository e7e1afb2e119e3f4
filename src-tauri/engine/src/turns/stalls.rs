//! Says when Codex is slow to take a message. The message is never given up on, as it may yet run.

use std::time::Duration;

use lectern_model::{BlockRef, BlockState, Content, Error, Remedy, Result, SessionId};
use tokio_util::sync::CancellationToken;

use crate::hub::Engine;

/// How long Codex may take before the user is told.
const STALL: Duration = Duration::from_secs(15);

/// Waits for a step of sending. If that is long, offers a restart until it is over.
pub(super) async fn saying_if_stalled<T>(
    engine: &Engine,
    id: SessionId,
    ended: &CancellationToken,
    step: impl Future<Output = std::result::Result<T, impl Into<Error>>>,
) -> Result<T> {
    let mut step = std::pin::pin!(async { step.await.map_err(Into::into) });
    if let Ok(outcome) = tokio::time::timeout(STALL, &mut step).await {
        return outcome;
    }
    if ended.is_cancelled() {
        return step.await;
    }
    let said = engine.with(move |hub| {
        let message = "Codex has not taken the message yet. It runs as soon as Codex does.";
        let content = slow(message, Some(Remedy::Restart));
        hub.edit_conversation(id, |c| c.transcript.push(None, BlockState::Running, content))
    });
    let block = said.await?;
    let outcome = ended.run_until_cancelled(&mut step).await;
    engine.post(move |hub| {
        hub.recall(BlockRef { session: id, parent: None, id: block })?;
        hub.edit_conversation(id, |conversation| {
            conversation.transcript.edit(block, |entry| {
                entry.block.content = slow("Codex was slow to answer.", None);
                entry.block.state = BlockState::Done;
            });
        })
    });
    match outcome {
        Some(outcome) => outcome,
        None => step.await,
    }
}

fn slow(message: &str, remedy: Option<Remedy>) -> Content {
    Content::Error { message: message.to_owned(), detail: None, cause: None, remedy }
}
