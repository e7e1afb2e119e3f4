//! Cuts one line of a diff into spans.

use std::ops::Range;

use super::DiffSpan;
use super::lines::hunks;
use crate::highlight::{Colour, MAX_LINE_LENGTH};

/// Longer lines are cut, and say so.
const LONGEST_SHOWN: usize = 10_000;

/// How a line stands to the other side.
#[derive(Clone, Copy)]
pub(super) enum Change<'a> {
    None,
    Whole,
    /// It replaces, or is replaced by, this line.
    Against(&'a str),
}

pub(super) type Tokens = Vec<(Range<usize>, Option<Colour>)>;

/// Paints a line, which still has its ending.
pub(super) fn paint(line: &str, tokens: &Tokens, change: Change) -> Vec<DiffSpan> {
    let (whole, ending) = split_ending(line);
    let text = &whole[..whole.floor_char_boundary(LONGEST_SHOWN)];
    let (marks, names_ending) = match change {
        Change::None => (Vec::new(), false),
        Change::Whole => (Vec::new(), !line.ends_with('\n')),
        Change::Against(other) => {
            let (other, other_ending) = split_ending(other);
            // A missing final newline is named on the side that lacks it, and only there.
            let lacks = |ending| ending == NO_NEWLINE;
            (changed_words(text, other), ending != other_ending && !lacks(other_ending))
        }
    };

    let mut spans = Vec::new();
    let mut done = 0;
    for mark in marks {
        push_coloured(&mut spans, text, done..mark.start, tokens);
        done = mark.end;
        spans.push(DiffSpan::Changed { text: text[mark].into() });
    }
    push_coloured(&mut spans, text, done..text.len(), tokens);
    if text.len() < whole.len() {
        let text = format!("… ({} more bytes)", whole.len() - text.len());
        spans.push(DiffSpan::Code { text, colour: None });
    }
    if names_ending {
        spans.push(DiffSpan::Ending { text: ending.into() });
    }
    spans
}

const NO_NEWLINE: &str = "No newline at end of file";

fn split_ending(line: &str) -> (&str, &'static str) {
    match line.strip_suffix('\n') {
        Some(text) => text.strip_suffix('\r').map_or((text, "LF"), |text| (text, "CRLF")),
        None => (line, NO_NEWLINE),
    }
}

fn push_coloured(spans: &mut Vec<DiffSpan>, text: &str, part: Range<usize>, tokens: &Tokens) {
    let mut done = part.start;
    let ends = tokens.iter().map(|(range, colour)| (range.end.min(part.end), *colour));
    for (end, colour) in ends.chain([(part.end, None)]) {
        if done < end {
            spans.push(DiffSpan::Code { text: text[done..end].into(), colour });
            done = end;
        }
    }
}

/// The parts of `text` that `other` lacks; none when the two have too little in common to compare.
fn changed_words(text: &str, other: &str) -> Vec<Range<usize>> {
    if text.len().max(other.len()) > MAX_LINE_LENGTH {
        return Vec::new();
    }
    let own = words(text);
    let offset = |word: usize| own[..word].iter().map(|word| word.len()).sum::<usize>();
    let mut marks: Vec<Range<usize>> = Vec::new();
    let mut kept = text.trim().len();
    for hunk in hunks(&own, &words(other)).iter().filter(|hunk| hunk.old_start < hunk.old_end) {
        let mark = offset(hunk.old_start)..offset(hunk.old_end);
        kept = kept.saturating_sub(text[mark.clone()].trim().len());
        match marks.last_mut() {
            Some(last) if text[last.end..mark.start].trim().is_empty() => last.end = mark.end,
            _ => marks.push(mark),
        }
    }
    if kept * 3 < text.trim().len().min(other.trim().len()) { Vec::new() } else { marks }
}

/// Identifiers and numbers whole, and every other character by itself.
fn words(mut text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        let (word, rest) = text.split_at(end.max(first.len_utf8()));
        words.push(word);
        text = rest;
    }
    words
}
