//! Blocks that are no item: notices, plans, errors and the debug block.

use lectern_codex::event::{Plan, Problem};
use lectern_model::{BlockId, BlockState, Content, Notice, Parent, Remedy};

use super::Transcript;

const DEBUG_EVENTS: usize = 50;
const DEBUG_EVENT_BYTES: usize = 2000;
/// Past this many, a notice may show twice, and the bookmark stays small.
const ANNOUNCEMENTS: usize = 32;
const ANNOUNCEMENT_KEY_BYTES: usize = 200;

impl Transcript {
    pub fn notice(&mut self, parent: Parent, notice: Notice) {
        let state =
            if notice == Notice::Untrusted { BlockState::Waiting } else { BlockState::Done };
        self.push(parent, state, Content::Notice { notice });
    }

    /// Reports a fault that no event of Codex's describes.
    pub fn error(&mut self, message: String, detail: Option<String>, remedy: Option<Remedy>) {
        self.push(
            None,
            BlockState::Failed,
            Content::Error { message, detail, cause: None, remedy },
        );
    }

    /// A new turn has gone past the earlier errors, so their buttons would mislead.
    pub fn withdraw_remedies(&mut self) {
        for id in std::mem::take(&mut self.bookmark.remedies) {
            self.withdraw_remedy(id);
        }
    }

    /// Takes the button off an error.
    pub fn withdraw_remedy(&mut self, id: BlockId) {
        self.edit(id, |entry| {
            if let Content::Error { remedy, .. } = &mut entry.block.content {
                *remedy = None;
            }
        });
    }

    pub(super) fn announce(&mut self, mut key: String, notice: Notice) {
        key.truncate(key.floor_char_boundary(ANNOUNCEMENT_KEY_BYTES));
        if !self.bookmark.announced.contains(&key) {
            if self.bookmark.announced.len() < ANNOUNCEMENTS {
                self.bookmark.announced.insert(key);
            }
            self.notice(None, notice);
        }
    }

    pub(super) fn plan(&mut self, parent: Parent, plan: Plan) {
        let content = Content::Plan { plan: Some(plan) };
        match self.lane(parent).plan {
            Some(id) => self.edit(id, |entry| entry.block.content = content),
            None => self.lane(parent).plan = Some(self.push(parent, BlockState::Done, content)),
        }
    }

    /// A turn's retries and its failure share one block.
    pub(super) fn problem(&mut self, parent: Parent, problem: Problem, will_retry: bool) {
        self.cut_prose(parent);
        let Problem { cause, message, detail } = problem;
        let state = if will_retry { BlockState::Running } else { BlockState::Failed };
        let remedy =
            (!will_retry && parent.is_none() && cause.can_retry()).then_some(Remedy::Retry);
        let content = Content::Error { message, detail, cause: Some(cause), remedy };
        match self.lane(parent).problem {
            Some(id) => self.edit(id, |entry| {
                entry.block.state = state;
                entry.block.content = content;
            }),
            None => self.lane(parent).problem = Some(self.push(parent, state, content)),
        }
    }

    /// The model is answering again, so its retries are over.
    pub(super) fn recover(&mut self, parent: Parent) {
        let problem = self.lane(parent).problem;
        if let Some(id) = problem.filter(|&id| self.state(id) == Some(BlockState::Running)) {
            self.set_state(id, BlockState::Done);
            self.lane(parent).problem = None;
        }
    }

    pub(super) fn unknown(&mut self, method: &str, json: &str) {
        let known = self.bookmark.debug.filter(|id| self.entries.contains_key(id));
        let id =
            known.unwrap_or_else(|| self.push(None, BlockState::Done, Content::Debug { count: 0 }));
        self.bookmark.debug = Some(id);
        let mut text = format!("{method} {}", &json[..json.floor_char_boundary(DEBUG_EVENT_BYTES)]);
        if json.len() > DEBUG_EVENT_BYTES {
            text.push('…');
        }
        self.edit(id, |entry| {
            if let Content::Debug { count } = &mut entry.block.content {
                *count += 1;
            }
            let events = &mut entry.extras.details;
            events.push(text);
            events.drain(..events.len().saturating_sub(DEBUG_EVENTS));
        });
    }
}
