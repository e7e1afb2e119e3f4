//! The lines of code blocks, each highlighted once however often its block is parsed.

use std::collections::BTreeMap;

use crate::highlight::Highlighter;

/// What is known of each code block, by where it starts in the document.
#[derive(Default)]
pub(super) struct Cache(BTreeMap<usize, Known>);

struct Known {
    language: String,
    /// The source and the HTML of each complete line so far.
    lines: Vec<(String, String)>,
    /// Has read exactly `lines`.
    highlighter: Highlighter,
}

impl Cache {
    /// The HTML of each line of `code`, which follows the first `skipped` lines of the block at `start`.
    pub(super) fn lines(
        &mut self,
        start: usize,
        language: &str,
        skipped: usize,
        code: &str,
    ) -> Vec<String> {
        let known = self.0.entry(start).or_insert_with(|| Known::new(language));
        let first = if known.agrees(language, skipped, code) {
            skipped
        } else {
            *known = Known::new(language);
            0
        };
        (first..).zip(code.split_inclusive('\n')).map(|(at, line)| known.line(at, line)).collect()
    }

    /// Drops the blocks that start before `offset`.
    pub(super) fn forget_before(&mut self, offset: usize) {
        self.0 = self.0.split_off(&offset);
    }
}

impl Known {
    fn new(language: &str) -> Self {
        let highlighter = Highlighter::for_language(language);
        Self { language: language.to_owned(), lines: Vec::new(), highlighter }
    }

    fn agrees(&self, language: &str, skipped: usize, code: &str) -> bool {
        let Some(lines) = self.lines.get(skipped..) else { return false };
        self.language == language
            && lines.iter().zip(code.split_inclusive('\n')).all(|((old, _), new)| old == new)
    }

    fn line(&mut self, index: usize, line: &str) -> String {
        if let Some((_, html)) = self.lines.get(index) {
            return html.clone();
        }
        let Some(complete) = line.strip_suffix('\n') else {
            return line_html(&mut self.highlighter.clone(), line);
        };
        let html = line_html(&mut self.highlighter, complete);
        self.lines.push((line.to_owned(), html.clone()));
        html
    }
}

/// The line end is inside the span, so that a block's `textContent` is its code.
fn line_html(highlighter: &mut Highlighter, line: &str) -> String {
    format!("<span class=\"line\">{}\n</span>", highlighter.line(line))
}
