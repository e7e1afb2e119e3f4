//! From the composer to Codex. A message is on disk before anything is tried with it.

use lectern_codex::event::Cause;
use lectern_codex::{Codex, MAX_MESSAGE_CHARS, Message, Skill};
use tokio::sync::watch;

use super::turn::{Ending, Phase, Turn};
use super::{Outgoing, SessionId, Task, title_of};
use crate::Lectern;
use crate::error::{Code, Error, Result};
use crate::hub::{Hub, now};
use crate::transcript::{BlockId, BlockRef, BlockState, Content, Notice, Remedy};

impl From<String> for Outgoing {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Outgoing {
    /// What the transcript shows.
    pub fn as_typed(&self) -> &str {
        self.typed.as_ref().unwrap_or(&self.text)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.text.trim().is_empty() && self.images.is_empty() {
            return Err(Code::BadRequest.because("The message is empty. Type something first."));
        }
        check_length(&self.text)
    }
}

pub fn check_length(text: &str) -> Result<()> {
    match text.chars().nth(MAX_MESSAGE_CHARS) {
        None => Ok(()),
        Some(_) => Err(Code::BadRequest.because(format!(
            "Codex takes at most {MAX_MESSAGE_CHARS} characters. Put the text in a file, and name it."
        ))),
    }
}

impl Lectern {
    /// Sends text as it is, with no prompt expanded and no mention checked.
    pub async fn send(&self, session: SessionId, text: String) -> Result<()> {
        let message = Outgoing::from(text);
        message.check()?;
        self.with(move |hub| hub.submit(session, message)).await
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
            let Content::Error { cause, remedy: Some(Remedy::Retry), .. } =
                hub.entry(at)?.block.content
            else {
                return Err(Code::BadRequest.because("That block does not offer a retry."));
            };
            hub.prepare_retry(at.session, cause == Some(Cause::Unauthorized))?;
            hub.spend_remedy(at)?;
            hub.begin_turn(at.session, None, Outgoing::default())
        })
        .await
    }

    /// Every turn that we start goes through here. Gives its message's block, if that was sent.
    async fn deliver(
        &self,
        id: SessionId,
        turn: watch::Receiver<()>,
        client_id: String,
        outgoing: Outgoing,
    ) -> Result<Option<BlockId>> {
        let connected = self.connect_for_turn(id, outgoing.task.is_some());
        let (codex, thread, choices) = self.saying_if_stalled(id, &turn, connected).await?;
        if choices.plan && !codex.abilities().plan_mode {
            return Err(
                Code::Backend.because("This Codex has no plan mode. Turn it off, and retry.")
            );
        }
        let mut message = self.message_for(&codex, id, client_id, &outgoing).await?;
        self.before_turn(id, outgoing.task.is_none().then_some(&mut message.text)).await?;
        let profile = choices.profile_id().map(str::to_owned);
        let alive = turn.clone();
        let wanted = self.with(move |hub| {
            hub.converse(id, |conversation| {
                let current = conversation.turn.as_mut().filter(|_| is_alive(&alive))?;
                // A goal can have started a turn meanwhile, which the message then joins.
                (current.phase, current.profile) = (current.phase.max(Phase::Asked), profile);
                (!current.stopping).then_some(current.message)
            })
        });
        let Some(block) = wanted.await? else { return Ok(None) };
        if let Some(Task::Review { .. }) = outgoing.task {
            self.name_review_model(id, &codex).await?;
        }
        let asked = async {
            match &outgoing.task {
                None => codex.start_turn(&thread, &message, &choices).await,
                Some(Task::Compact) => codex.compact(&thread, &choices).await,
                Some(Task::Review { target }) => codex.review(&thread, target, &choices).await,
            }
        };
        self.saying_if_stalled(id, &turn, asked).await?;
        Ok(block)
    }

    /// The pickers do not show a model that Codex's configuration keeps for reviews.
    async fn name_review_model(&self, id: SessionId, codex: &Codex) -> Result<()> {
        let Some(model) = codex.review_model() else { return Ok(()) };
        let text =
            format!("This review runs on {model}, as review_model in Codex's config.toml says.");
        self.with(move |hub| {
            hub.converse(id, |c| c.transcript.notice(None, Notice::Warning { text }))
        })
        .await
    }

    /// Finds a message's images, and those of its `$words` that name a skill.
    pub(super) async fn message_for(
        &self,
        codex: &Codex,
        id: SessionId,
        client_id: String,
        outgoing: &Outgoing,
    ) -> Result<Message> {
        let names = lectern_text::mentions::skills(&outgoing.text);
        let mut skills = if names.is_empty() { Vec::new() } else { self.skills(codex, id).await? };
        skills.retain(|skill| names.contains(&skill.name.as_str()));
        let images = self.image_paths(id, &outgoing.images).await?;
        Ok(Message { client_id, text: outgoing.text.clone(), images, skills })
    }

    /// Those of the session's root.
    pub(crate) async fn skills(&self, codex: &Codex, id: SessionId) -> Result<Vec<Skill>> {
        if !codex.abilities().skills {
            return Ok(Vec::new());
        }
        Ok(codex.skills(&self.with(move |hub| hub.root(id)).await?).await?)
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
            session.title = session.title.take().or_else(|| title_of(message.as_typed()));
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
        let profile = self.session(id)?.choices.profile_id().map(str::to_owned);
        let turn = Turn { profile, ..Turn::new(Phase::Preparing, block) };
        let alive = turn.alive.subscribe();
        self.converse(id, |conversation| {
            conversation.turn = Some(turn);
            conversation.transcript.withdraw_remedies();
        })?;
        self.edit_session(id, |session| session.updated_at = now())?;
        self.save();
        let client_id = format!("lectern-{id}-{}", block.unwrap_or_default());
        let is_task = outgoing.task.is_some();
        self.app.spawn(|app| async move {
            let delivered = app.deliver(id, alive.clone(), client_id, outgoing).await;
            app.with(move |hub| match delivered {
                // A task has no echo to confirm it, and its turn can be over by now.
                Ok(Some(block)) if is_task || is_alive(&alive) => {
                    hub.converse(id, |c| c.transcript.sent(block))
                }
                Err(error) if is_alive(&alive) => hub.undelivered(id, error),
                _ => Ok(()),
            })
            .await
        });
        Ok(())
    }

    fn undelivered(&mut self, id: SessionId, error: Error) -> Result<()> {
        tracing::warn!(session = id, code = ?error.code, "a message was not sent");
        self.converse(id, |conversation| {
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
        self.end_turn(id, Ending::Failed)
    }

    /// Codex reads its sign-in once, so only a new process sees one that was made elsewhere.
    fn prepare_retry(&mut self, id: SessionId, signed_out: bool) -> Result<()> {
        if self.conversation(id)?.turn.is_some() {
            return Err(Code::BadRequest.because("Wait for the running turn to end, or stop it."));
        }
        let workspace = self.session(id)?.workspace;
        if (signed_out || self.backend(workspace).is_in_trouble())
            && !self.is_busy(workspace, Some(id))
        {
            self.stop_backend(workspace)?;
        }
        Ok(())
    }

    /// Takes the button off an error that has been acted on.
    pub fn spend_remedy(&mut self, at: BlockRef) -> Result<()> {
        self.recall(at)?;
        self.converse(at.session, |conversation| conversation.transcript.withdraw_remedy(at.id))
    }
}

pub(super) fn is_alive(turn: &watch::Receiver<()>) -> bool {
    turn.has_changed().is_ok()
}
