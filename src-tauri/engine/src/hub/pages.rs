//! Reads a page of blocks. Text that is in a file is left to be read away from the hub.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use lectern_model::{
    BlockId, BlockRef, Entry, PageSpan, Part, Patch, RawPage, RawRow, Result, RowText, TextKind,
};
use lectern_store::{Text, end_of};

use super::listing::{Direction, Listed, Listing};
use super::{Engine, Hub};

/// How much of a command's output is sent for its card.
const TAIL_BYTES: usize = 4096;
const PAGE_ROWS: usize = 30;
/// A page ends early once it holds this much text. No block is ever cut.
const PAGE_BYTES: usize = 128 << 10;

/// The texts that the pages of a frame still lack.
#[derive(Default)]
pub struct LongTexts(BTreeMap<BlockId, Text>);

impl LongTexts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Text that cannot be read costs only its own block, which says so.
    pub fn read_into(self, parts: &mut [Part], engine: &Engine) {
        for part in parts {
            let Part::Page(session, page) = part else { continue };
            for RawRow { block, text: shown } in &mut page.rows {
                let Some(text) = self.0.get(&block.id) else { continue };
                let at = BlockRef { session: *session, parent: block.parent, id: block.id };
                *shown = shown_text(block.content.text_kind(), |bytes| {
                    let read = text.tail(bytes).inspect_err(|error| engine.note_loss(at, error));
                    read.unwrap_or_else(|_| text.remains(bytes))
                });
            }
        }
    }
}

impl Hub {
    pub(super) fn page(
        &mut self,
        listing: Listing,
        span: PageSpan,
        long: &mut LongTexts,
    ) -> Result<RawPage> {
        self.conversation(listing.session)?;
        let (last, first) = match span {
            PageSpan::End => (Some(BlockId::MAX), None),
            PageSpan::Before { id } => (Some(id.previous()), None),
            PageSpan::After { id } => (None, Some(id.next())),
            PageSpan::Around { id } => (Some(id.previous()), Some(id)),
        };
        let mut read = |ids: Option<_>, direction| match ids {
            Some(ids) => self.rows(listing, ids, direction, long),
            None => Ok((Vec::new(), false)),
        };
        let (mut rows, has_older) = read(last.map(|last| BlockId::MIN..=last), Direction::Older)?;
        let (later, has_newer) = read(first.map(|first| first..=BlockId::MAX), Direction::Newer)?;
        rows.reverse();
        rows.extend(later);
        Ok(RawPage { parent: listing.parent, span, rows, has_older, has_newer })
    }

    /// A page from one end of `ids`, nearest first, and whether more lies beyond it.
    fn rows(
        &self,
        listing: Listing,
        mut ids: RangeInclusive<BlockId>,
        direction: Direction,
        long: &mut LongTexts,
    ) -> Result<(Vec<RawRow>, bool)> {
        let (mut rows, mut bytes) = (Vec::new(), 0);
        while let Some(listed) = self.next_listed(listing, &mut ids, direction)? {
            if rows.len() == PAGE_ROWS || bytes > PAGE_BYTES {
                return Ok((rows, true));
            }
            let found = match listed {
                Listed::Resident(entry) => row(entry, Patch { text_from: Some(0) }),
                Listed::Stored(block, Text::Inline(text)) => {
                    let text = shown_text(block.content.text_kind(), |bytes| end_of(&text, bytes));
                    RawRow { block: *block, text }
                }
                Listed::Stored(block, text) => {
                    bytes += text.bytes().min(shown_bytes(block.content.text_kind()));
                    long.0.insert(block.id, text);
                    RawRow { block: *block, text: RowText::Unchanged }
                }
            };
            bytes += found.bytes();
            rows.push(found);
        }
        Ok((rows, false))
    }
}

pub fn row(entry: &Entry, patch: Patch) -> RawRow {
    let Entry { block, text, .. } = entry;
    let text = match (patch.text_from, block.content.text_kind()) {
        (None, _) => RowText::Unchanged,
        (Some(from @ 1..), TextKind::Markdown) => RowText::MoreMarkdown(text[from..].to_owned()),
        (Some(_), kind) => shown_text(kind, |bytes| end_of(text, bytes)),
    };
    RawRow { block: block.clone(), text }
}

/// How much of the end of a text its row carries.
fn shown_bytes(kind: TextKind) -> usize {
    match kind {
        TextKind::Markdown => usize::MAX,
        TextKind::Output => TAIL_BYTES,
        TextKind::None => 0,
    }
}

fn shown_text(kind: TextKind, end: impl FnOnce(usize) -> String) -> RowText {
    match kind {
        TextKind::Markdown => RowText::Markdown(end(shown_bytes(kind))),
        TextKind::Output => RowText::OutputTail(end(shown_bytes(kind))),
        TextKind::None => RowText::Unchanged,
    }
}
