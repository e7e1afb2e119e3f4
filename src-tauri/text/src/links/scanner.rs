//! One pass over each line. It remembers the last few places where a path could begin, and wherever
//! one could end it tries them, furthest first. A longer reading replaces those that it covers.

use std::collections::VecDeque;

use super::position::{self, Suffix};
use super::shape::{self, is_path_char, is_quote};
use super::{
    FileReference, LinkContext, MAX_REFERENCE_LENGTH, Reach, ReferenceOrigin, Span, citation,
    heading,
};

/// How many words and brackets an unquoted relative path may hold.
const MAX_STARTS: usize = 8;
/// How many words may follow a path's last slash or dot, as in `docs/Meeting Notes`.
const MAX_PLAIN_WORDS: usize = 3;
const MAX_BYTES: usize = MAX_REFERENCE_LENGTH * 4;

/// The references in `text`, in order and never overlapping.
pub(super) fn references<T>(
    text: &str,
    context: LinkContext,
    find: &mut impl FnMut(&FileReference, Reach) -> Option<T>,
) -> Vec<Span<T>> {
    let mut all = Vec::new();
    let mut offset = 0;
    let mut file = None;
    for line in text.split(['\n', '\r']) {
        let scanner = Scanner {
            line,
            context,
            find: &mut *find,
            in_diff: shape::is_diff_header(line),
            starts: VecDeque::new(),
            opening: None,
            last_marked: None,
            plain_words: 0,
            spans: Vec::new(),
        };
        let mut spans = scanner.run();
        // Between a CR and its LF lies no line, and ripgrep parts a file's rows with `--`.
        let is_gap = line == "--" || (line.is_empty() && text[..offset].ends_with('\r'));
        if context == LinkContext::Output && !is_gap {
            match file.as_ref().and_then(|file| row_of(file, line, find)) {
                Some(row) => {
                    spans.retain(|span| span.range.start >= row.range.end);
                    spans.insert(0, row);
                }
                None => file = heading::heading(line, &spans),
            }
        }
        all.extend(spans.into_iter().map(|span| Span {
            range: span.range.start + offset..span.range.end + offset,
            ..span
        }));
        offset += line.len() + 1;
    }
    all
}

/// The position that `line` begins with, as a reference to `file`.
fn row_of<T>(
    file: &FileReference,
    line: &str,
    find: &mut impl FnMut(&FileReference, Reach) -> Option<T>,
) -> Option<Span<T>> {
    let (range, position) = heading::row(line)?;
    let reference = FileReference { position, ..file.clone() };
    let found = find(&reference, Reach::Exact).or_else(|| find(&reference, Reach::Search))?;
    Some(Span { range, reference: Some(reference), found: Some(found) })
}

struct Scanner<'a, T, F> {
    line: &'a str,
    context: LinkContext,
    find: &'a mut F,
    in_diff: bool,
    /// Where a path could begin, oldest first.
    starts: VecDeque<usize>,
    /// The last quoted or anchored start, which is kept however many words follow it.
    opening: Option<usize>,
    /// The start of the last word with a slash or an extension, and the count of words since.
    last_marked: Option<usize>,
    plain_words: usize,
    spans: Vec<Span<T>>,
}

/// A place where a path could end.
#[derive(Clone, Copy)]
struct End {
    at: usize,
    suffix: Suffix,
}

