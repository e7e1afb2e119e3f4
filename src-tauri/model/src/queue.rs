//! Messages on their way to Codex.

use lectern_codex::{MAX_MESSAGE_CHARS, ReviewTarget};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Code;
use crate::error::Result;

impl Queue {
    pub fn push(&mut self, message: Outgoing) {
        let id = self.messages.iter().map(|queued| queued.id + 1).max().unwrap_or(1);
        self.messages.push(Queued { id, message, steering: None });
    }

    pub fn pause(&mut self) {
        self.stop_steering();
        self.paused = !self.messages.is_empty();
    }

    /// The turn is over, so what it did not take waits like any other message.
    pub fn stop_steering(&mut self) {
        self.messages.iter_mut().for_each(|queued| queued.steering = None);
    }

    pub fn position_of_waiting(&self, id: u32) -> Result<usize> {
        let waits = |queued: &Queued| queued.id == id && queued.steering.is_none();
        let index = self.messages.iter().position(waits);
        index.ok_or_else(|| {
            Code::NotFound
                .because("That message has gone to Codex. To take it back, stop the turn.")
        })
    }

    pub fn remove(&mut self, id: u32) -> Result<Outgoing> {
        Ok(self.messages.remove(self.position_of_waiting(id)?).message)
    }

    pub fn take_to_edit(&mut self, id: u32) -> Result<Outgoing> {
        let behind = &self.messages[self.position_of_waiting(id)? + 1..];
        self.behind_edited.extend(behind.iter().map(|queued| queued.id));
        self.remove(id)
    }

    /// Moves the last message ahead of those that were behind the edited one.
    pub fn return_edited(&mut self) {
        let is_behind = |queued: &Queued| self.behind_edited.contains(&queued.id);
        if let Some(place) = self.messages.iter().position(is_behind) {
            self.messages[place..].rotate_right(1);
        }
    }
}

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

    pub fn check(&self) -> Result<()> {
        if self.text.trim().is_empty() && self.images.is_empty() {
            return Err(Code::BadRequest.because("The message is empty. Type something first."));
        }
        check_length(&self.text)
    }
}

/// A message on its way to Codex.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Outgoing {
    pub text: String,
    /// What the user typed, where that differs.
    pub typed: Option<String>,
    pub images: Vec<String>,
    /// Done instead of sending the text.
    pub task: Option<Task>,
}

/// A turn that Codex runs on a command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
#[ts(rename = "CodexTask")]
pub enum Task {
    Compact,
    Review { target: ReviewTarget },
}

/// Messages that wait for the running turn to end.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Queue {
    pub messages: Vec<Queued>,
    /// After a stop, a failure or a restart, nothing goes until `resume_queue`.
    pub paused: bool,
    /// The ids that were behind the message that is being edited.
    #[ts(skip)]
    pub behind_edited: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Queued {
    pub id: u32,
    pub message: Outgoing,
    /// While it is on its way into the running turn, the id that Codex will echo.
    #[serde(default)]
    pub steering: Option<String>,
}

pub fn check_length(text: &str) -> Result<()> {
    match text.chars().nth(MAX_MESSAGE_CHARS) {
        None => Ok(()),
        Some(_) => Err(Code::BadRequest.because(format!(
            "Codex takes at most {MAX_MESSAGE_CHARS} characters. Put the text in a file, and name it."
        ))),
    }
}
