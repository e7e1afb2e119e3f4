//! Turns the events of one top-level block into HTML.

use std::mem;
use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::block::{Block, Child, Excerpt};
use super::document::CARD;
use super::source::line_start;
use super::{code, direction, formula, link};
use crate::html::{push_attribute, push_text};

/// A paragraph is cut into runs of at least this many bytes, so that only its end need be redone.
const RUN_LENGTH: usize = 256;

/// `events` are those of one whole top-level block.
pub(super) fn write(
    events: &[(Event, Range<usize>)],
    excerpt: &Excerpt,
    cache: &mut code::Cache,
) -> Block {
    let mut writer = Writer {
        excerpt,
        cache,
        block: Block::default(),
        open: Vec::new(),
        text: String::new(),
        run_start: 0,
        columns: Vec::new(),
        column: 0,
        is_right_to_left: false,
    };
    let mut previous = None;
    let directions = direction::right_to_left(events.iter().map(|(event, _)| event));
    for ((event, range), is_right_to_left) in events.iter().zip(directions) {
        writer.is_right_to_left = is_right_to_left;
        writer.event(event, range, previous);
        previous = Some(event);
    }
    writer.block
}

struct Writer<'a> {
    excerpt: &'a Excerpt<'a>,
    cache: &'a mut code::Cache,
    block: Block,
    /// The elements that have started and not ended, each with its closing HTML.
    open: Vec<(&'a Tag<'a>, &'static str)>,
    /// Text that is not written yet: the parser splits it anywhere, even inside a web address.
    text: String,
    /// Where in the excerpt the paragraph's current run starts.
    run_start: usize,
    columns: Vec<Alignment>,
    column: usize,
    /// Of the element that the current event starts.
    is_right_to_left: bool,
}

