//! The agent's messages. The one that ends a review becomes a block for each finding.

use std::path::Path;

use lectern_codex::event::MessagePhase;
use lectern_codex::review::Review;
use lectern_model::{BlockId, BlockState, Content, Notice, Parent};

use super::Transcript;

impl Transcript {
    /// The blocks of the latest review's findings.
    pub fn findings(&self) -> &[BlockId] {
        &self.bookmark.findings
    }

    pub(super) fn message(
        &mut self,
        at: (Parent, &str),
        text: &str,
        phase: Option<MessagePhase>,
        completed: bool,
    ) {
        if at.0.is_none() {
            self.steps().announced = Some((at.1.to_owned(), phase));
        }
        match self.lane(at.0).has_reviewed.then(|| Review::parse(text)).flatten() {
            Some(_) if !completed => {}
            Some(Review { verdict, findings }) => {
                for (mut finding, body) in findings {
                    finding.path = self.relative(Path::new(&finding.path));
                    let block = self.push(at.0, BlockState::Done, Content::Finding { finding });
                    self.append(block, &body);
                }
                let block = self.open(at, Content::Assistant).block;
                self.edit(block, |entry| entry.extras.details = vec![text.to_owned()]);
                self.prose(at, Content::Assistant, &verdict, completed);
            }
            None => self.prose(at, Content::Assistant, text, completed),
        }
        self.take_phase(at);
    }

    pub(super) fn message_delta(&mut self, at: (Parent, &str), text: &str) {
        self.recover(at.0);
        let block = self.open(at, Content::Assistant).block;
        self.append(block, text);
        self.take_phase(at);
    }

    /// Keeps the list of findings up with a block that is new here.
    pub(super) fn list_finding(&mut self, id: BlockId) {
        match self.entries.get(&id).map(|entry| (entry.block.parent, &entry.block.content)) {
            Some((None, Content::Finding { .. })) => self.bookmark.findings.push(id),
            Some((None, Content::Notice { notice: Notice::ReviewEnded })) => {
                self.bookmark.findings.clear();
            }
            _ => {}
        }
    }

    fn take_phase(&mut self, (parent, item): (Parent, &str)) {
        let lane = self.lane(parent);
        if let Some(block) = lane.open.get(item).map(|open| open.block)
            && let Some((_, Some(phase))) = lane.steps.announced.take_if(|(id, _)| id == item)
            && self.entry(block).is_some_and(|entry| entry.block.content == Content::Assistant)
        {
            self.set_phase(block, phase);
        }
    }
}
