//! The places in a document that a link can name after its `#`, as GitHub names them.

use std::collections::HashMap;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::Regex;

use super::paths::Events;
use super::source::normalise;
use crate::pattern::pattern;

static DROPPED: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^\p{L}\p{M}\p{N} _-]"));
/// `<a name="id">` or `<h2 id="id">`, and the `{#id}` that ends a heading.
static HTML_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\s(?:id|name)=["']([^"']+)["']"#));
static HEADING_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{#([^\s}]+)\}$"));

/// The line of each anchor in a document.
#[derive(Default)]
pub struct Anchors(HashMap<String, u32>);

impl Anchors {
    pub fn of(source: &str) -> Self {
        let text = normalise("", source);
        let (mut lines, mut repeats) = (HashMap::new(), HashMap::<String, u32>::new());
        let (mut line, mut counted, mut heading) = (1, 0, None::<(String, u32)>);
        for (event, range) in Events::new(&text) {
            if range.start > counted {
                line += text[counted..range.start].matches('\n').count() as u32;
                counted = range.start;
            }
            let mut add = |name: &str, line: u32| _ = lines.entry(slug(name)).or_insert(line);
            match (event, &mut heading) {
                (Event::Start(Tag::Heading { .. }), _) => heading = Some((String::new(), line)),
                (Event::Text(more) | Event::Code(more), Some((title, _))) => *title += &more,
                (Event::Html(html) | Event::InlineHtml(html), _) => {
                    HTML_ID.captures_iter(&html).for_each(|id| add(&id[1], line));
                }
                (Event::End(TagEnd::Heading(_)), Some((title, line))) => {
                    let name = HEADING_ID.captures(title).map_or(slug(title), |id| slug(&id[1]));
                    match *repeats.entry(name.clone()).and_modify(|n| *n += 1).or_default() {
                        0 => add(&name, *line),
                        repeat => add(&format!("{name}-{repeat}"), *line),
                    }
                    heading = None;
                }
                _ => {}
            }
        }
        Self(lines)
    }

    pub fn line(&self, anchor: &str) -> Option<u32> {
        let line = |name: &str| self.0.get(&slug(name)).copied();
        // A heading that begins with an emoji gets a leading dash, which few people write.
        line(anchor.trim_start_matches("user-content-")).or_else(|| line(&format!("-{anchor}")))
    }
}

fn slug(title: &str) -> String {
    DROPPED.replace_all(title.trim(), "").to_lowercase().replace(' ', "-")
}
