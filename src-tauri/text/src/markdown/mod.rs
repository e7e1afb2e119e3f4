//! Markdown as HTML, whole or as it streams.
//!
//! The HTML is inert: raw HTML is text, and nothing has a `style`, `src` or `href`. A web or mail
//! link is `<a data-url>`, a possible file is `<span data-target>`, and an image is either of those
//! with `data-image`. A formula is `<span class="formula" data-tex>`. A chunk holds at most one
//! `[data-tail]`, the element that [`Edit::Extend`] grows.

mod block;
mod code;
mod formula;
mod link;
mod paths;
mod plain;
mod stream;
#[cfg(test)]
mod tests;
mod writer;

use pulldown_cmark::{Event, TagEnd};

use block::{Block, Excerpt};
pub use block::{
    MAX_BLOCK_LENGTH, MAX_DEPTH, MAX_ELEMENTS, MAX_LINES, MAX_TABLE_CELLS, MAX_WORD_LENGTH,
};
pub(crate) use paths::Events;
pub use plain::{closed, plain};
pub use stream::{Edit, Stream};

/// The most characters in a [`heading`], before its ellipsis.
const HEADING_LENGTH: usize = 120;

/// One HTML chunk, a single element, for each top-level block.
pub fn render(source: &str) -> Vec<String> {
    let text = normalise("", source);
    let parsed = block::parse(&Excerpt::plain(&text, 0), &mut code::Cache::default());
    parsed.blocks.iter().map(Block::html).collect()
}

/// The first line as plain text, to title a reasoning text. It reads only the start of `source`.
pub fn heading(source: &str) -> String {
    let start: String = source.trim_start().chars().take(8 * HEADING_LENGTH).collect();
    let mut title = String::new();
    for (event, _) in Events::new(&normalise("", &start)) {
        match event {
            Event::Text(text) | Event::Code(text) => title += &text,
            Event::Html(text) | Event::InlineHtml(text) => title += &text,
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {}
            Event::End(TagEnd::Link | TagEnd::Image) => {}
            Event::SoftBreak | Event::HardBreak | Event::End(_) => title.push('\n'),
            _ => {}
        }
    }
    // While a bold title streams in, its opening marks have no partner yet.
    let title = title.trim_start().lines().next().unwrap_or_default().trim_matches(['*', ' ']);
    match title.char_indices().nth(HEADING_LENGTH) {
        Some((end, _)) => format!("{}…", title[..end].trim_end()),
        None => title.to_owned(),
    }
}

/// `piece`, which follows `before`, with `\n` for every line end and no byte order mark.
fn normalise(before: &str, piece: &str) -> String {
    let piece = match before.chars().next_back() {
        None => piece.strip_prefix('\u{feff}').unwrap_or(piece),
        Some('\r') => piece.strip_prefix('\n').unwrap_or(piece),
        Some(_) => piece,
    };
    piece.replace("\r\n", "\n").replace('\r', "\n")
}

/// Where the line that holds `offset` starts.
fn line_start(text: &str, offset: usize) -> usize {
    text.as_bytes()[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)
}
