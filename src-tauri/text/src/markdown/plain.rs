//! Markdown for readers other than the window: a search, and an exported document.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Events, normalise};

/// The text that shows once `source` is rendered, with a line end after each block.
pub fn plain(source: &str) -> String {
    let mut text = String::with_capacity(source.len());
    for (event, _) in Events::new(&normalise("", source)) {
        match event {
            Event::Text(more) | Event::Code(more) => text += &more,
            Event::Html(more) | Event::InlineHtml(more) => text += &more,
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {}
            Event::End(TagEnd::Link | TagEnd::Image) => {}
            Event::SoftBreak | Event::HardBreak | Event::End(_) | Event::Start(Tag::List(_))
                if !text.is_empty() && !text.ends_with('\n') =>
            {
                text.push('\n');
            }
            _ => {}
        }
    }
    text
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
