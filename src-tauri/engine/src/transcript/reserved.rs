//! Blocks whose place is known before their content is, such as the one that closes a turn.

use lectern_model::{Block, BlockId, BlockState, Content, Entry, Extras};

use super::Transcript;

impl Transcript {
    /// The id that the next block will have.
    pub fn next_id(&self) -> BlockId {
        self.bookmark.last_id.next()
    }

    /// Keeps the next place free for [`Self::fill`].
    pub fn reserve(&mut self) -> BlockId {
        self.bookmark.last_id = self.bookmark.last_id.next();
        self.bookmark.last_id
    }

    /// Gives a place back. Once a block has followed it, it stays a gap.
    pub fn unreserve(&mut self, id: BlockId) {
        if self.bookmark.last_id == id {
            self.bookmark.last_id = id.previous();
        }
    }

    /// Puts a finished block in a reserved place.
    pub fn fill(&mut self, id: BlockId, content: Content, extras: Extras) {
        if let Content::TurnChanges { changes } = &content
            && changes.folder.is_none()
        {
            self.count_files(id, changes.count);
        }
        let block = Block { time: self.now, ..Block::new(id, BlockState::Done, content) };
        self.entries.insert(id, Entry { block, text: String::new(), extras });
        self.patches.add(id, Some(0));
    }
}
