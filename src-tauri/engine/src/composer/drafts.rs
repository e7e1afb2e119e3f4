//! What a session has written and not sent, and what it has sent, for recall.

use std::sync::Arc;

use lectern_config::blocking;
use lectern_model::{Block, BlockId, Content, Draft, Result, SentMessage, SessionId};
use lectern_store::Text;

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
    let found = nearest_message(engine, session, before.unwrap_or(BlockId::MAX), false).await?;
    let Some((block, text)) = found else { return Ok(None) };
    blocking(move || Ok(Some(SentMessage { block: block.id, text: text.read()? }))).await
}

pub async fn adjacent_message(
    engine: &Engine,
    session: SessionId,
    from: BlockId,
    after: bool,
) -> Result<Option<BlockId>> {
    Ok(nearest_message(engine, session, from, after).await?.map(|(block, _)| block.id))
}

async fn nearest_message(
    engine: &Engine,
    session: SessionId,
    from: BlockId,
    after: bool,
) -> Result<Option<(Block, Text)>> {
    engine.save().await?;
    let found = engine.with(move |hub| {
        let ids = if after { from..=BlockId::MAX } else { BlockId::MIN..=from };
        let mut blocks = hub.store().blocks(hub.session(session)?.id, None, ids)?;
        let is_message = |it: &Block| it.id != from && matches!(it.content, Content::User { .. });
        let ends =
            |read: &Result<(Block, Text)>| read.as_ref().map_or(true, |it| is_message(&it.0));
        if after { blocks.find(ends) } else { blocks.rfind(ends) }.transpose()
    });
    found.await
}
