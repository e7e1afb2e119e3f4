//! Markdown as HTML, whole or as it streams.
//!
//! The HTML is inert: raw HTML is text, and nothing has a `style`, `src` or `href`. A web or mail
//! link is `<a data-url>`, a possible file is `<span data-target>`, and an image is either of those
//! with `data-image`. A formula is `<span class="formula" data-tex>`, and a directive's card is
//! `<span class="directive">`. A chunk holds at most one `[data-tail]`,
//! the element that [`Edit::Extend`] grows.

mod anchors;
mod block;
mod card;
mod cjk;
mod code;
mod compose;
mod direction;
mod document;
mod formula;
mod link;
mod literal;
mod marks;
mod parse;
mod paths;
mod plain;
mod runs;
mod source;
mod stream;
#[cfg(test)]
mod tests;
mod writer;

pub use anchors::Anchors;
use block::{Block, Excerpt};
pub use literal::{code, fenced};
pub use marks::{unmarked, with_sources};
pub use parse::{
    MAX_BLOCK_LENGTH, MAX_DEPTH, MAX_ELEMENTS, MAX_LINES, MAX_TABLE_CELLS, MAX_WORD_LENGTH,
};
pub(crate) use paths::code_ranges;
pub use plain::{closed, heading, plain, portable};
pub use runs::runs;
pub use stream::{Edit, Stream};

use crate::html::Html;

/// One HTML chunk, a single element, for each top-level block.
pub fn render(source: &str) -> Vec<Html> {
    let text = source::prepare(source);
    let parsed = parse::parse(&Excerpt::plain(&text, 0), &mut code::Cache::default());
    parsed.blocks.iter().map(Block::html).collect()
}
