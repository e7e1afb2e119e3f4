//! Reads a page of blocks from the store, with those in memory laid over it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::renderer::{RawPage, RawRow};
use crate::contract::PageSpan;
use crate::error::Result;
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::{BlockId, BlockRef, Parent, Patch};

const PAGE_ROWS: usize = 30;
/// A page ends early once it holds this much text. No block is ever cut.
const PAGE_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Older,
    Newer,
}

impl Hub {
    pub(super) fn page(
        &mut self,
        session: SessionId,
        parent: Parent,
        span: PageSpan,
    ) -> Result<RawPage> {
        self.conversation(session)?;
        let older = |last| self.rows(session, parent, 0..=last, Direction::Older);
        let newer = |first| self.rows(session, parent, first..=BlockId::MAX, Direction::Newer);
        let nothing = (Vec::new(), false);
        let ((mut rows, has_older), (later, has_newer)) = match span {
            PageSpan::End => (older(BlockId::MAX)?, nothing),
            PageSpan::Before { id } => (older(id.saturating_sub(1))?, nothing),
            PageSpan::After { id } => (nothing, newer(id.saturating_add(1))?),
            PageSpan::Around { id } => (older(id.saturating_sub(1))?, newer(id)?),
        };
        rows.reverse();
        rows.extend(later);
        Ok(RawPage { parent, span, rows, has_older, has_newer })
    }

    /// A page from one end of `ids`, nearest first, and whether more lies beyond it.
    fn rows(
        &self,
        session: SessionId,
        parent: Parent,
        ids: RangeInclusive<BlockId>,
        direction: Direction,
    ) -> Result<(Vec<RawRow>, bool)> {
        let stored = self.store.blocks(session, parent, ids.clone())?;
        let stored: Vec<_> = match direction {
            Direction::Older => stored.rev().take(PAGE_ROWS + 1).collect::<Result<_>>()?,
            Direction::Newer => stored.take(PAGE_ROWS + 1).collect::<Result<_>>()?,
        };
        let mut stored: BTreeMap<_, _> = stored.into_iter().map(|row| (row.0.id, row)).collect();
        let transcript =
            self.conversations.get(&session).map(|conversation| &conversation.transcript);
        let resident = transcript.into_iter().flat_map(|transcript| transcript.entries());
        let resident =
            resident.filter(|entry| entry.block.parent == parent && ids.contains(&entry.block.id));
        let resident: BTreeMap<_, _> = resident.map(|entry| (entry.block.id, entry)).collect();

        let mut order: Vec<BlockId> = stored.keys().chain(resident.keys()).copied().collect();
        order.sort_unstable();
        order.dedup();
        if direction == Direction::Older {
            order.reverse();
        }
        let (mut rows, mut bytes) = (Vec::new(), 0);
        for id in order {
            if rows.len() == PAGE_ROWS || bytes > PAGE_BYTES {
                return Ok((rows, true));
            }
            let row = match (resident.get(&id), stored.remove(&id)) {
                (Some(entry), _) => RawRow::of(entry, Patch { text_from: Some(0) }),
                (None, Some((block, text))) => RawRow::stored(block, text, |error| {
                    self.app.note_loss(BlockRef { session, parent, id }, error);
                }),
                (None, None) => continue,
            };
            bytes += row.len();
            rows.push(row);
        }
        Ok((rows, false))
    }
}
