//! From the composer to Codex. A message is on disk before anything is tried with it.

use lectern_codex::event::Cause;
use lectern_codex::{Choices, MAX_MESSAGE_CHARS, Message};
use tokio::sync::watch;

use super::turn::{Ending, Phase, Turn};
use super::{Outgoing, SessionId, title_of};
use crate::Lectern;
use crate::error::{Code, Error, Result};
use crate::hub::{Hub, now};
use crate::transcript::{BlockId, BlockRef, BlockState, Content, Remedy};

impl Lectern {
    pub async fn send(&self, session: SessionId, text: String) -> Result<()> {
        if text.trim().is_empty() {
            return Err(Code::BadRequest.because("Type a message first."));
        }
        if text.chars().count() > MAX_MESSAGE_CHARS {
            return Err(Code::BadRequest.because(format!(
                "Codex takes at most {MAX_MESSAGE_CHARS} characters. Put the text in a file, and name it."
            )));
        }
        self.with(move |hub| hub.submit(session, Outgoing { text })).await
    }

    pub async fn retry_message(&self, at: BlockRef) -> Result<()> {
        self.with(move |hub| {
            let entry = hub.recall(at)?;
            let message = entry.extras.message.filter(|_| entry.block.state == BlockState::Failed);
            let message =
                message.ok_or_else(|| Code::BadRequest.because("That was already sent."))?;
            hub.prepare_retry(at.session, false)?;
            hub.converse(at.session, |conversation| conversation.transcript.resend(at.id))?;
            hub.begin_turn(at.session, Some(at.id), message)
        })
        .await
    }

    /// The failed turn's message is in the thread already, so this turn has none.
    pub async fn retry_turn(&self, at: BlockRef) -> Result<()> {
        self.with(move |hub| {
            let content = hub.recall(at)?.block.content;
            let signed_out =
                matches!(content, Content::Error { cause: Some(Cause::Unauthorized), .. });
            hub.prepare_retry(at.session, signed_out)?;
            hub.spend_remedy(at)?;
            hub.begin_turn(at.session, None, Outgoing::default())
        })
        .await
    }

    async fn deliver(
        &self,
        id: SessionId,
        turn: watch::Receiver<()>,
        message: Message,
    ) -> Result<()> {
        let (codex, thread) = self.connect(id).await?;
        let wanted = self.with(move |hub| {
            hub.converse(id, |conversation| {
                let current = conversation.turn.as_mut().filter(|_| is_alive(&turn));
                current.map(|turn| turn.phase = Phase::Asked).is_some()
            })
        });
        if wanted.await? {
            codex.start_turn(&thread, &message, &Choices::default()).await?;
        }
        Ok(())
    }
}

impl Hub {
    /// Starts a turn with a message, or queues it behind the one that runs.
    pub fn submit(&mut self, id: SessionId, message: Outgoing) -> Result<()> {
        if self.conversation(id)?.turn.is_some() {
            self.edit_queue(id, |queue| queue.push(message))?;
            self.save();
            return Ok(());
        }
        self.edit_session(id, |session| {
            session.title = session.title.take().or_else(|| title_of(&message.text));
        })?;
        let block =
            self.converse(id, |conversation| conversation.transcript.say(message.clone()))?;
        self.begin_turn(id, Some(block), message)
    }

    fn begin_turn(
        &mut self,
        id: SessionId,
        block: Option<BlockId>,
        outgoing: Outgoing,
    ) -> Result<()> {
        let turn = Turn::new(Phase::Preparing, block);
        let alive = turn.alive.subscribe();
        self.converse(id, |conversation| conversation.turn = Some(turn))?;
        self.edit_session(id, |session| session.updated_at = now())?;
        self.save();
        let client_id = format!("lectern-{id}-{}", block.unwrap_or_default());
        let message = Message { client_id, text: outgoing.text, ..Message::default() };
        self.app.spawn(|app| async move {
            let delivered = app.deliver(id, alive.clone(), message).await;
            app.with(move |hub| match (delivered, block) {
                _ if !is_alive(&alive) => Ok(()),
                (Ok(()), Some(block)) => hub.converse(id, |c| c.transcript.sent(block)),
                (Ok(()), None) => Ok(()),
                (Err(error), _) => hub.undelivered(id, block, error),
            })
            .await
        });
        Ok(())
    }

    fn undelivered(&mut self, id: SessionId, block: Option<BlockId>, error: Error) -> Result<()> {
        tracing::warn!(session = id, code = ?error.code, "a message was not sent");
        self.converse(id, |conversation| {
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
        self.end_turn(id, Ending::Failed)
    }

    /// Codex reads its sign-in once, so only a new process sees one that was made elsewhere.
    fn prepare_retry(&mut self, id: SessionId, signed_out: bool) -> Result<()> {
        if self.conversation(id)?.turn.is_some() {
            return Err(Code::BadRequest.because("Wait for the running turn to end, or stop it."));
        }
        let workspace = self.session(id)?.workspace;
        if (signed_out || self.backend(workspace).is_in_trouble()) && !self.is_busy(workspace) {
            self.stop_backend(workspace)?;
        }
        Ok(())
    }

    /// Takes the button off an error that has been acted on.
    pub fn spend_remedy(&mut self, at: BlockRef) -> Result<()> {
        self.recall(at)?;
        self.converse(at.session, |conversation| {
            conversation.transcript.edit(at.id, |entry| {
                if let Content::Error { remedy, .. } = &mut entry.block.content {
                    *remedy = None;
                }
            });
        })
    }
}

fn is_alive(turn: &watch::Receiver<()>) -> bool {
    turn.has_changed().is_ok()
}