impl<T, F: FnMut(&FileReference, Reach) -> Option<T>> Scanner<'_, T, F> {
    fn run(mut self) -> Vec<Span<T>> {
        let mut at = 0;
        while let Some(c) = self.line[at..].chars().next() {
            at = if is_path_char(c) { self.word(at) } else { self.separator(at, c) };
        }
        self.spans
    }

    /// Reads the run of path characters at `start`, and returns where to go on.
    fn word(&mut self, start: usize) -> usize {
        let line = self.line;
        let end = start + word_length(&line[start..]);
        let word = &line[start..end];
        if line[end..].starts_with("://") && shape::file_uri_path(&line[start..]).is_none() {
            self.forget_starts();
            return end + shape::url_length(&line[end..]);
        }
        self.add_start(start);
        // A compiler's `-I`, the ellipsis of `git diff --stat`, or a diff's sign.
        let bare = ["-I", ".../", "..."].iter().find_map(|lead| word.strip_prefix(lead));
        let bare = bare.unwrap_or_else(|| word.trim_start_matches(['+', '-']));
        if !bare.is_empty() && bare.len() < word.len() && self.starts.back() == Some(&start) {
            self.remember(end - bare.len());
        }
        if self.context == LinkContext::Output {
            self.grep_context(start, word);
        }

        let name = word.trim_end_matches(['.', '-', '\\']);
        let is_marked = name.contains(['/', '\\']) || shape::has_extension(name);
        if is_marked {
            (self.last_marked, self.plain_words) = (Some(start), 0);
        } else {
            self.plain_words += 1;
        }
        if !name.is_empty() {
            let name_end = if word.ends_with("/..") { end } else { start + name.len() };
            self.end_at(name_end, is_marked);
        }
        if is_marked && word.len() > MAX_BYTES && shape::is_evident(name, false) {
            let end = End { at: start + name.len(), suffix: Suffix::default() };
            self.keep(start, end, None);
        }
        end
    }

    /// Reads the other character `c`, and returns where to go on.
    fn separator(&mut self, at: usize, c: char) -> usize {
        let next = at + c.len_utf8();
        match c {
            ':' => return self.citation(at).unwrap_or(next),
            '\t' => self.forget_starts(),
            ' ' if self.follows_a_position(at) => self.forget_starts(),
            ')' | ']' | '}' | '）' => {
                self.plain_words += 1;
                self.end_at(next, false);
            }
            '(' | '[' | '{' | '@' | '#' | '（' | '【' => self.add_start(at),
            // Emoji.
            '\u{2600}'..='\u{27bf}' | '\u{1f000}'.. => self.add_start(at),
            _ => {}
        }
        next
    }

    fn citation(&mut self, at: usize) -> Option<usize> {
        let (reference, length) = citation(&self.line[at..])?;
        let found = (self.find)(&reference, Reach::Exact)
            .or_else(|| (self.find)(&reference, Reach::Search));
        self.push(Span { range: at..at + length, reference: Some(reference), found });
        self.forget_starts();
        Some(at + length)
    }

    /// Tries the line's start as grep's `name-12-text`, for each dash in the word at `start`.
    fn grep_context(&mut self, start: usize, word: &str) {
        let dashes = word.match_indices('-').map(|(at, _)| start + at);
        for at in dashes.take_while(|&at| at <= MAX_BYTES) {
            let (name, rest) = self.line.split_at(at);
            if let Some(suffix) = position::grep_context(rest)
                && (name.contains('/') || shape::has_extension(name))
                && self.try_reading(0, End { at, suffix }, Reach::Exact)
            {
                return;
            }
        }
    }

    fn add_start(&mut self, at: usize) {
        let (before, rest) = self.line.split_at(at);
        // The tail of `a/[id]/b.ts` or of `a/@types/b.ts` is not a path of its own.
        let inside_a_path = is_within_a_path(before)
            || (before.ends_with([')', ']', '}', '*']) && rest.starts_with(['/', '.']))
            || (before.ends_with('<') && rest.starts_with('/') && is_closing_tag(rest))
            || rest.starts_with("//");
        if inside_a_path {
            return;
        }
        let is_anchored = shape::is_anchored(rest);
        if is_anchored && before.ends_with(' ') {
            self.starts.clear();
        }
        if (is_anchored && !before.ends_with(is_path_char)) || self.opens_a_quote(at) {
            self.opening = Some(at);
        }
        self.remember(at);
    }

    fn remember(&mut self, start: usize) {
        if self.starts.len() == MAX_STARTS {
            self.starts.pop_front();
        }
        self.starts.push_back(start);
    }

    /// Whether a reference such as `a.rs:3` ends here. No name goes on after that.
    fn follows_a_position(&self, at: usize) -> bool {
        let Some(Span { range, reference: Some(last), .. }) = self.spans.last() else {
            return false;
        };
        let after_path = self.line.get(range.start + last.path.len()..at);
        range.end == at && after_path.is_some_and(|position| position.starts_with(':'))
    }

    fn forget_starts(&mut self) {
        self.starts.clear();
        self.opening = None;
    }

    /// Tries the readings that end here. `is_marked`: the last word has a slash or an extension.
    fn end_at(&mut self, at: usize, is_marked: bool) {
        let (before, rest) = self.line.split_at(at);
        // The head of `a/[id]/b.ts` or of `a/*.ts` is not a path of its own.
        if rest.starts_with('/') || (before.ends_with('/') && rest.starts_with(is_name_mark)) {
            return;
        }
        let suffix = position::suffix(rest);
        let end = End { at, suffix };
        let is_quoted = |start: usize| self.is_quoted(start, end);
        let in_a_position = self.spans.last().is_some_and(|last| last.range.end >= at);
        let stands_alone = (is_marked || suffix.marks_a_file) && !in_a_position;
        let trails = self.last_marked.filter(|_| self.plain_words <= MAX_PLAIN_WORDS);

        let opening = self.opening.filter(|opening| self.starts.front() > Some(opening));
        let starts: Vec<usize> = (opening.into_iter().chain(self.starts.iter().copied()))
            .filter(|&start| start < at && at - start <= MAX_BYTES && self.is_free(start))
            .filter(|&start| stands_alone || Some(start) <= trails || is_quoted(start))
            .filter(|&start| is_nameable(&self.line[start..at]))
            .collect();
        let quoted = starts.iter().copied().rfind(|&start| is_quoted(start));

        // A search may wait for the index, so it comes last, unless quotes vouch for the reading.
        let mut readings = Vec::new();
        for &start in &starts {
            readings.push((start, Reach::Exact));
            readings.extend((Some(start) == quoted).then_some((start, Reach::Search)));
        }
        if stands_alone {
            readings.extend(starts.iter().map(|&start| (start, Reach::Search)));
        }
        let exists = readings.into_iter().any(|(start, reach)| self.try_reading(start, end, reach));
        if !exists && stands_alone {
            self.keep_missing(&starts, quoted, end);
        }
    }

    fn try_reading(&mut self, start: usize, end: End, reach: Reach) -> bool {
        let reference = self.reference(start, end);
        let Some(found) = (self.find)(&reference, reach) else { return false };
        self.keep(start, end, Some(found));
        true
    }

    /// Notes a reference that is plainly meant though no reading exists.
    fn keep_missing(&mut self, starts: &[usize], quoted: Option<usize>, end: End) {
        let path = |start: usize| &self.line[start..end.at];
        let nearest = starts.iter().copied().rfind(|&start| shape::is_balanced(path(start)));
        let Some(start) = quoted.filter(|&start| shape::is_anchored(path(start))).or(nearest)
        else {
            return;
        };
        let covers_a_link =
            self.spans.last().is_some_and(|last| last.range.end > start && last.found.is_some());
        if !covers_a_link && shape::is_evident(path(start), end.suffix.len > 0) {
            self.keep(start, end, None);
        }
    }

    fn keep(&mut self, start: usize, end: End, found: Option<T>) {
        let mut reference = self.reference(start, end);
        let anchor = shape::anchor(&reference.path, &self.line[end.at..]);
        let anchor = anchor.filter(|_| end.suffix.len == 0);
        reference.anchor = anchor.map(String::from);
        let length = anchor.map_or(end.suffix.len, |anchor| "#".len() + anchor.len());
        // In `"a.py", line 3` the link holds the closing quote, so it takes the opening one too.
        let takes_quote = end.suffix.len > 0 && self.line[end.at..].starts_with(is_quote);
        let before = &self.line[..start];
        let start = before.strip_suffix(is_quote).filter(|_| takes_quote).map_or(start, str::len);
        self.push(Span { range: start..end.at + length, reference: Some(reference), found });
    }

    fn push(&mut self, span: Span<T>) {
        while self.spans.pop_if(|last| last.range.end > span.range.start).is_some() {}
        self.spans.push(span);
    }

    fn reference(&self, start: usize, end: End) -> FileReference {
        let before = &self.line[..start];
        let origin = if self.in_diff {
            ReferenceOrigin::Diff
        } else if before.ends_with("](") && self.context == LinkContext::Prose {
            // A space in its target keeps markdown from seeing the link.
            ReferenceOrigin::Link
        } else {
            ReferenceOrigin::Text
        };
        let leading = if end.suffix.len == 0 { position::prefix(before) } else { None };
        let position = leading.unwrap_or(end.suffix.position);
        FileReference { path: self.line[start..end.at].to_owned(), position, origin, anchor: None }
    }

    /// Whether a reading from `start` leaves each link so far either whole or wholly replaced.
    fn is_free(&self, start: usize) -> bool {
        let reaching = self.spans.iter().rev().take_while(|span| span.range.end > start);
        reaching.last().is_none_or(|span| {
            let quote = self.line[span.range.start..].chars().next().filter(|&c| is_quote(c));
            span.found.is_none() || start <= span.range.start + quote.map_or(0, char::len_utf8)
        })
    }

    fn opens_a_quote(&self, start: usize) -> bool {
        match self.line[..start].strip_suffix(is_quote) {
            Some(before) => !before.ends_with(|c: char| c.is_ascii_alphanumeric()),
            None => start == 0 && self.context == LinkContext::Code,
        }
    }

    /// Whether quotes, inline code or a mention's `@` set the reading apart as a name.
    fn is_quoted(&self, start: usize, end: End) -> bool {
        let before = &self.line[..start];
        let mention = before.strip_suffix('@').or_else(|| before.strip_suffix("@file:"));
        if mention.is_some_and(|before| before.is_empty() || before.ends_with(' ')) {
            return self.context == LinkContext::Prose && self.starts.back() == Some(&start);
        }
        let closes = |rest: &str| match before {
            "" => rest.is_empty(),
            _ => rest.starts_with(is_quote),
        };
        self.opens_a_quote(start)
            && (closes(&self.line[end.at..]) || closes(&self.line[end.at + end.suffix.len..]))
    }
}

