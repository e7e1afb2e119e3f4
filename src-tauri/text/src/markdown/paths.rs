//! Where our dialect parts from CommonMark, so that a path stays whole.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{
    BrokenLink, BrokenLinkCallback, CowStr, Event, LinkType, OffsetIter, Options, Parser, Tag,
    TagEnd,
};
use regex::Regex;

use crate::links::{continues_a_path, is_evident_target};
use crate::pattern::pattern;

/// A target in parentheses, which may hold a level of its own.
static TARGET: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^\(((?:[^()\n`<>"|]|\([^()\n`<>"|]*\))+)\)"#));
/// No target is longer, which keeps parsing linear.
const MAX_TARGET_BYTES: usize = 1024;

/// A document's events, each with its place. Unlike in CommonMark, `[plan](my notes/plan.md)` is a
/// link, and the `__init__` of `pkg/__init__.py` is not bold.
pub(super) struct Events<'a> {
    text: &'a str,
    parser: OffsetIter<'a, SpacedTargets<'a>>,
    /// The last spaced target, which the parser goes on to read as text.
    target: Range<usize>,
}

impl<'a> Events<'a> {
    pub fn new(text: &'a str) -> Self {
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
        let parser =
            Parser::new_with_broken_link_callback(text, options, Some(SpacedTargets(text)));
        Self { text, parser: parser.into_offset_iter(), target: 0..0 }
    }

    /// Whether the document has a link reference definition.
    pub fn has_definitions(&self) -> bool {
        self.parser.reference_definitions().iter().next().is_some()
    }

    fn is_part_of_a_path(&self, bold: &Range<usize>) -> bool {
        self.text[bold.start..].starts_with("__")
            && (self.text[..bold.start].ends_with('/') || continues_a_path(&self.text[bold.end..]))
    }

    fn verbatim(&self, range: Range<usize>) -> (Event<'a>, Range<usize>) {
        (Event::Text(self.text[range.clone()].into()), range)
    }
}

impl<'a> Iterator for Events<'a> {
    type Item = (Event<'a>, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let target = self.target.clone();
        let is_outside =
            |range: &Range<usize>| !target.contains(&range.start) || range.end > target.end;
        let (event, range) = self.parser.find(|(_, range)| is_outside(range))?;
        Some(match event {
            Event::Text(_) if target.contains(&range.start) => self.verbatim(target.end..range.end),
            Event::Start(Tag::Strong) if self.is_part_of_a_path(&range) => {
                self.verbatim(range.start..range.start + 2)
            }
            Event::End(TagEnd::Strong) if self.is_part_of_a_path(&range) => {
                self.verbatim(range.end - 2..range.end)
            }
            Event::Start(
                Tag::Link { link_type: LinkType::ShortcutUnknown, ref dest_url, .. }
                | Tag::Image { link_type: LinkType::ShortcutUnknown, ref dest_url, .. },
            ) => {
                self.target = range.end..range.end + dest_url.len() + "()".len();
                (event, range)
            }
            _ => (event, range),
        })
    }
}

/// Where the inline code and the code blocks are, in order.
pub(crate) fn code_ranges(text: &str) -> Vec<Range<usize>> {
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    Events::new(text).filter_map(|(event, range)| is_code(&event).then_some(range)).collect()
}

/// Gives `[label]` the path in the parentheses after it.
struct SpacedTargets<'a>(&'a str);

impl<'a> BrokenLinkCallback<'a> for SpacedTargets<'a> {
    fn handle_broken_link(&mut self, link: BrokenLink<'a>) -> Option<(CowStr<'a>, CowStr<'a>)> {
        let (before, rest) = (self.0.get(..link.span.start)?, self.0.get(link.span.end..)?);
        let rest = &rest[..rest.floor_char_boundary(MAX_TARGET_BYTES)];
        let target = TARGET.captures(rest)?.get(1)?.as_str();
        // `handlers[i](event, a.c)` is a call.
        let is_link = link.link_type == LinkType::Shortcut
            && !before.ends_with(|c: char| c.is_ascii_alphanumeric())
            && is_evident_target(target);
        is_link.then(|| (target.into(), "".into()))
    }
}
