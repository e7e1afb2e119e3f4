//! A text as the events of our dialect.
//!
//! Directives and formulas are found first and masked, since the parser would take their `*` for
//! emphasis, their `|` for a cell's end and a line of `=` for a heading. So are the letters that
//! [`cjk`] names. Each is put back in the parser's events.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{BlockQuoteKind, Event, LinkType, Tag, TagEnd};

use super::card::{self, Shown};
use super::paths::Events;
use super::{cjk, compose, formula};

/// Punctuation that means nothing to the parser. It stands for each byte of what is masked.
const MASK: &str = "%";
/// The element around a directive's card, which the parser never makes by itself.
pub(super) const CARD: Tag = Tag::BlockQuote(Some(BlockQuoteKind::Note));

pub(super) type Placed<'a> = (Event<'a>, Range<usize>);

#[derive(Clone, Copy)]
enum Masked {
    Directive,
    Formula,
    Letter,
}

pub(super) struct Document<'a> {
    source: &'a str,
    masked: Cow<'a, str>,
    /// In order, and never overlapping.
    places: Vec<(Range<usize>, Masked)>,
}

impl<'a> Document<'a> {
    pub fn new(source: &'a str) -> Self {
        Self::with(source, directives(source))
    }

    fn with(source: &'a str, directives: Vec<Range<usize>>) -> Self {
        let mut it = Self { source, masked: source.into(), places: Vec::new() };
        it.mask(directives, Masked::Directive);
        let (formulas, letters) = (formula::candidates(&it.masked), cjk::obstacles(&it.masked));
        if !formulas.is_empty() || !letters.is_empty() {
            let prose = Prose::of(&it.masked, false);
            it.mask(formulas.into_iter().filter(|place| prose.has(source, place)), Masked::Formula);
            it.mask(letters.into_iter().filter(|place| prose.has(source, place)), Masked::Letter);
            it.places.sort_by_key(|(place, _)| place.start);
        }
        it
    }

    fn mask(&mut self, places: impl IntoIterator<Item = Range<usize>>, kind: Masked) {
        for place in places {
            if self.masked.get(place.clone()) == self.source.get(place.clone()) {
                self.masked.to_mut().replace_range(place.clone(), &MASK.repeat(place.len()));
                self.places.push((place, kind));
            }
        }
    }

    /// A formula is an [`Event::InlineMath`], and a directive is a link or a [`CARD`].
    pub fn events(&self) -> impl Iterator<Item = Placed<'_>> {
        self.parse().0
    }

    /// The events, and whether the document has a link reference definition.
    pub fn parse(&self) -> (impl Iterator<Item = Placed<'_>>, bool) {
        let events = Events::new(&self.masked);
        let has_definitions = events.has_definitions();
        let mut is_code = false;
        let restored = events.flat_map(move |(event, range)| {
            match event {
                Event::Start(Tag::CodeBlock(_)) => is_code = true,
                Event::End(TagEnd::CodeBlock) => is_code = false,
                _ => {}
            }
            let first = self.places.partition_point(|(place, _)| place.end <= range.start);
            let count = self.places[first..].partition_point(|(place, _)| place.end <= range.end);
            let (whole, pieces) = match event {
                _ if count == 0 => (Some((event, range)), Vec::new()),
                Event::Start(_) | Event::End(_) => (Some((event, range)), Vec::new()),
                Event::Text(_) | Event::Html(_) if !is_code => {
                    (None, self.cut(range, first..first + count))
                }
                // Masking has joined lines, and so made code or HTML of what was prose.
                _ => (Some(self.text(range)), Vec::new()),
            };
            whole.into_iter().chain(pieces)
        });
        (restored, has_definitions)
    }

    /// A text, cut around the places with these indexes.
    fn cut(&self, text: Range<usize>, indexes: Range<usize>) -> Vec<Placed<'a>> {
        let (mut pieces, mut done) = (Vec::new(), text.start);
        for (place, kind) in &self.places[indexes] {
            let events = match kind {
                Masked::Letter => continue,
                Masked::Directive => directive_events(&self.source[place.clone()]),
                Masked::Formula => {
                    vec![Event::InlineMath(formula::read(self.source, place).into())]
                }
            };
            pieces.push(self.text(done..place.start.max(done)));
            pieces.extend(events.into_iter().map(|event| (event, place.clone())));
            done = place.end;
        }
        pieces.push(self.text(done..text.end));
        pieces
    }

    fn text(&self, range: Range<usize>) -> Placed<'a> {
        (Event::Text(self.source[range.clone()].into()), range)
    }
}

/// Whether `text` may hold something that reaches across blocks: a formula can join those that
/// were apart while it was open, and a directive can own a later line of colons.
pub(super) fn may_span_blocks(text: &str) -> bool {
    !formula::candidates(text).is_empty() || !card::candidates(text).is_empty()
}

/// The directives that lie outside code and links.
pub(super) fn directives(source: &str) -> Vec<Range<usize>> {
    let candidates = card::candidates(source);
    if candidates.is_empty() {
        return Vec::new();
    }
    // A backtick inside one directive must not make code of the next.
    let mut probe = source.to_owned();
    for (place, _) in candidates.iter().filter(|(_, is_closed)| *is_closed) {
        probe.replace_range(place.clone(), &MASK.repeat(place.len()));
    }
    let prose = Prose::of(&probe, true);
    candidates.into_iter().map(|(place, _)| place).filter(|it| prose.has(source, it)).collect()
}

fn directive_events(source: &str) -> Vec<Event<'_>> {
    match Shown::of(source) {
        Shown::Nothing => Vec::new(),
        Shown::Citation(file) => {
            let (link_type, dest_url) = (LinkType::Inline, source.into());
            let link = Tag::Link { link_type, dest_url, title: "".into(), id: "".into() };
            let label = compose::with_lines(compose::file_name(&file.path), file.position);
            vec![Event::Start(link), Event::Text(label.into()), Event::End(TagEnd::Link)]
        }
        Shown::Card { head, body } => {
            // An indented line can only go on with its paragraph, whatever it begins with.
            let paragraph = format!("{head}\n    {body}");
            let document = Document::with(&paragraph, Vec::new());
            let events = document.events().map(|(event, _)| match event {
                Event::Start(Tag::Paragraph) => Event::Start(CARD),
                Event::End(TagEnd::Paragraph) => Event::End(CARD.to_end()),
                other => other.into_static(),
            });
            events.collect()
        }
    }
}

/// The text that is no code or part of a link, in order.
struct Prose(Vec<Range<usize>>);

impl Prose {
    fn of(source: &str, with_html: bool) -> Self {
        let (mut prose, mut depth) = (Vec::new(), 0);
        for (event, range) in Events::new(source) {
            match event {
                Event::Start(Tag::CodeBlock(_) | Tag::Link { .. } | Tag::Image { .. }) => {
                    depth += 1
                }
                Event::End(TagEnd::CodeBlock | TagEnd::Link | TagEnd::Image) => depth -= 1,
                Event::Text(_) if depth == 0 => prose.push(range),
                Event::Html(_) if with_html => prose.push(range),
                _ => {}
            }
        }
        Self(prose)
    }

    /// Whether `place` starts in it.
    fn has(&self, source: &str, place: &Range<usize>) -> bool {
        // The parser leaves an escape's backslash out of the text.
        let at = place.start + usize::from(source.as_bytes()[place.start] == b'\\');
        let next = self.0.get(self.0.partition_point(|text| text.end <= at));
        next.is_some_and(|text| text.start <= at)
    }
}
