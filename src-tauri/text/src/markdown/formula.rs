//! Formulas in TeX: `$…$`, `$$…$$`, `\(…\)` and `\[…\]`.
//!
//! They are found first and hidden from the markdown parser, which would take their `*` for
//! emphasis, their `|` for a cell's end and a line of `=` for a heading.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::Regex;

use super::{Events, line_start};
use crate::html::{push_attribute, push_text};
use crate::pattern;

/// A longer formula stays text.
const MAX_LENGTH: usize = 4096;

/// The delimiters, the escapes that are none, and what no formula holds: code and an empty line.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\[\\$()\[\]]|\$\$?|`|\n[ \t>]*\n"));

type Placed<'a> = (Event<'a>, Range<usize>);

/// A text whose formulas are masked.
pub(super) struct Formulas<'a> {
    source: &'a str,
    /// The source with a `$`, which means nothing to the parser, for each byte of a formula.
    pub masked: Cow<'a, str>,
    places: Vec<Range<usize>>,
}

impl<'a> Formulas<'a> {
    pub fn find(source: &'a str) -> Self {
        let mut places = candidates(source);
        if !places.is_empty() {
            let prose = prose(source);
            places.retain(|place| {
                // The parser leaves an escape's backslash out of the text.
                let at = place.start + usize::from(source[place.start..].starts_with('\\'));
                let next = prose.get(prose.partition_point(|text| text.end <= at));
                next.is_some_and(|text| text.start <= at)
            });
        }
        let mut masked = Cow::from(source);
        for place in &places {
            masked.to_mut().replace_range(place.clone(), &"$".repeat(place.len()));
        }
        Self { source, masked, places }
    }

    /// The events of the masked text, with each formula put back as [`Event::InlineMath`].
    pub fn restore<'b>(&'b self, events: Events<'b>) -> impl Iterator<Item = Placed<'b>> {
        let mut is_code = false;
        events.flat_map(move |(event, range)| {
            match event {
                Event::Start(Tag::CodeBlock(_)) => is_code = true,
                Event::End(TagEnd::CodeBlock) => is_code = false,
                _ => {}
            }
            let first = self.places.partition_point(|place| place.end <= range.start);
            let count = self.places[first..].partition_point(|place| place.end <= range.end);
            let (whole, pieces) = match event {
                _ if count == 0 => (Some((event, range)), Vec::new()),
                Event::Start(_) | Event::End(_) => (Some((event, range)), Vec::new()),
                Event::Text(_) if !is_code => (None, self.cut(range, first..first + count)),
                // Masking has joined lines, and so made code or HTML of what was prose.
                _ => (Some(self.text(range)), Vec::new()),
            };
            whole.into_iter().chain(pieces)
        })
    }

    /// A text, cut around the formulas with these indexes.
    fn cut(&self, text: Range<usize>, indexes: Range<usize>) -> Vec<Placed<'a>> {
        let (mut pieces, mut done) = (Vec::new(), text.start);
        for place in &self.places[indexes] {
            pieces.push(self.text(done..place.start.max(done)));
            pieces.push((Event::InlineMath(self.unquoted(place).into()), place.clone()));
            done = place.end;
        }
        pieces.push(self.text(done..text.end));
        pieces
    }

    fn text(&self, range: Range<usize>) -> Placed<'a> {
        (Event::Text(self.source[range.clone()].into()), range)
    }

    /// A formula with its delimiters, and without the `>` of a quote around it.
    fn unquoted(&self, place: &Range<usize>) -> Cow<'a, str> {
        let formula = &self.source[place.clone()];
        let before = || &self.source[line_start(self.source, place.start)..place.start];
        if !formula.contains('\n') || !before().trim_start().starts_with('>') {
            return formula.into();
        }
        let lines = formula.lines().map(|line| line.trim_start_matches([' ', '>']));
        Vec::from_iter(lines).join("\n").into()
    }
}

/// Whether `text` may hold a formula, which can join blocks that were apart while it was open.
pub(super) fn is_possible(text: &str) -> bool {
    !candidates(text).is_empty()
}

/// Appends a formula as written, for the UI to typeset.
pub(super) fn push(html: &mut String, formula: &str) {
    let mark = if formula.starts_with("$$") || formula.starts_with('\\') { 2 } else { 1 };
    let is_display = formula.starts_with("$$") || formula.starts_with(r"\[");
    html.push_str("<span");
    push_attribute(html, "class", if is_display { "formula display" } else { "formula" });
    push_attribute(html, "data-tex", formula[mark..formula.len() - mark].trim());
    html.push('>');
    push_text(html, formula);
    html.push_str("</span>");
}

/// What reads as a formula, whether or not it lies in prose.
fn candidates(source: &str) -> Vec<Range<usize>> {
    let (mut found, mut opening) = (Vec::new(), None::<regex::Match>);
    for token in TOKEN.find_iter(source).filter(|token| !matches!(token.as_str(), r"\\" | r"\$")) {
        match opening.take().filter(|opening| is_formula(source, opening, &token)) {
            Some(opening) => found.push(opening.start()..token.end()),
            None => opening = Some(token),
        }
    }
    found
}

/// Prices, shell variables, paths and escaped brackets use the same signs.
fn is_formula(source: &str, opening: &regex::Match, closing: &regex::Match) -> bool {
    let (before, after) = (&source[..opening.start()], &source[closing.end()..]);
    let tex = &source[opening.end()..closing.start()];
    let is_in_a_word = before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '/');
    if is_in_a_word || tex.len() > MAX_LENGTH || tex.trim().is_empty() {
        return false;
    }
    match (opening.as_str(), closing.as_str()) {
        (r"\(", r"\)") => !after.starts_with('/'),
        ("$$", "$$") | (r"\[", r"\]") => {
            let [before, after] = [before.trim_end_matches(' '), after.trim_start_matches(' ')];
            let stands_alone = (before.is_empty() || before.ends_with(['\n', '>']))
                && (after.is_empty() || after.starts_with('\n'));
            stands_alone || tex.contains(['\\', '^', '_', '=', '+']) && !after.starts_with('/')
        }
        ("$", "$") => {
            let goes_on = |c: char| c.is_ascii_graphic() && !r#".,;:!?)]*_~|-'""#.contains(c);
            tex.trim() == tex
                && !tex.contains(['\n', '"'])
                && !tex.ends_with(['/', '(', ':', '='])
                && !after.starts_with(goes_on)
        }
        _ => false,
    }
}

/// The text that is no code, HTML or part of a link, in order.
fn prose(source: &str) -> Vec<Range<usize>> {
    let (mut prose, mut depth) = (Vec::new(), 0);
    for (event, range) in Events::new(source) {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Link { .. } | Tag::Image { .. }) => depth += 1,
            Event::End(TagEnd::CodeBlock | TagEnd::Link | TagEnd::Image) => depth -= 1,
            Event::Text(_) if depth == 0 => prose.push(range),
            _ => {}
        }
    }
    prose
}
