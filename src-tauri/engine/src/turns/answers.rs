//! The user's answers to Codex's requests.

use lectern_codex::request::{Answer, Request};
use lectern_model::{
    Block, BlockId, BlockRef, BlockState, Code, Content, Outgoing, Result, SessionId,
};

use super::steering;
use crate::backend;
use crate::hub::{Engine, Hub};

/// A question that has outlived its turn is looked for among this many of the last blocks.
const RECENT_BLOCKS: usize = 200;

pub async fn waiting_request(engine: &Engine, session: SessionId) -> Result<Option<Block>> {
    engine.save().await?;
    engine
        .with(move |hub| {
            if let Some(id) = hub.conversation(session)?.transcript.first_request() {
                return Ok(Some(hub.unread(BlockRef { session, parent: None, id })?.block));
            }
            let all = hub.store().blocks(session, None, BlockId::MIN..=BlockId::MAX)?;
            let waits = |it: &Block| {
                it.state == BlockState::Waiting && matches!(it.content, Content::Approval { .. })
            };
            let mut recent = all.rev().take(RECENT_BLOCKS).map(|read| Ok(read?.0));
            recent.find(|read: &Result<Block>| read.as_ref().map_or(true, waits)).transpose()
        })
        .await
}

pub fn answer(hub: &mut Hub, at: BlockRef, answer: Answer) -> Result<()> {
    let block = hub.recall(at)?.block;
    let (BlockState::Waiting, Content::Approval { request, .. }) = (block.state, block.content)
    else {
        return Err(Code::BadRequest
            .because("That request no longer waits for an answer. Send a message instead."));
    };
    let pending = hub.conversation(at.session)?.transcript.request_of(at.id).cloned();
    let workspace = hub.session(at.session)?.workspace;
    let mut reply = None;
    match (pending, backend::get(hub, workspace).process()) {
        (Some(id), Some(codex)) => codex.answer(&id, &answer)?,
        _ => reply = as_message(&request, &answer),
    }
    hub.edit_conversation(at.session, |conversation| {
        conversation.transcript.answered(at.id, answer)
    })?;
    reply.map_or(Ok(()), |text| steering::steer(hub, at.session, Outgoing::from(text)))
}

/// A question with no request behind it is answered by a message, which joins the turn if that still runs.
fn as_message(request: &Request, answer: &Answer) -> Option<String> {
    let (Request::Questions { questions }, Answer::Submit { values }) = (request, answer) else {
        return None;
    };
    let answered = questions.iter().filter_map(|question| {
        Some(format!("> {}\n\n{}", question.text, values.get(&question.id)?.join(", ")))
    });
    Some(answered.collect::<Vec<_>>().join("\n\n")).filter(|text| !text.is_empty())
}