/// The length of the run of path characters that `text` begins with. It also ends where Chinese,
/// Japanese, Korean or Thai meets a Latin path.
fn word_length(text: &str) -> usize {
    let mut previous = None;
    let ends = |c: char| {
        let meets = |a: char, b: char| shape::is_unspaced(a) && b.is_ascii_alphanumeric();
        let parts = previous.replace(c).is_some_and(|before| {
            meets(before, c) || meets(c, before) || (shape::is_unspaced(before) && c == '/')
        });
        parts || !is_path_char(c)
    };
    text.find(ends).unwrap_or(text.len())
}

/// Whether `before` ends with a slash, or with a slash and marks such as `[[` or `(@`.
fn is_within_a_path(before: &str) -> bool {
    let mut marks = before.chars().rev().take(4).skip_while(|&c| is_name_mark(c));
    marks.next() == Some('/')
}

/// Whether `c` may begin a name, or a pattern that stands for one.
fn is_name_mark(c: char) -> bool {
    "([{<@#*".contains(c)
}

fn is_closing_tag(rest: &str) -> bool {
    rest.bytes().skip(1).take(20).find(|byte| !byte.is_ascii_alphanumeric()) == Some(b'>')
}

/// Rules out `12:30`, `/`, and the null device, which exists but means no file.
fn is_nameable(path: &str) -> bool {
    let has_name = path.contains(char::is_alphabetic)
        || (path.contains('/') && path.contains(char::is_numeric));
    has_name && path != "/dev/null"
}
