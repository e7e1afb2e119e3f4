//! What a session has written and not sent, and what it has sent, for recall.

use std::sync::Arc;

use lectern_config::blocking;
use lectern_model::{Block, BlockId, Content, Draft, Result, SentMessage, SessionId};

use crate::hub::Engine;
use crate::images;

/// Empty if none was saved.
pub async fn draft(engine: &Engine, session: SessionId) -> Result<Draft> {
    let folder = images::session_folder(engine, session).await?;
    match engine.with(move |hub| Ok(hub.conversation(session)?.unsaved_draft.clone())).await? {
        Some(draft) => Ok(Arc::unwrap_or_clone(draft)),
        None => blocking(move || lectern_store::read_draft(&folder)).await,
    }
}

/// Returns once it is on disk. A draft can be huge, so it stays out of the hub and of sled,
/// unless it cannot be written: then the hub warns, and keeps trying as with any other change.
pub async fn save_draft(engine: &Engine, session: SessionId, draft: Draft) -> Result<()> {
    let folder = images::session_folder(engine, session).await?;
    let hub_has_it =
        engine.with(move |hub| Ok(hub.conversation(session)?.unsaved_draft.is_some())).await?;
    let write = move || {
        Ok((hub_has_it || lectern_store::write_draft(&draft, &folder).is_err()).then_some(draft))
    };
    let Some(unsaved) = blocking(write).await? else { return Ok(()) };
    engine
        .with(move |hub| hub.edit_conversation(session, |c| c.unsaved_draft = Some(unsaved.into())))
        .await
}

/// The user's last message above the block `before`, or else the last of all.
pub async fn message_before(
    engine: &Engine,
    session: SessionId,
    before: Option<BlockId>,
) -> Result<Option<SentMessage>> {
    let last = before.map_or(BlockId::MAX, |block| block.previous());
    engine.save().await?;
    let found = engine.with(move |hub| {
        let blocks = hub.store().blocks(hub.session(session)?.id, None, BlockId::MIN..=last)?;
        let is_message = |block: &Block| matches!(block.content, Content::User { .. });
        blocks.rev().find(|read| read.as_ref().map_or(true, |it| is_message(&it.0))).transpose()
    });
    let Some((block, text)) = found.await? else { return Ok(None) };
    blocking(move || Ok(Some(SentMessage { block: block.id, text: text.read()? }))).await
}
