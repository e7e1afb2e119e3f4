//! A text file in memory, served by line. Lines count from 0 here, and from 1 in what is sent.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use lectern_text::highlight::{Colour, Highlighter};
use lectern_text::links::FilePosition;
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::colours::Colours;
use super::source::Source;
use crate::error::{LinkError, LinkErrorCode};

/// The rest of a longer line is not sent.
const MAX_LINE_BYTES: usize = 5000;
const MAX_MATCHES: usize = 10_000;
const MAX_QUERY_BYTES: usize = 1000;

/// Some lines of a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewLines {
    pub lines: Vec<PreviewLine>,
    /// Of the whole file; at least 1.
    pub line_count: u32,
    /// Changes with the file, so that lines of two versions are never shown together.
    pub version: String,
    /// The colours are missing or a guess. Each further call gets closer to the right ones.
    pub is_provisional: bool,
}

/// One line, without its ending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewLine {
    pub number: u32,
    pub tokens: Vec<PreviewToken>,
    /// The line is very long, and this is only its start.
    pub is_cut: bool,
}

/// Text of one colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewToken {
    pub text: String,
    pub colour: Option<Colour>,
    /// Which of the line's matches of the query this is part of, counted from 0.
    pub match_index: Option<u32>,
}

/// Where a query occurs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewMatches {
    /// The line of each match, in order: a line with two is there twice.
    pub lines: Vec<u32>,
    /// There are more than are listed.
    pub is_cut: bool,
}

pub(super) struct Document {
    source: Source,
    text: String,
    line_starts: Vec<u32>,
    /// Made on first use, since loading a grammar takes a while.
    colours: Mutex<Option<Colours>>,
}

impl Document {
    pub fn new(source: Source, text: String) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1).filter(|&at| at < text.len());
        let line_starts = [0].into_iter().chain(breaks).map(|at| at as u32).collect();
        Self { source, text, line_starts, colours: Mutex::default() }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Moves a position past the end to the last line.
    pub fn clamp(&self, position: FilePosition) -> FilePosition {
        let within = |line: Option<u32>| line.map(|line| line.min(self.line_count()));
        let column = position.column.filter(|_| within(position.line) == position.line);
        FilePosition::new(within(position.line), column, within(position.end_line))
    }

    /// The target's first line and `margin` more on each side.
    pub fn around(&self, target: FilePosition, margin: u32) -> Range<u32> {
        let start = target.line.unwrap_or(1).saturating_sub(margin + 1);
        start..start + margin * 2 + 1
    }

    pub fn plain_lines(&self, range: Range<u32>) -> PreviewLines {
        self.render(range, Highlighter::default(), None, true)
    }

    pub fn lines(&self, range: Range<u32>, query: &str) -> Result<PreviewLines, LinkError> {
        let query = literal(query)?;
        let (highlighter, is_exact) = (self.colours.lock().unwrap_or_else(PoisonError::into_inner))
            .get_or_insert_with(|| Colours::new(&self.source.path))
            .before(range.start.min(self.line_count()), |index| self.line(index));
        Ok(self.render(range, highlighter, query.as_ref(), !is_exact))
    }

    pub fn find(&self, query: &str) -> Result<PreviewMatches, LinkError> {
        let Some(query) = literal(query)? else { return Ok(PreviewMatches::default()) };
        let line_of = |at: usize| self.line_starts.partition_point(|&start| start as usize <= at);
        let mut lines = query.find_iter(&self.text).map(|found| line_of(found.start()) as u32);
        let listed = lines.by_ref().take(MAX_MATCHES).collect();
        Ok(PreviewMatches { lines: listed, is_cut: lines.next().is_some() })
    }

    fn render(
        &self,
        range: Range<u32>,
        mut highlighter: Highlighter,
        query: Option<&Regex>,
        is_provisional: bool,
    ) -> PreviewLines {
        let render_line = |index| {
            let whole = self.line(index);
            let shown = &whole[..whole.floor_char_boundary(MAX_LINE_BYTES)];
            let tokens = tokens(shown, &mut highlighter, query);
            PreviewLine { number: index + 1, tokens, is_cut: shown.len() < whole.len() }
        };
        let line_count = self.line_count();
        let lines = (range.start..range.end.min(line_count)).map(render_line).collect();
        PreviewLines { lines, line_count, version: self.source.version.clone(), is_provisional }
    }

    fn line_count(&self) -> u32 {
        self.line_starts.len() as u32
    }

    fn line(&self, index: u32) -> &str {
        let start = |index: u32| {
            self.line_starts.get(index as usize).map_or(self.text.len(), |&at| at as usize)
        };
        self.text[start(index)..start(index + 1)].trim_end_matches(['\n', '\r'])
    }
}

/// Cuts `line` wherever its colour changes, or a match begins or ends.
fn tokens(line: &str, highlighter: &mut Highlighter, query: Option<&Regex>) -> Vec<PreviewToken> {
    let mut matches = (0..).zip(query.into_iter().flat_map(|it| it.find_iter(line))).peekable();
    let mut tokens = Vec::new();
    for (Range { mut start, end }, colour) in highlighter.tokens(line) {
        while start < end {
            matches.next_if(|(_, found)| found.end() <= start);
            let (stop, match_index) = match matches.peek() {
                Some((index, found)) if found.start() <= start => (found.end(), Some(*index)),
                Some((_, found)) => (found.start(), None),
                None => (end, None),
            };
            let text = line[start..stop.min(end)].to_owned();
            start += text.len();
            tokens.push(PreviewToken { text, colour, match_index });
        }
    }
    tokens
}

/// `None` for an empty query.
fn literal(query: &str) -> Result<Option<Regex>, LinkError> {
    let refuse = |remedy: String| LinkError::from(LinkErrorCode::BadRequest).with_remedy(remedy);
    if query.len() > MAX_QUERY_BYTES {
        return Err(refuse(format!("Search for {MAX_QUERY_BYTES} bytes at most.")));
    }
    let build = || RegexBuilder::new(&regex::escape(query)).case_insensitive(true).build();
    (!query.is_empty()).then(build).transpose().map_err(|error| refuse(error.to_string()))
}
