//! Splits text into top-level blocks, and folds those that would freeze a page.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::block::{Block, Child, Excerpt};
use super::document::Document;
use super::source::line_start;
use super::{code, writer};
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

pub(super) struct Parsed {
    pub blocks: Vec<Block>,
    /// A link reference definition can change any block in the document.
    pub has_definitions: bool,
}

pub(super) fn parse(excerpt: &Excerpt, cache: &mut code::Cache) -> Parsed {
    let document = Document::new(excerpt.text);
    let (parser, has_definitions) = document.parse();
    let (mut blocks, mut events) = (Vec::new(), Vec::new());
    let (mut depth, mut deepest, mut cells, mut elements) = (0, 0, 0, 0);
    for (event, range) in parser {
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