impl<'a> Writer<'a> {
    fn event(&mut self, event: &'a Event<'a>, range: &Range<usize>, previous: Option<&Event>) {
        match event {
            Event::Text(text) if matches!(self.open[..], [(Tag::Paragraph, _)]) => {
                return self.paragraph_text(text, range);
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                return self.text.push_str(text);
            }
            Event::End(TagEnd::CodeBlock) => self.code_lines(range),
            Event::End(TagEnd::HtmlBlock) => self.text.truncate(self.text.trim_end().len()),
            Event::End(TagEnd::Image) => {
                if let Some(Event::Start(Tag::Image { dest_url, .. })) = previous {
                    self.text.push_str(dest_url);
                }
            }
            _ => {}
        }
        self.flush();
        match event {
            Event::Start(tag) => {
                self.start_child_at(tag, range);
                let close = self.start(tag, range, previous);
                self.open.push((tag, close));
            }
            Event::End(_) => self.end(),
            Event::Code(code) => {
                self.push("<code>");
                push_text(self.html(), code);
                self.push("</code>");
            }
            Event::InlineMath(source) => formula::push(self.html(), source),
            Event::SoftBreak | Event::HardBreak => self.push("<br>"),
            Event::Rule => {
                if !self.open.is_empty() {
                    self.start_child_at(&Tag::Paragraph, range);
                }
                self.push("<hr>");
            }
            Event::TaskListMarker(done) => {
                let state = if *done { r#""Done" checked"# } else { r#""To do""# };
                self.html().extend([r#"<input type="checkbox" disabled aria-label="#, state, ">"]);
            }
            _ => {} // Text is handled above, and our dialect has no footnotes.
        }
    }

    /// Opens an element and returns what closes it.
    fn start(&mut self, tag: &Tag, range: &Range<usize>, previous: Option<&Event>) -> &'static str {
        let is_top = self.open.is_empty();
        if is_top {
            self.block.head = self.head(tag, range);
        }
        let tail = if is_top { " data-tail>" } else { ">" };
        let (open, close) = match tag {
            Tag::Paragraph if is_top => {
                let close = self.open_with(&["<p data-tail>"], "</p>");
                self.start_run(range.start);
                return close;
            }
            _ if *tag == CARD => {
                self.start_run_at_card(range.start);
                (r#"<span class="directive" role="note">"#, "</span>")
            }
            // An item then looks the same whether or not a later one makes the list loose.
            Tag::Paragraph if matches!(previous, Some(Event::Start(Tag::Item))) => ("", ""),
            Tag::Paragraph => ("<p>", "</p>"),
            Tag::HtmlBlock => (r#"<p class="raw">"#, "</p>"),
            Tag::Heading { level, .. } => heading(*level),
            Tag::BlockQuote(_) => return self.open_with(&["<blockquote", tail], "</blockquote>"),
            Tag::List(None) => return self.open_with(&["<ul", tail], "</ul>"),
            Tag::List(Some(first)) => {
                return self.open_with(&[&format!(r#"<ol start="{first}""#), tail], "</ol>");
            }
            Tag::Item => ("<li>", "</li>"),
            Tag::CodeBlock(kind) => {
                self.push("<pre");
                push_attribute(self.html(), "data-language", language(kind));
                return self.open_with(&["><code", tail], "</code></pre>");
            }
            Tag::Table(columns) => {
                self.columns.clone_from(columns);
                (r#"<div class="table"><table>"#, "</tbody></table></div>")
            }
            Tag::TableHead if self.open.len() == 1 => {
                ("<thead><tr>", "</tr></thead><tbody data-tail>")
            }
            Tag::TableHead => ("<thead><tr>", "</tr></thead><tbody>"),
            Tag::TableRow => ("<tr>", "</tr>"),
            Tag::TableCell => return self.start_cell(previous),
            Tag::Emphasis => ("<em>", "</em>"),
            Tag::Strong => ("<strong>", "</strong>"),
            Tag::Strikethrough => ("<del>", "</del>"),
            Tag::Link { .. } | Tag::Image { .. } if self.is_in_link() => ("", ""),
            Tag::Link { link_type: LinkType::Email, dest_url, .. } => {
                return self.start_link(&format!("mailto:{dest_url}"), false);
            }
            Tag::Link { dest_url, .. } => return self.start_link(dest_url, false),
            Tag::Image { dest_url, .. } => return self.start_link(dest_url, true),
            _ => ("", ""),
        };
        self.open_with(&[open], close)
    }

    fn end(&mut self) {
        let Some((tag, close)) = self.open.pop() else { return };
        match tag {
            _ if !self.open.is_empty() => self.push(close),
            Tag::Heading { .. } | Tag::HtmlBlock => self.push(close),
            Tag::Paragraph => {
                self.push("</span>");
                self.block.close = close;
            }
            _ => self.block.close = close,
        }
    }

    /// See [`Block::head`].
    fn head(&self, tag: &Tag, range: &Range<usize>) -> Option<usize> {
        let lines = match tag {
            Tag::Paragraph | Tag::List(_) | Tag::BlockQuote(_) => 0,
            Tag::CodeBlock(CodeBlockKind::Fenced(_)) => 1,
            Tag::Table(_) => 2,
            _ => return None,
        };
        Some(self.source_lines(range).take(lines).map(|line| line.len()).sum())
    }

    /// Where in the excerpt each line is, from the one on which `range` starts.
    fn source_lines(&self, range: &Range<usize>) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let text = self.excerpt.text;
        let mut end = line_start(text, range.start);
        text[end..].split_inclusive('\n').map(move |line| {
            end += line.len();
            end - line.len()..end
        })
    }

    /// Starts a child when `tag` is one: an item, a row or a quoted block of the top-level block.
    fn start_child_at(&mut self, tag: &Tag, range: &Range<usize>) {
        if let [(Tag::List(_) | Tag::BlockQuote(_) | Tag::Table(_), _)] = self.open[..]
            && *tag != Tag::TableHead
        {
            self.start_child(line_start(self.excerpt.text, range.start), String::new());
        }
    }

    fn start_child(&mut self, offset: usize, html: String) {
        self.block.children.push(Child { start: self.excerpt.locate(offset), html });
    }

    fn start_run(&mut self, offset: usize) {
        self.run_start = offset;
        self.start_child(offset, r#"<span class="run">"#.to_owned());
    }

    /// A review may be one long paragraph of cards, with no text between them to start a run.
    fn start_run_at_card(&mut self, offset: usize) {
        if let [(Tag::Paragraph, _)] = self.open[..]
            && let Some(run) = self.excerpt.text.get(self.run_start..offset)
            && run.ends_with('\n')
            && is_long_enough(run)
        {
            self.push("</span>");
            self.start_run(offset);
        }
    }

    /// Text directly inside the top-level paragraph, where a new run may start.
    fn paragraph_text(&mut self, text: &str, range: &Range<usize>) {
        let source = self.excerpt.text;
        let mut done = 0;
        if source.get(range.clone()) == Some(text) {
            // From a letter on, the rest reads as a paragraph and never as a list or a heading.
            for (at, _) in text.char_indices().filter(|(_, c)| c.is_alphabetic()) {
                if is_long_enough(&source[self.run_start..range.start + at]) {
                    self.text.push_str(&text[done..at]);
                    self.flush();
                    self.push("</span>");
                    self.start_run(range.start + at);
                    done = at;
                }
            }
        }
        self.text.push_str(&text[done..]);
    }

    fn code_lines(&mut self, range: &Range<usize>) {
        let Some(&(Tag::CodeBlock(kind), _)) = self.open.last() else { return };
        let is_top = self.open.len() == 1;
        let skipped = if range.start < self.excerpt.head.len() { self.excerpt.skipped } else { 0 };
        let start = self.excerpt.locate(range.start);
        let lines = self.cache.lines(start, language(kind), skipped, &mem::take(&mut self.text));
        if !is_top {
            return self.html().extend(lines);
        }
        let sources = self.source_lines(range).skip(usize::from(kind.is_fenced()));
        for (html, source) in lines.into_iter().zip(sources) {
            self.start_child(source.start, html);
        }
    }

    fn start_cell(&mut self, previous: Option<&Event>) -> &'static str {
        let is_first = matches!(previous, Some(Event::Start(_)));
        self.column = if is_first { 0 } else { self.column + 1 };
        let class = match self.columns.get(self.column) {
            Some(Alignment::Center) => r#" class="align-center">"#,
            Some(Alignment::Right) => r#" class="align-right">"#,
            _ => ">",
        };
        match self.open.last() {
            Some((Tag::TableHead, _)) => self.open_with(&["<th", class], "</th>"),
            _ => self.open_with(&["<td", class], "</td>"),
        }
    }

    fn start_link(&mut self, target: &str, is_image: bool) -> &'static str {
        link::open(self.html(), target, is_image).unwrap_or_default()
    }

    fn is_in_link(&self) -> bool {
        self.open.iter().any(|(tag, _)| matches!(tag, Tag::Link { .. } | Tag::Image { .. }))
    }

    fn flush(&mut self) {
        let write = if self.is_in_link() { push_text } else { link::push_prose };
        // Only raw HTML has line ends left in its text.
        for (index, line) in mem::take(&mut self.text).split('\n').enumerate() {
            if index > 0 {
                self.push("<br>");
            }
            write(self.html(), line);
        }
    }

    fn open_with(&mut self, parts: &[&str], close: &'static str) -> &'static str {
        let mut open = parts.concat();
        if self.is_right_to_left
            && let Some(name_end) = open.find([' ', '>'])
        {
            open.insert_str(name_end, r#" dir="rtl""#);
        }
        self.push(&open);
        close
    }

    fn push(&mut self, html: &str) {
        self.html().push_str(html);
    }

    fn html(&mut self) -> &mut String {
        self.block.children.last_mut().map_or(&mut self.block.open, |child| &mut child.html)
    }
}

/// A run ends with a sentence if it can, else with a word, so that a file reference stays in one.
fn is_long_enough(run: &str) -> bool {
    let lengths = match run.as_bytes() {
        [.., b'\n'] | [.., b'.', b' '] => 1,
        [.., b' '] => 2,
        _ if run.ends_with(['。', '！', '？']) => 1,
        _ => 8,
    };
    run.len() >= lengths * RUN_LENGTH
}

/// The first word of a fence's info string, as in `rust,ignore` or `js title="a"`.
fn language<'a>(kind: &'a CodeBlockKind) -> &'a str {
    match kind {
        CodeBlockKind::Fenced(info) => info.split([' ', '\t', ',', '{']).next().unwrap_or_default(),
        CodeBlockKind::Indented => "",
    }
}

fn heading(level: HeadingLevel) -> (&'static str, &'static str) {
    match level {
        HeadingLevel::H1 => ("<h1>", "</h1>"),
        HeadingLevel::H2 => ("<h2>", "</h2>"),
        HeadingLevel::H3 => ("<h3>", "</h3>"),
        HeadingLevel::H4 => ("<h4>", "</h4>"),
        HeadingLevel::H5 => ("<h5>", "</h5>"),
        HeadingLevel::H6 => ("<h6>", "</h6>"),
    }
}
