//! Renders markdown as it arrives, at a cost that follows what is new.
//!
//! All but the last two top-level blocks are frozen. A delta normally parses only the last two
//! children of the last block: lines, rows, items or runs. That is a guess, since a late `**` can
//! reach further back, so the unfrozen blocks are parsed whole whenever a block ends or has doubled
//! in length, and at the finish.

use serde::Serialize;
use ts_rs::TS;

use super::block::{Block, Child, Excerpt, join};
use super::parse::parse;
use super::source::normalise;
use super::{card, code, document, marks};
use crate::html::Html;

/// Each delta may parse this many bytes, plus [`ALLOWANCE_PER_BYTE`], and saves what it does not use.
/// When that is spent, as on a huge line of code, new text waits for a later delta or the finish.
const ALLOWANCE_PER_DELTA: usize = 4096;
const ALLOWANCE_PER_BYTE: usize = 16;
/// A line of nothing but markers is held back until it ends or is longer than this.
const MAX_HELD_BACK: usize = 256;

/// A change to the chunks that the UI shows for a streaming text.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Edit {
    /// Keep the first `keep` chunks, and replace the rest with `chunks`.
    Splice { keep: u32, chunks: Vec<Html> },
    /// In the last chunk's `[data-tail]`, keep the first `keep` children and append `html`.
    /// The children are all elements, and the chunk itself may be the one marked.
    Extend { keep: u32, html: Html },
}

/// A text that is still arriving. After [`Stream::finish`], its edits add up to [`super::render`].
#[derive(Default)]
pub struct Stream {
    source: String,
    marks: marks::Filter,
    /// The source, normalised and without its marks. Every offset points into this.
    text: String,
    /// What the UI shows.
    blocks: Vec<Block>,
    /// How much of the text that covers.
    shown: usize,
    /// How many blocks are final, and where the next one starts.
    frozen: usize,
    frozen_length: usize,
    /// The text's length at which the last block is next parsed whole.
    next_check: usize,
    has_definitions: bool,
    cache: code::Cache,
    allowance: usize,
    /// Bytes given to the parser so far.
    pub(super) parsed: usize,
}

impl Stream {
    /// Appends `delta`, and returns the edits to apply in order.
    pub fn push(&mut self, delta: &str) -> Vec<Edit> {
        self.marks.push(&normalise(&self.source, delta), &mut self.text);
        self.source += delta;
        self.allowance += ALLOWANCE_PER_DELTA + ALLOWANCE_PER_BYTE * delta.len();
        let end = settled_length(card::without_half_a_name(&self.text));
        if end <= self.shown || self.parsed > self.allowance {
            return Vec::new();
        }
        self.shown = end;
        self.resume().unwrap_or_else(|| self.parse_unfrozen())
    }

    /// Shows whatever was held back. Call it however the text ends, an interruption included.
    pub fn finish(&mut self) -> Vec<Edit> {
        self.marks.finish(&mut self.text);
        self.shown = self.text.len();
        let mut edits = self.parse_unfrozen();
        if self.has_definitions || document::may_span_blocks(&self.text) {
            (self.frozen, self.frozen_length) = (0, 0);
            edits.extend(self.parse_unfrozen());
        }
        edits
    }

    /// Every delta so far, verbatim.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The chunks that the edits so far add up to, for a UI that joins part way.
    pub fn chunks(&self) -> Vec<Html> {
        self.blocks.iter().map(Block::html).collect()
    }

    /// The fast path. It gives way unless the new text only continues the last block.
    fn resume(&mut self) -> Option<Vec<Edit>> {
        let last = self.blocks[self.frozen..].last().filter(|_| self.shown < self.next_check)?;
        let skipped = last.head.map_or(0, |_| last.children.len().saturating_sub(2));
        let (head, rest) = match last.head {
            Some(length) if skipped > 0 => (length, last.children[skipped].start),
            _ => (0, last.start),
        };
        let head = last.start..last.start + head;
        let text = [&self.text[head.clone()], &self.text[rest..self.shown]].concat();
        self.parsed += text.len();
        let parsed = parse(&Excerpt { text: &text, head, rest, skipped }, &mut self.cache);
        let [block] = <[Block; 1]>::try_from(parsed.blocks).ok()?;
        if skipped == 0 {
            Some(self.replace(self.blocks.len() - 1, vec![block]))
        } else if block.close == last.close {
            Some(Vec::from_iter(extend(self.blocks.last_mut()?, skipped, block.children)))
        } else {
            None
        }
    }

    fn parse_unfrozen(&mut self) -> Vec<Edit> {
        let excerpt = Excerpt::plain(&self.text[..self.shown], self.frozen_length);
        self.parsed += excerpt.text.len();
        let parsed = parse(&excerpt, &mut self.cache);
        self.has_definitions |= parsed.has_definitions;
        let edits = self.replace(self.frozen, parsed.blocks);
        // The last block may yet join the one before it, as `2` does when it becomes `2. item`.
        if let [.., before, _] = &self.blocks[self.frozen..] {
            (self.frozen, self.frozen_length) = (self.blocks.len() - 2, before.start);
            self.cache.forget_before(self.frozen_length);
        }
        let last_length = self.blocks.last().map_or(0, |last| self.shown - last.start);
        self.next_check = self.shown + last_length.max(ALLOWANCE_PER_DELTA);
        edits
    }

    /// Puts `blocks` in place of those from `first` on, and returns only what differs.
    fn replace(&mut self, first: usize, blocks: Vec<Block>) -> Vec<Edit> {
        let same = common_length(&self.blocks[first..], &blocks);
        let mut keep = first + same;
        let mut blocks = blocks.into_iter().skip(same).peekable();
        let mut edits = Vec::new();
        if let [last] = &mut self.blocks[keep..]
            && let Some(new) =
                blocks.next_if(|new| new.open == last.open && new.close == last.close)
        {
            (last.start, last.head) = (new.start, new.head);
            edits.extend(extend(last, 0, new.children));
            keep += 1;
        }
        if keep < self.blocks.len() || blocks.peek().is_some() {
            self.blocks.splice(keep.., blocks);
            let chunks = self.blocks[keep..].iter().map(Block::html).collect();
            edits.push(Edit::Splice { keep: keep as u32, chunks });
        }
        edits
    }
}

/// Puts `children` in place of the block's own from `first` on.
fn extend(block: &mut Block, first: usize, children: Vec<Child>) -> Option<Edit> {
    let keep = first + common_length(&block.children[first..], &children);
    let old_length = block.children.len();
    block.children.splice(first.., children);
    (keep < old_length.max(block.children.len()))
        .then(|| Edit::Extend { keep: keep as u32, html: Html(join(&block.children[keep..])) })
}

fn common_length<T: PartialEq>(old: &[T], new: &[T]) -> usize {
    old.iter().zip(new).take_while(|(old, new)| old == new).count()
}

/// The length of `text` without a last line that does not yet say what it is. Shown at once, the
/// `-` of a list would flash the line above as a heading, and a closing fence would show as code.
fn settled_length(text: &str) -> usize {
    let is_marker = |byte: &&u8| byte.is_ascii_digit() || b" \t-+*_=#>|:.)`~".contains(byte);
    let markers = text.as_bytes().iter().rev().take(MAX_HELD_BACK).take_while(is_marker).count();
    let start = text.len() - markers;
    if start == 0 || text[..start].ends_with('\n') { start } else { text.len() }
}
