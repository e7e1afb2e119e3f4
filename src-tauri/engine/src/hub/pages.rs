//! Reads a page of blocks from the store, with those in memory laid over it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use lectern_model::{
    Block, BlockId, BlockRef, Content, Entry, Error, PageSpan, Parent, Patch, RawPage, RawRow,
    Result, RowText, SessionId,
};
use lectern_store::Text;

use super::Hub;

/// How much of a command's output is sent for its card.
const TAIL_BYTES: usize = 4096;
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
        let older = |last| self.rows(session, parent, BlockId::MIN..=last, Direction::Older);
        let newer = |first| self.rows(session, parent, first..=BlockId::MAX, Direction::Newer);
        let nothing = (Vec::new(), false);
        let ((mut rows, has_older), (later, has_newer)) = match span {
            PageSpan::End => (older(BlockId::MAX)?, nothing),
            PageSpan::Before { id } => (older(id.previous())?, nothing),
            PageSpan::After { id } => (nothing, newer(id.next())?),
            PageSpan::Around { id } => (older(id.previous())?, newer(id)?),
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
            let found = match (resident.get(&id), stored.remove(&id)) {
                (Some(entry), _) => row(entry, Patch { text_from: Some(0) }),
                (None, Some((block, text))) => stored_row(block, text, |error| {
                    self.engine.note_loss(BlockRef { session, parent, id }, error);
                }),
                (None, None) => continue,
            };
            bytes += found.bytes();
            rows.push(found);
        }
        Ok((rows, false))
    }
}

pub fn row(entry: &Entry, patch: Patch) -> RawRow {
    let Entry { block, text, .. } = entry;
    let source = match (patch.text_from, &block.content) {
        (Some(_), Content::Command { .. }) => {
            let start = text.ceil_char_boundary(text.len().saturating_sub(TAIL_BYTES));
            RowText::OutputTail(text[start..].to_owned())
        }
        (Some(0), content) if content.is_markdown() => RowText::Markdown(text.clone()),
        (Some(from), content) if content.is_markdown() => {
            RowText::MoreMarkdown(text[from..].to_owned())
        }
        _ => RowText::Unchanged,
    };
    RawRow { block: block.clone(), text: source }
}

/// Text that cannot be read costs only its own block, which says so. `lost` hears the cause.
fn stored_row(block: Block, text: Text, lost: impl Fn(&Error)) -> RawRow {
    let tail = |bytes| text.tail(bytes).inspect_err(&lost).unwrap_or_else(|_| text.remains(bytes));
    let source = match &block.content {
        Content::Command { .. } => RowText::OutputTail(tail(TAIL_BYTES)),
        content if content.is_markdown() => RowText::Markdown(tail(usize::MAX)),
        _ => RowText::Unchanged,
    };
    RawRow { block, text: source }
}
