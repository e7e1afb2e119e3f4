//! From the composer to Codex. A message is on disk before anything is tried with it.

use lectern_codex::event::Cause;
use lectern_codex::{Codex, Message, Skill};
use lectern_model::{
    BlockId, BlockRef, BlockState, Code, Content, Ending, Error, Notice, Outgoing, Remedy, Result,
    SessionId, Task, now,
};
use tokio_util::sync::CancellationToken;

use super::{progress, stalls, stopping, waiting};
use crate::hub::{Engine, Hub, Phase, Turn};
use crate::{backend, changes, images, threads};

pub async fn start_new_thread(engine: &Engine, at: BlockRef) -> Result<()> {
    engine.with(move |hub| spend_remedy(hub, at)).await?;
    threads::replace_lost_thread(engine, at.session).await
}

/// Sends text as it is, with no prompt expanded and no mention checked.
pub async fn send(engine: &Engine, session: SessionId, text: String) -> Result<()> {
    let message = Outgoing::from(text);
    message.check()?;
    engine.with(move |hub| submit(hub, session, message)).await
}

pub async fn retry_message(engine: &Engine, at: BlockRef) -> Result<()> {
    engine
        .with_recalled(at, move |hub, entry| {
            let message = entry.extras.message.filter(|_| entry.block.state == BlockState::Failed);
            let message =
                message.ok_or_else(|| Code::BadRequest.because("That was already sent."))?;
            prepare_retry(hub, at.session, false)?;
            hub.edit_conversation(at.session, |conversation| {
                conversation.transcript.resend(at.id)
            })?;
            begin_turn(hub, at.session, Some(at.id), message)
        })
        .await
}

/// The failed turn's message is in the thread already, so this turn has none.
pub async fn retry_turn(engine: &Engine, at: BlockRef) -> Result<()> {
    engine
        .with(move |hub| {
            let Content::Error { cause, remedy: Some(Remedy::Retry), .. } =
                hub.unread(at)?.block.content
            else {
                return Err(Code::BadRequest.because("That block does not offer a retry."));
            };
            prepare_retry(hub, at.session, cause == Some(Cause::Unauthorized))?;
            spend_remedy(hub, at)?;
            begin_turn(hub, at.session, None, Outgoing::default())
        })
        .await
}

/// Every turn that we start goes through here. Gives its message's block, if that was sent.
async fn deliver(
    engine: &Engine,
    id: SessionId,
    admitted: Option<CancellationToken>,
    ended: CancellationToken,
    client_id: String,
    outgoing: Outgoing,
) -> Result<Option<BlockId>> {
    engine.save().await?;
    waiting::wait_in_line(engine, id, admitted, &ended).await?;
    if ended.is_cancelled() {
        return Ok(None);
    }
    let connected = threads::connect_for_turn(engine, id, outgoing.task.is_some());
    let (codex, thread, choices) = stalls::saying_if_stalled(engine, id, &ended, connected).await?;
    if choices.plan && !codex.abilities().plan_mode {
        return Err(Code::Backend.because("This Codex has no plan mode. Turn it off, and retry."));
    }
    let mut message = message_for(engine, &codex, id, client_id, &outgoing).await?;
    changes::before_turn(engine, id, outgoing.task.is_none().then_some(&mut message.text)).await?;
    let profile = choices.profile_id().map(str::to_owned);
    let token = ended.clone();
    let wanted = engine.with(move |hub| {
        hub.edit_conversation(id, |conversation| {
            let current = conversation.turn.as_mut().filter(|_| !token.is_cancelled())?;
            // A goal can have started a turn meanwhile, which the message then joins.
            if current.phase == Phase::Preparing {
                (current.phase, conversation.profile) = (Phase::Asked, profile);
            }
            (!current.stopping).then_some(current.message)
        })
    });
    let Some(block) = wanted.await? else { return Ok(None) };
    if let Some(Task::Review { .. }) = outgoing.task {
        name_review_model(engine, id, &codex).await?;
    }
    let asked = async {
        match &outgoing.task {
            None => codex.start_turn(&thread, &message, &choices).await,
            Some(Task::Compact) => codex.compact(&thread, &choices).await,
            Some(Task::Review { target }) => codex.review(&thread, target, &choices).await,
        }
    };
    stalls::saying_if_stalled(engine, id, &ended, asked).await?;
    Ok(block)
}

/// The pickers do not show a model that Codex's configuration keeps for reviews.
async fn name_review_model(engine: &Engine, id: SessionId, codex: &Codex) -> Result<()> {
    let Some(model) = codex.review_model() else { return Ok(()) };
    let text = format!("This review runs on {model}, as review_model in Codex's config.toml says.");
    engine
        .with(move |hub| {
            hub.edit_conversation(id, |c| c.transcript.notice(None, Notice::Warning { text }))
        })
        .await
}

