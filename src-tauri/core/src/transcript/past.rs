//! Blocks that did not happen here: turns from Codex's history, and what a fork inherits.

use lectern_codex::{Event, PastTurn};

use super::{BlockId, Bookmark, Entry, Transcript};

impl Transcript {
    /// Adds a turn that ran elsewhere. Our own messages go on waiting for their echoes.
    pub fn replay(&mut self, PastTurn { id, items, outcome }: PastTurn) {
        let first = self.next_id();
        let live = (std::mem::take(&mut self.lanes), std::mem::take(&mut self.unechoed));
        self.apply(None, Event::TurnStarted { turn: id });
        for (id, item) in items {
            self.apply(None, Event::Item { id, item, completed: true });
        }
        if let Some(outcome) = outcome {
            self.apply(None, Event::TurnEnded(outcome));
        }
        (first..self.next_id()).for_each(|block| self.settle(block));
        self.bookmark.asked = false;
        (self.lanes, self.unechoed) = live;
    }

    /// Puts what `add` adds above an unsent `message`, if that is the last block, and changes it
    /// to its new id. The first new block takes the old one, so no stored key is left over.
    pub fn add_above(&mut self, message: Option<&mut BlockId>, add: impl FnOnce(&mut Self)) {
        let last = message.filter(|id| **id == self.bookmark.last_id);
        let Some((mut entry, id)) = last.and_then(|id| Some((self.entries.remove(id)?, id))) else {
            return add(self);
        };
        self.unreserve(*id);
        self.unechoed.retain(|other| other != id);
        add(self);
        *id = self.reserve();
        entry.block.id = *id;
        self.entries.insert(*id, entry);
        self.patches.add(*id, Some(0));
        self.resend(*id);
    }

    /// Puts back the text and the details that the store had lost of a block.
    pub fn mend(&mut self, whole: Entry) {
        let (id, text, details) =
            (whole.block.id, whole.text.clone(), whole.extras.details.clone());
        self.recall(whole);
        self.edit(id, |entry| entry.extras.details = details);
        self.set_text(id, "");
        self.set_text(id, &text);
    }

    /// Its root is now at another path.
    pub fn move_to(&mut self, root: std::path::PathBuf) {
        self.root = root;
    }

    /// Starts as a fork, which repeats none of its origin's notices.
    pub fn descend_from(&mut self, origin: Bookmark) {
        self.bookmark.announced = origin.announced;
    }

    /// Takes a block of the fork's origin, under the same id.
    pub fn inherit(&mut self, entry: Entry) {
        let id = entry.block.id;
        self.bookmark.last_id = self.bookmark.last_id.max(id);
        self.entries.insert(id, entry);
        self.patches.add(id, Some(0));
        self.settle(id);
        self.keep_sources(id);
    }
}
