//! Markdown for readers other than the window: a search, a title, a copy and an export.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::card::Shown;
use super::document::{Document, directives};
use super::marks::unmarked;
use super::paths::Events;
use super::source::prepare;

/// The most characters in a [`heading`], before its ellipsis.
const HEADING_LENGTH: usize = 120;

/// The text that shows once `source` is rendered, with a line end after each block.
pub fn plain(source: &str) -> String {
    let mut text = String::with_capacity(source.len());
    for (event, _) in Document::new(&prepare(source)).events() {
        match event {
            Event::Text(more) | Event::Code(more) | Event::InlineMath(more) => text += &more,
            Event::Html(more) | Event::InlineHtml(more) => text += &more,
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {}
            Event::End(TagEnd::Link | TagEnd::Image) => {}
            Event::SoftBreak
            | Event::HardBreak
            | Event::End(_)
            | Event::Start(Tag::List(_) | Tag::BlockQuote(_))
                if !text.is_empty() && !text.ends_with('\n') =>
            {
                text.push('\n');
            }
            _ => {}
        }
    }
    text
}

/// The first line as plain text, to title a reasoning text. It reads only the start of `source`.
pub fn heading(source: &str) -> String {
    let text = plain(&String::from_iter(source.trim_start().chars().take(8 * HEADING_LENGTH)));
    // While a bold title streams in, its opening marks have no partner yet.
    let title = text.trim_start().lines().next().unwrap_or_default().trim_matches(['*', ' ']);
    match title.char_indices().nth(HEADING_LENGTH) {
        Some((end, _)) => format!("{}…", title[..end].trim_end()),
        None => title.to_owned(),
    }
}

/// `source` as markdown that any program can read: without private marks, and with what each
/// directive says in its place.
pub fn portable(source: &str) -> String {
    let source = unmarked(source);
    let (mut text, mut done) = (String::with_capacity(source.len()), 0);
    for place in directives(&source) {
        text += &source[done..place.start];
        done = place.end;
        text += &Shown::of(&source[place]).markdown();
    }
    text + &source[done..]
}

/// `source`, with the end of a code fence that it leaves open, so that more can follow it.
pub fn closed(source: &str) -> String {
    let probe = format!("{source}\n\nmore");
    match Events::new(&probe).last() {
        Some((Event::End(TagEnd::CodeBlock), block)) => {
            let opening = probe[block].trim_start();
            let fence = opening.chars().take_while(|&sign| opening.starts_with(sign));
            format!("{}\n{}", source.trim_end(), String::from_iter(fence))
        }
        _ => source.to_owned(),
    }
}

#[test]
fn plain_text_has_no_markup_and_keeps_blocks_apart() {
    let source = "# A **b**\n\n- [c](d) `e_f`\n  - g\n\n```rs\nh\n```\n<i>j</i>";
    assert_eq!(plain(source), "A b\nc e_f\ng\nh\n<i>j</i>\n");
}

#[test]
fn only_an_open_fence_is_closed() {
    assert_eq!(closed("a\n\n~~~~ rs\nb\n"), "a\n\n~~~~ rs\nb\n~~~~");
    for whole in ["```\nb\n```", "    indented", "> ```\n> quoted"] {
        assert_eq!(closed(whole), whole);
    }
}
