//! Walks the blocks that a client is shown: those in the store, with those in memory laid over
//! them. A fold is crossed in a few reads, however many steps it has.

use std::ops::RangeInclusive;

use lectern_model::{Block, BlockId, BlockRef, Entry, Fold, Parent, Result, SessionId};
use lectern_store::Text;

use super::Hub;

#[derive(Clone, Copy)]
pub struct Listing {
    pub session: SessionId,
    pub parent: Parent,
    /// Leaves out the steps of each fold that is not open, but for the first, which has the fold.
    pub folds: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Older,
    Newer,
}

pub enum Listed<'a> {
    Resident(&'a Entry),
    Stored(Box<Block>, Text),
}

impl Listed<'_> {
    fn block(&self) -> &Block {
        match self {
            Self::Resident(entry) => &entry.block,
            Self::Stored(block, _) => block,
        }
    }
}

impl Hub {
    /// Takes the next block off one end of `ids`.
    pub(super) fn next_listed(
        &self,
        listing: Listing,
        ids: &mut RangeInclusive<BlockId>,
        direction: Direction,
    ) -> Result<Option<Listed<'_>>> {
        while let Some(found) = self.nearest(listing, ids, direction)? {
            let id = found.block().id;
            let fold = self.fold_hiding(listing, found.block())?;
            let (start, end) = (*ids.start(), *ids.end());
            *ids = match (direction, &fold) {
                (Direction::Older, None) => start..=id.previous(),
                (Direction::Newer, None) => id.next()..=end,
                (Direction::Older, Some((first, fold))) => {
                    start..=*fold.kept.iter().rfind(|&&kept| kept < id).unwrap_or(first)
                }
                (Direction::Newer, Some((_, fold))) => {
                    fold.kept.iter().copied().find(|&kept| kept > id).unwrap_or(fold.last.next())
                        ..=end
                }
            };
            if fold.is_none() {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn nearest(
        &self,
        Listing { session, parent, .. }: Listing,
        ids: &RangeInclusive<BlockId>,
        direction: Direction,
    ) -> Result<Option<Listed<'_>>> {
        if ids.is_empty() {
            return Ok(None);
        }
        let mut stored = self.store.blocks(session, parent, ids.clone())?;
        let resident =
            self.loaded(session).into_iter().flat_map(|it| it.transcript.entries_in(ids.clone()));
        let mut resident = resident.filter(|entry| entry.block.parent == parent);
        let (stored, resident) = match direction {
            Direction::Older => (stored.next_back(), resident.next_back()),
            Direction::Newer => (stored.next(), resident.next()),
        };
        let stored = stored.transpose()?.map(|(block, text)| Listed::Stored(Box::new(block), text));
        // Of two with one id, the first is taken.
        let both = resident.map(Listed::Resident).into_iter().chain(stored);
        Ok(both.min_by_key(|it| match direction {
            Direction::Older => BlockId::MAX.0 - it.block().id.0,
            Direction::Newer => it.block().id.0,
        }))
    }

    /// The closed fold that hides a block, and its first step.
    fn fold_hiding(&self, listing: Listing, block: &Block) -> Result<Option<(BlockId, Box<Fold>)>> {
        let first = block.step_of.filter(|&first| listing.folds && first < block.id);
        let (Some(first), Some(conversation)) = (first, self.loaded(listing.session)) else {
            return Ok(None);
        };
        if conversation.notes.view.open.contains(&Fold::key(first)) {
            return Ok(None);
        }
        let fold = match conversation.transcript.entry(first) {
            Some(entry) => entry.block.fold.clone(),
            None => {
                let at = BlockRef { session: listing.session, parent: None, id: first };
                self.store.unread(at)?.and_then(|unread| unread.block.fold)
            }
        };
        Ok(fold.filter(|fold| fold.hides(block.id)).map(|fold| (first, fold)))
    }
}
