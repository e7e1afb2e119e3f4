//! Blocks that did not happen here: turns from Codex's history, and what a fork inherits.

use lectern_codex::{Event, Item, PastTurn};
use lectern_model::{BlockId, Entry, Notice, Parent};

use super::{Bookmark, Effect, Transcript};

impl Transcript {
    /// Adds a turn that ran elsewhere. Our own messages go on waiting for their echoes. Its only
    /// effects are the images to keep.
    pub fn replay(&mut self, turn: PastTurn) -> Vec<Effect> {
        let first = self.next_id();
        let live = (std::mem::take(&mut self.lanes), std::mem::take(&mut self.unechoed));
        let now = self.now;
        let effects = self.replay_under(None, turn);
        (first.0..self.next_id().0).for_each(|block| self.settle(BlockId(block)));
        self.bookmark.asked = false;
        ((self.lanes, self.unechoed), self.now) = (live, now);
        effects
    }

    fn replay_under(&mut self, parent: Parent, turn: PastTurn) -> Vec<Effect> {
        let PastTurn { id, items, outcome, started_at, duration_ms, mut agents } = turn;
        let ended_at = started_at.zip(duration_ms).map(|(start, duration)| start + duration);
        let items = items.into_iter().map(|(id, item)| Event::Item { id, item, completed: true });
        let events = [Event::TurnStarted { turn: id }].into_iter().chain(items);
        let mut images = Vec::new();
        for event in events.chain(outcome.map(Event::TurnEnded)) {
            self.now = match event {
                Event::TurnStarted { .. } | Event::Item { item: Item::UserMessage { .. }, .. } => {
                    started_at
                }
                _ => ended_at,
            };
            for effect in self.apply(parent, event) {
                match effect {
                    Effect::KeepImages { .. } => images.push(effect),
                    Effect::Adopt { thread, block } => match agents.remove(&thread) {
                        Some(Ok(work)) => {
                            let work = work.into_iter();
                            images.extend(work.flat_map(|it| self.replay_under(Some(block), it)));
                        }
                        Some(Err(error)) => {
                            let text = format!("This sub-agent's work cannot be read. {error}");
                            self.notice(Some(block), Notice::Warning { text });
                        }
                        None => {}
                    },
                    _ => {}
                }
            }
        }
        images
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
        self.list_finding(id);
    }
}
