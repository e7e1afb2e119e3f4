//! What an attempt is at, what it has said, and going on after a setback.

use lectern_model::{
    AttemptChoices, AttemptProgress, Block, BlockId, BlockRef, BlockState, Code, Content, Notice,
    Remedy, Result, SessionId, Setback,
};

use super::{attempt_of, checked};
use crate::hub::{Engine, Hub};
use crate::turns;

/// The hub looks no further back than this many blocks, since it is asked every second.
const LOOK_BACK: usize = 200;
const GO_ON: &str = "Go on from where you stopped.";

pub fn attempt_progress(hub: &mut Hub, session: SessionId) -> Result<AttemptProgress> {
    let conversation = hub.conversation(session)?;
    let action = conversation.turn.as_ref().map(|_| conversation.transcript.status().action);
    let latest = conversation.transcript.next_id().previous();
    let ending = if action.is_none() { last_block(hub, session, tells_ending)? } else { None };
    let setback = ending.and_then(|block| match block.content {
        Content::Error { message, .. } | Content::User { failure: Some(message), .. } => {
            Some(Setback::Failed { message })
        }
        Content::Notice { .. } => Some(Setback::Stopped),
        _ => None,
    });
    Ok(AttemptProgress { action, setback, latest })
}

/// Empty until the agent has answered the last message.
pub async fn latest_answer(engine: &Engine, session: SessionId) -> Result<String> {
    let is_answer =
        |block: &Block| matches!(block.content, Content::Assistant | Content::Plan { plan: None });
    match engine.with(move |hub| last_block(hub, session, is_answer)).await?.filter(is_answer) {
        Some(Block { id, .. }) => {
            Ok(engine.entry(BlockRef { session, parent: None, id }).await?.portable_text())
        }
        None => Ok(String::new()),
    }
}

/// Does what the session's own Retry would. Where it has none, the agent is asked to go on.
pub async fn retry_attempt(
    engine: &Engine,
    session: SessionId,
    choices: AttemptChoices,
) -> Result<()> {
    let ending = engine.with(move |hub| {
        attempt_of(hub, session)?;
        let choices = checked(&choices)?;
        if hub.conversation(session)?.is_busy() {
            return Err(Code::BadRequest.because("It is still at work. Wait for it, or stop it."));
        }
        hub.edit_session(session, |it| choices.iter().for_each(|c| c.apply(&mut it.choices)))?;
        last_block(hub, session, tells_ending)
    });
    let at = |id| BlockRef { session, parent: None, id };
    match ending.await?.map(|block| (block.id, block.content)) {
        Some((id, Content::User { failure: Some(_), .. })) => {
            turns::retry_message(engine, at(id)).await
        }
        Some((id, Content::Error { remedy: Some(Remedy::Retry), .. })) => {
            turns::retry_turn(engine, at(id)).await
        }
        _ => turns::send(engine, session, GO_ON.into()).await,
    }
}

fn tells_ending(block: &Block) -> bool {
    match block.content {
        Content::Error { .. } => block.state == BlockState::Failed,
        Content::Assistant | Content::Notice { notice: Notice::Interrupted } => true,
        _ => false,
    }
}

/// The session's last block that is `wanted`, or its last message if that is later.
fn last_block(
    hub: &mut Hub,
    session: SessionId,
    wanted: impl Fn(&Block) -> bool,
) -> Result<Option<Block>> {
    let end = hub.conversation(session)?.transcript.next_id();
    for id in (1..end.0).rev().take(LOOK_BACK).map(BlockId) {
        let block = match hub.unread(BlockRef { session, parent: None, id }) {
            // It is a sub-agent's, or a place that stayed empty.
            Err(error) if error.code == Code::NotFound => continue,
            found => found?.block,
        };
        let is_message = matches!(block.content, Content::User { .. });
        if block.parent.is_none() && (is_message || wanted(&block)) {
            return Ok(Some(block));
        }
    }
    Ok(None)
}
