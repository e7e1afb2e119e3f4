//! Splits text into top-level blocks, and folds those that would freeze a page.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::formula::Formulas;
use super::{Events, code, line_start, writer};
use crate::html::{is_hidden, push_span};

/// A top-level block of more bytes than this is folded: collapsed, and plain text when opened.
pub const MAX_BLOCK_LENGTH: usize = 2 << 20;
/// A block whose elements nest deeper than this is folded.
pub const MAX_DEPTH: usize = 48;
/// A block with more table cells than this is folded.
pub const MAX_TABLE_CELLS: usize = 10_000;
/// A block with more list items, line breaks and other elements than this is folded.
pub const MAX_ELEMENTS: usize = 10_000;
/// A block with more lines than this is folded.
pub const MAX_LINES: usize = 50_000;
/// A block with more ASCII than this between two spaces is folded, as WebKit is slow to break it.
pub const MAX_WORD_LENGTH: usize = 64 << 10;
/// A folded block is cut into pieces of about this many bytes, for the page to lay out one by one.
const FOLDED_PIECE: usize = 8 << 10;

/// A top-level block's HTML, cut where it can grow.
#[derive(Default, PartialEq)]
pub(super) struct Block {
    /// Where its first line starts in the document.
    pub start: usize,
    /// Everything before the children. With no `[data-tail]`, that is all of it.
    pub open: String,
    /// The elements inside `[data-tail]`.
    pub children: Vec<Child>,
    /// Everything after the children, which also tells the kinds of block apart.
    pub close: &'static str,
    /// Parsing can resume at any child, after this many of the block's first bytes: a fence's
    /// opening line, a table's header, or nothing. `None` when it cannot resume.
    pub head: Option<usize>,
}

#[derive(PartialEq)]
pub(super) struct Child {
    /// Where its source starts in the document.
    pub start: usize,
    pub html: String,
}

impl Block {
    pub(super) fn html(&self) -> String {
        [&self.open, &join(&self.children), self.close].concat()
    }
}

pub(super) fn join(children: &[Child]) -> String {
    children.iter().map(|child| child.html.as_str()).collect()
}

/// The end of a document, to be parsed by itself. It may skip the first children of its first block.
pub(super) struct Excerpt<'a> {
    /// The first block's head, then the rest.
    pub text: &'a str,
    /// Where in the document the head is.
    pub head: Range<usize>,
    /// Where in the document the rest starts.
    pub rest: usize,
    /// How many children lie between the two.
    pub skipped: usize,
}

impl<'a> Excerpt<'a> {
    /// All of `document` from `start`.
    pub(super) fn plain(document: &'a str, start: usize) -> Self {
        Self { text: &document[start..], head: start..start, rest: start, skipped: 0 }
    }

    /// Turns an offset in `text` into one in the document.
    pub(super) fn locate(&self, offset: usize) -> usize {
        offset
            .checked_sub(self.head.len())
            .map_or(self.head.start + offset, |past| self.rest + past)
    }
}

pub(super) struct Parsed {
    pub blocks: Vec<Block>,
    /// A link reference definition can change any block in the document.
    pub has_definitions: bool,
}

pub(super) fn parse(excerpt: &Excerpt, cache: &mut code::Cache) -> Parsed {
    let formulas = Formulas::find(excerpt.text);
    let parser = Events::new(&formulas.masked);
    let has_definitions = parser.has_definitions();
    let (mut blocks, mut events) = (Vec::new(), Vec::new());
    let (mut depth, mut deepest, mut cells, mut elements) = (0, 0, 0, 0);
    for (event, range) in formulas.restore(parser) {
        match &event {
            Event::Start(tag) => {
                depth += 1;
                deepest = deepest.max(depth);
                cells += usize::from(*tag == Tag::TableCell);
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
        elements += match &event {
            Event::End(_) | Event::Start(Tag::TableRow | Tag::TableCell) => 0,
            Event::Text(text) => text.matches(is_hidden).count(),
            _ => 1,
        };
        // Short rows are padded, so a few bytes could otherwise ask for a great many cells.
        let length = events.first().map_or(range.len(), |(_, whole): &(_, Range<_>)| whole.len());
        let fits = length <= MAX_BLOCK_LENGTH
            && deepest <= MAX_DEPTH
            && elements <= MAX_ELEMENTS
            && cells <= MAX_TABLE_CELLS.min(length);
        if fits || events.is_empty() {
            events.push((event, range.clone()));
        }
        if depth == 0 {
            let start = line_start(excerpt.text, range.start);
            let block = if fits && !is_unwieldy(&excerpt.text[start..range.end]) {
                writer::write(&events, excerpt, cache)
            } else {
                fold(excerpt, start..range.end)
            };
            blocks.push(Block { start: excerpt.locate(start), ..block });
            events.clear();
            (deepest, cells, elements) = (0, 0, 0);
        }
    }
    Parsed { blocks, has_definitions }
}

fn is_unwieldy(source: &str) -> bool {
    let mut words = source.as_bytes().split(|byte| !byte.is_ascii_graphic());
    source.len() > MAX_LINES
        && (source.lines().count() > MAX_LINES || words.any(|word| word.len() > MAX_WORD_LENGTH))
}

fn fold(excerpt: &Excerpt, range: Range<usize>) -> Block {
    let mut children = Vec::new();
    let mut start = range.start;
    while start < range.end {
        let mut end = excerpt.text.ceil_char_boundary(start + FOLDED_PIECE).min(range.end);
        if end < range.end {
            end = excerpt.text[start..end].rfind('\n').map_or(end, |at| start + at + 1);
        }
        let mut html = String::new();
        push_span(&mut html, Some("piece"), &excerpt.text[start..end]);
        children.push(Child { start: excerpt.locate(start), html });
        start = end;
    }
    let open = "<details class=\"fold\"><summary>Too large to format. Show as plain text</summary>\
                <pre><code data-tail>";
    Block { open: open.to_owned(), children, close: "</code></pre></details>", ..Block::default() }
}
