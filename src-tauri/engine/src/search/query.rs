//! What the user typed. The index only narrows a search: this decides what matches.

use std::ops::Range;

use lectern_model::{Code, Result, Snippet};
use regex::bytes::{Regex, RegexBuilder};

const QUERY_CHARS: usize = 500;
/// A snippet's reach before its first match and after it, in bytes.
const LEAD: usize = 36;
const TRAIL: usize = 180;

/// Literal words, in any letter case.
pub struct Query {
    /// The longest first.
    pub words: Vec<String>,
    each: Vec<Regex>,
    any: Regex,
}

impl Query {
    /// All of `text`, spaces included.
    pub fn phrase(text: &str) -> Result<Self> {
        Self::new(text, |text| vec![text.to_owned()])
    }

    /// Every word of `text`, in any order.
    pub fn words(text: &str) -> Result<Self> {
        Self::new(text, |text| text.split_whitespace().map(str::to_owned).collect())
    }

    fn new(text: &str, split: impl Fn(&str) -> Vec<String>) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Code::BadRequest.because("Type something to search for."));
        }
        if text.chars().nth(QUERY_CHARS).is_some() {
            return Err(Code::BadRequest.because(format!("Type at most {QUERY_CHARS} characters.")));
        }
        let mut words = split(text);
        // Where one word begins another, the longer is the match.
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let patterns: Vec<_> = words.iter().map(|word| regex::escape(word)).collect();
        let compile = |pattern: &String| {
            let built = RegexBuilder::new(pattern).case_insensitive(true).build();
            built.map_err(|error| Code::Internal.because(error))
        };
        let each: Vec<_> = patterns.iter().map(compile).collect::<Result<_>>()?;
        let any = match &each[..] {
            [only] => only.clone(),
            _ => compile(&patterns.join("|"))?,
        };
        Ok(Self { words, each, any })
    }

    /// Where each word occurs.
    pub fn occurrences(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.any.find_iter(text.as_bytes()).map(|found| found.range())
    }

    /// Whether `text` has every word. It takes bytes, so that a miss need not be decoded.
    pub fn matches(&self, text: &[u8]) -> bool {
        self.each.iter().all(|word| word.is_match(text))
    }

    /// The first occurrence with some of its line, if `text` has every word.
    pub fn snippet(&self, text: &str) -> Option<Snippet> {
        if !self.matches(text.as_bytes()) {
            return None;
        }
        let first = self.occurrences(text).next()?;
        let line_start = text[..first.start].rfind('\n').map_or(0, |end| end + 1);
        let line_end = text[first.end..].find('\n').map_or(text.len(), |end| first.end + end);
        let start = text.ceil_char_boundary(first.start.saturating_sub(LEAD).max(line_start));
        let end = text.floor_char_boundary(line_end.min(first.end + TRAIL));
        let shown = text[start..end].split_whitespace().collect::<Vec<_>>().join(" ");
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let shown = [ellipsis(start > line_start), &shown, ellipsis(end < line_end)].concat();

        let (mut pieces, mut done) = (Vec::new(), 0);
        for found in self.occurrences(&shown) {
            pieces.extend([&shown[done..found.start], &shown[found.clone()]].map(str::to_owned));
            done = found.end;
        }
        pieces.push(shown[done..].to_owned());
        Some(pieces)
    }
}