/// Finds a message's images, and those of its `$words` that name a skill.
pub(super) async fn message_for(
    engine: &Engine,
    codex: &Codex,
    id: SessionId,
    client_id: String,
    outgoing: &Outgoing,
) -> Result<Message> {
    let names = lectern_text::mentions::skills(&outgoing.text);
    let mut skills = if names.is_empty() { Vec::new() } else { skills(engine, codex, id).await? };
    skills.retain(|skill| names.contains(&skill.name.as_str()));
    let images = images::image_paths(engine, id, &outgoing.images).await?;
    Ok(Message { client_id, text: outgoing.text.clone(), images, skills })
}

/// Those of the session's root.
pub async fn skills(engine: &Engine, codex: &Codex, id: SessionId) -> Result<Vec<Skill>> {
    if !codex.abilities().skills {
        return Ok(Vec::new());
    }
    Ok(codex.skills(&engine.with(move |hub| hub.root(id)).await?).await?)
}

/// Starts a turn with a message, or queues it behind the turn or the check that runs.
pub fn submit(hub: &mut Hub, id: SessionId, message: Outgoing) -> Result<()> {
    if hub.conversation(id)?.is_busy() {
        hub.edit_queue(id, |queue| queue.push(message))?;
        hub.save();
        return Ok(());
    }
    hub.edit_session(id, |session| {
        session.take_title_from(message.as_typed());
        session.closed = false;
    })?;
    let block =
        hub.edit_conversation(id, |conversation| conversation.transcript.say(message.clone()))?;
    begin_turn(hub, id, Some(block), message)
}

fn begin_turn(
    hub: &mut Hub,
    id: SessionId,
    block: Option<BlockId>,
    outgoing: Outgoing,
) -> Result<()> {
    let profile = hub.session(id)?.choices.profile_id().map(str::to_owned);
    let turn = Turn::new(Phase::Preparing, block);
    let ended = turn.ended();
    hub.edit_conversation(id, |conversation| {
        (conversation.turn, conversation.profile) = (Some(turn), profile);
        conversation.transcript.withdraw_remedies();
    })?;
    hub.edit_session(id, |session| session.updated_at = now())?;
    let admitted = waiting::enter_line(hub, id)?;
    hub.save();
    let client_id = format!("lectern-{id}-{}", block.unwrap_or_default());
    let is_task = outgoing.task.is_some();
    hub.engine().spawn(|engine| async move {
        let delivered = deliver(&engine, id, admitted, ended.clone(), client_id, outgoing).await;
        engine
            .with(move |hub| match delivered {
                // A task has no echo to confirm it, and its turn can be over by now.
                Ok(Some(block)) if is_task || !ended.is_cancelled() => {
                    hub.edit_conversation(id, |c| c.transcript.sent(block))
                }
                Err(error) if !ended.is_cancelled() => undelivered(hub, id, error),
                _ => Ok(()),
            })
            .await
    });
    Ok(())
}

fn undelivered(hub: &mut Hub, id: SessionId, error: Error) -> Result<()> {
    tracing::warn!(session = %id, code = ?error.code, "a message was not sent");
    hub.edit_conversation(id, |conversation| {
        let block = conversation.turn.as_ref().and_then(|turn| turn.message);
        let transcript = &mut conversation.transcript;
        let thread_gone = error.code == Code::ThreadGone;
        if let Some(block) = block {
            transcript.unsent(block, error.message.clone());
        }
        if thread_gone || block.is_none() {
            let remedy = if thread_gone { Remedy::NewThread } else { Remedy::Retry };
            transcript.error(error.message, None, Some(remedy));
        }
    })?;
    progress::end_turn(hub, id, Ending::Failed)
}

/// Codex reads its sign-in once, so only a new process sees one that was made elsewhere.
fn prepare_retry(hub: &mut Hub, id: SessionId, signed_out: bool) -> Result<()> {
    stopping::check_not_busy(hub, id)?;
    let workspace = hub.session(id)?.workspace;
    if (signed_out || backend::get(hub, workspace).is_in_trouble())
        && !backend::is_needed(hub, workspace, Some(id))
    {
        backend::stop(hub, workspace)?;
    }
    Ok(())
}

/// Takes the button off an error that has been acted on.
pub fn spend_remedy(hub: &mut Hub, at: BlockRef) -> Result<()> {
    hub.recall(at)?;
    hub.edit_conversation(at.session, |conversation| conversation.transcript.withdraw_remedy(at.id))
}
