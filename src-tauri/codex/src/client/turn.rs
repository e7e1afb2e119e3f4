//! Starting, steering and stopping turns.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::{Codex, SHORT_PATIENCE, Skill, UNLIMITED, require};
use crate::choices::Choices;
use crate::error::Error;
use crate::json::merge;

/// Codex refuses a message with more characters.
pub const MAX_MESSAGE_CHARS: usize = 1 << 20;

/// What the user sends.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Message {
    /// Comes back in the message's echo, from versions that can.
    pub client_id: String,
    pub text: String,
    pub images: Vec<PathBuf>,
    pub skills: Vec<Skill>,
}

/// What a review looks at.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ReviewTarget {
    UncommittedChanges,
    BaseBranch { branch: String },
    Commit { sha: String },
    Custom { instructions: String },
}

impl Codex {
    /// Sends a message to an idle thread that this process has started or resumed.
    pub async fn start_turn(
        &self,
        thread: &str,
        message: &Message,
        choices: &Choices,
    ) -> Result<(), Error> {
        require(!choices.plan || self.abilities().plan_mode)?;
        let mut params = self.message_params(thread, message)?;
        merge(&mut params, self.configure(thread, choices).await?);
        merge(&mut params, self.workspace_roots(thread, choices)?);
        self.begin("turn/start", thread, params).await
    }

    /// Adds a message to the running `turn`. It is `Refused` if that turn has ended.
    pub async fn steer(&self, thread: &str, turn: &str, message: &Message) -> Result<(), Error> {
        let mut params = self.message_params(thread, message)?;
        params["expectedTurnId"] = json!(turn);
        self.0.connection.call("turn/steer", params, UNLIMITED).await.map(drop)
    }

    /// Stops whatever turn the thread is running or starting. With none, there is nothing to do.
    pub async fn interrupt(&self, thread: &str, turn: Option<&str>) -> Result<(), Error> {
        let connection = &self.0.connection;
        let ask = |turn: &str| {
            let params = json!({"threadId": thread, "turnId": turn});
            connection.call("turn/interrupt", params, SHORT_PATIENCE)
        };
        let asked = async {
            match ask(turn.unwrap_or_default()).await {
                // The empty id stands for any turn, even one that has not started yet.
                Err(Error::Refused(_)) if turn.is_some() => ask("").await,
                result => result,
            }
        };
        // Old versions never answer once the turn is over.
        let mut busy = connection.busy.subscribe();
        let idle = async { drop(busy.wait_for(|threads| !threads.contains(thread)).await) };
        tokio::select! {
            biased;
            result = asked => result.map(drop),
            () = idle => Ok(()),
        }
    }

    /// Ends those of the commands `items` that still run, as they do after an interrupt.
    pub async fn end_commands(&self, thread: &str, items: &[String]) -> Result<(), Error> {
        let listed = self.list_all("thread/backgroundTerminals/list", json!({"threadId": thread}));
        let terminals = match listed.await {
            Err(Error::Unsupported) => return Ok(()),
            terminals => terminals?,
        };
        let mut outcome = Ok(());
        for terminal in terminals.iter().filter(|it| items.iter().any(|id| it["itemId"] == *id)) {
            let params = json!({"threadId": thread, "processId": terminal["processId"]});
            let ended = self.call("thread/backgroundTerminals/terminate", params).await;
            outcome = outcome.and(ended.map(drop));
        }
        outcome
    }

    /// Summarises the conversation to free context, in a turn of its own.
    pub async fn compact(&self, thread: &str, choices: &Choices) -> Result<(), Error> {
        self.configure(thread, choices).await?;
        self.begin("thread/compact/start", thread, json!({"threadId": thread})).await
    }

    /// Reviews `target`, in a turn of its own.
    pub async fn review(
        &self,
        thread: &str,
        target: &ReviewTarget,
        choices: &Choices,
    ) -> Result<(), Error> {
        self.configure(thread, choices).await?;
        self.begin("review/start", thread, json!({"threadId": thread, "target": target})).await
    }

    /// Makes a call that starts a turn.
    pub(super) async fn begin(
        &self,
        method: &str,
        thread: &str,
        params: Value,
    ) -> Result<(), Error> {
        let was_idle = self.0.connection.set_busy(thread, true);
        let result = self.0.connection.call(method, params, UNLIMITED).await;
        if result.is_err() && was_idle {
            self.0.connection.set_busy(thread, false);
        }
        result.map(drop)
    }

    pub(super) fn message_params(&self, thread: &str, message: &Message) -> Result<Value, Error> {
        if message.text.chars().nth(MAX_MESSAGE_CHARS).is_some() {
            return Err(Error::Refused(format!(
                "The message is longer than Codex's limit of {MAX_MESSAGE_CHARS} characters. Shorten it."
            )));
        }
        require(message.skills.is_empty() || self.abilities().skills)?;
        // Codex would tell only the model that an image is missing.
        if let Some(image) = message.images.iter().find(|image| !image.is_file()) {
            return Err(Error::Refused(format!("The image {} is missing.", image.display())));
        }
        // Versions from before steering end a turn that has no input without asking the model.
        let needs_words = message.images.is_empty() && !self.abilities().steer;
        let text = Some(message.text.as_str()).filter(|text| !text.is_empty());
        let text = text.or(needs_words.then_some("Please try again."));
        let text = text.map(|text| json!({"type": "text", "text": text}));
        let images = (message.images.iter())
            .map(|path| json!({"type": "localImage", "path": path.to_string_lossy()}));
        let skills = (message.skills.iter())
            .map(|skill| json!({"type": "skill", "name": skill.name, "path": skill.path}));
        let input: Vec<_> = text.into_iter().chain(images).chain(skills).collect();
        let client_id = Some(&message.client_id).filter(|id| !id.is_empty());
        Ok(json!({"threadId": thread, "input": input, "clientUserMessageId": client_id}))
    }
}
