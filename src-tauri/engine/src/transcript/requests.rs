//! Codex's requests, each of which is a card until it is answered or void.

use lectern_codex::request::{Answer, Request, RequestId};
use lectern_model::{BlockId, BlockState, Content, Parent};

use super::{Effect, Transcript};

#[derive(Debug)]
pub(super) struct Pending {
    id: RequestId,
    pub block: BlockId,
    asker: Parent,
    /// The command or patch that waits for the answer.
    subject: Option<BlockId>,
}

impl Transcript {
    /// Whether the agent needs the user.
    pub fn is_waiting(&self) -> bool {
        !self.requests.is_empty() || self.bookmark.asked
    }

    /// The card of the oldest request that Codex waits on.
    pub fn first_request(&self) -> Option<BlockId> {
        self.requests.first().map(|pending| pending.block)
    }

    /// The request behind a card. A question that outlives its turn has none.
    pub fn request_of(&self, block: BlockId) -> Option<&RequestId> {
        self.requests.iter().find(|pending| pending.block == block).map(|pending| &pending.id)
    }

    /// Records the answer on its card, less any secret.
    pub fn answered(&mut self, block: BlockId, mut given: Answer) {
        let refused = given.refuses();
        for pending in self.take_requests(|pending| pending.block == block) {
            let waiting = |id: &BlockId| self.state(*id) == Some(BlockState::Waiting);
            if let Some(subject) = pending.subject.filter(waiting) {
                self.set_state(
                    subject,
                    if refused { BlockState::Declined } else { BlockState::Running },
                );
            }
        }
        self.bookmark.asked = false;
        self.edit(block, |entry| {
            let Content::Approval { request, answer, .. } = &mut entry.block.content else {
                return;
            };
            if let (Request::Questions { questions }, Answer::Submit { values }) =
                (request, &mut given)
            {
                for question in questions.iter().filter(|question| question.secret) {
                    values.insert(question.id.clone(), vec!["••••••".into()]);
                }
            }
            entry.block.state = if refused { BlockState::Declined } else { BlockState::Done };
            *answer = Some(given);
        });
    }

    pub(super) fn request(&mut self, asker: Parent, id: RequestId, request: Request) {
        if self.requests.iter().any(|pending| pending.id == id) {
            return;
        }
        let subject = match &request {
            // The command runs on, whatever the answer is.
            Request::Command { input: true, .. } => None,
            Request::Command { item, .. } | Request::FileChange { item, .. } => {
                self.lane(asker).open.get(item).map(|item| item.block)
            }
            _ => None,
        };
        let block = self.ask(asker, request, subject);
        if let Some(subject) = subject {
            self.set_state(subject, BlockState::Waiting);
        }
        self.requests.push(Pending { id, block, asker, subject });
    }

    /// Adds a card, filled in from its subject. It is never nested, where it could be missed.
    pub(super) fn ask(
        &mut self,
        asker: Parent,
        mut request: Request,
        subject: Option<BlockId>,
    ) -> BlockId {
        let (mut files, mut details) = (Vec::new(), Vec::new());
        if let Some(entry) = subject.and_then(|id| self.entry(id)) {
            match (&mut request, &entry.block.content) {
                (Request::Command { line, cwd, .. }, Content::Command { command, .. }) => {
                    line.get_or_insert_with(|| command.line.clone());
                    cwd.get_or_insert_with(|| command.cwd.clone());
                }
                (_, Content::Changes { files: patched }) => {
                    (files, details) = (patched.clone(), entry.extras.details.clone());
                }
                _ => {}
            }
        }
        let content =
            Content::Approval { request, files, from_agent: asker.is_some(), answer: None };
        let block = self.push(None, BlockState::Waiting, content);
        self.edit(block, |entry| entry.extras.details = details);
        block
    }

    /// Codex has dropped a request that we did not answer. A question can still be answered by a
    /// message.
    pub(super) fn resolve(&mut self, id: &RequestId) {
        for pending in self.take_requests(|pending| pending.id == *id) {
            match self.entry(pending.block).map(|entry| &entry.block.content) {
                Some(Content::Approval { request: Request::Questions { .. }, .. }) => {
                    self.bookmark.asked = true;
                    self.lane(pending.asker).dropped.push(pending.block);
                }
                _ => self.set_state(pending.block, BlockState::Interrupted),
            }
        }
    }

    pub(super) fn void_requests(&mut self, asker: Parent) -> Vec<Effect> {
        // Codex drops a question just before it says that the turn was cut short.
        for card in std::mem::take(&mut self.lane(asker).dropped) {
            self.settle(card);
            self.bookmark.asked = false;
        }
        let void = self.take_requests(|pending| pending.asker == asker);
        for pending in &void {
            self.set_state(pending.block, BlockState::Interrupted);
        }
        void.into_iter().map(|pending| Effect::Void(pending.id)).collect()
    }

    fn take_requests(&mut self, test: impl Fn(&Pending) -> bool) -> Vec<Pending> {
        self.requests.extract_if(.., |pending| test(pending)).collect()
    }
}
