//! A markdown document as the runs of text that a page would show.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::document::Document;
use super::source::prepare;
use crate::links::LinkContext;

/// The runs of `markdown` that may hold references, in order. A link gives its target alone.
pub fn runs(markdown: &str) -> Vec<(String, LinkContext)> {
    let mut runs = Vec::new();
    let mut text = String::new();
    let mut link_depth = 0usize;
    for (event, _) in Document::new(&prepare(markdown)).events() {
        let mut end_run = |context| runs.push((std::mem::take(&mut text), context));
        match event {
            Event::Start(
                Tag::Link { dest_url, link_type, .. } | Tag::Image { dest_url, link_type, .. },
            ) => {
                end_run(LinkContext::Prose);
                link_depth += 1;
                if link_type != LinkType::Email {
                    runs.push((dest_url.into_string(), LinkContext::Target));
                }
            }
            Event::End(TagEnd::Link | TagEnd::Image) => link_depth -= 1,
            _ if link_depth > 0 => {}
            Event::Text(more) | Event::Html(more) | Event::InlineHtml(more) => text += &more,
            Event::InlineMath(formula) => text += &formula,
            Event::Code(code) => {
                end_run(LinkContext::Prose);
                runs.push((code.into_string(), LinkContext::Code));
            }
            Event::End(TagEnd::CodeBlock) => end_run(LinkContext::Output),
            _ => end_run(LinkContext::Prose),
        }
    }
    runs.retain(|(text, _)| !text.is_empty());
    runs
}
