//! Messages on their way to Codex.

use lectern_codex::{MAX_MESSAGE_CHARS, ReviewTarget};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::composer::Draft;
use crate::error::{Code, Result};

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

    /// Whether a message may go, now that no turn runs.
    pub fn is_ready(&self) -> bool {
        !self.paused && !self.messages.is_empty()
    }

    /// Marks a message as on its way into the running turn, under the id that Codex will echo.
    /// Gives nothing for one that already is, or for a task, which needs a turn of its own.
    pub fn start_steering(&mut self, id: u32, client_id: String) -> Option<Queued> {
        let queued = self.messages.iter_mut().find(|queued| queued.id == id)?;
        (queued.steering.is_none() && queued.message.task.is_none()).then(|| {
            queued.steering = Some(client_id);
            queued.clone()
        })
    }

    /// Codex has refused it, so it waits like any other message.
    pub fn cancel_steering(&mut self, client_id: &str) {
        for queued in &mut self.messages {
            queued.steering.take_if(|ours| ours == client_id);
        }
    }

    /// Of the steering message that Codex has echoed. Older versions return no id, and tell of each
    /// message twice, the second time as `completed`.
    pub fn position_of_echo(
        &self,
        client_id: Option<&str>,
        text: &str,
        completed: bool,
    ) -> Option<usize> {
        self.messages.iter().position(|queued| match (queued.steering.as_deref(), client_id) {
            (None, _) => false,
            (Some(ours), Some(echoed)) => ours == echoed,
            (Some(_), None) => !completed && queued.message.text == text,
        })
    }

    fn position_of_waiting(&self, id: u32) -> Result<usize> {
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
    /// A message that Lectern writes for the user, of which the transcript shows a summary.
    pub fn summed_up(summary: String, text: String) -> Self {
        Self { typed: Some(summary), is_summed_up: true, ..text.into() }
    }

    /// What gives the same message when it is sent from the composer.
    pub fn into_draft(self) -> Draft {
        let typed = self.typed.filter(|_| !self.is_summed_up);
        Draft { text: typed.unwrap_or(self.text), images: self.images }
    }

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
    /// Lectern wrote the message, and `typed` only sums it up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(skip)]
    pub is_summed_up: bool,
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Their ids count from 1.
    fn queue_of(texts: &[&str]) -> Queue {
        let mut queue = Queue::default();
        texts.iter().for_each(|&text| queue.push(text.to_owned().into()));
        queue
    }

    #[test]
    fn a_pause_holds_only_the_messages_that_wait_and_takes_back_those_that_steer() {
        let mut queue = Queue::default();
        queue.pause();
        assert!(!queue.is_ready());
        queue.push("a".to_owned().into());
        assert!(queue.is_ready());
        queue.start_steering(1, "x".into()).unwrap();
        queue.pause();
        assert!(!queue.is_ready() && queue.messages[0].steering.is_none());
    }

    #[test]
    fn a_message_steers_once_and_cannot_be_taken_back_until_codex_refuses_it() {
        let mut queue = queue_of(&["a", "b"]);
        queue.push(Outgoing { task: Some(Task::Compact), ..Outgoing::default() });
        let steers = [(1, "x"), (1, "again"), (2, "y"), (3, "task"), (4, "gone")]
            .map(|(id, client_id)| queue.start_steering(id, client_id.into()).is_some());
        assert_eq!(steers, [true, false, true, false, false]);
        assert!(queue.remove(1).is_err() && queue.take_to_edit(1).is_err());
        queue.cancel_steering("x");
        assert_eq!(queue.remove(1).unwrap().text, "a");
        assert!(queue.remove(2).is_err());
    }

    #[test]
    fn an_echo_is_matched_by_its_id_or_else_once_by_its_text() {
        let mut queue = queue_of(&["same", "same", "same"]);
        queue.start_steering(2, "x".into());
        queue.start_steering(3, "y".into());
        assert_eq!(queue.position_of_echo(Some("y"), "same", true), Some(2));
        assert_eq!(queue.position_of_echo(Some("the turn's own"), "same", false), None);
        assert_eq!(queue.position_of_echo(None, "same", false), Some(1));
        assert_eq!(queue.position_of_echo(None, "same", true), None);
        assert_eq!(queue.position_of_echo(None, "other", false), None);
    }

    #[test]
    fn an_edited_message_goes_back_ahead_of_those_that_were_behind_it() {
        let mut queue = queue_of(&["a", "b", "c", "d"]);
        queue.take_to_edit(2).unwrap();
        queue.remove(3).unwrap();
        queue.push("B".to_owned().into());
        queue.return_edited();
        assert!(queue.messages.iter().map(|it| &it.message.text).eq(["a", "B", "d"]));
    }
}
