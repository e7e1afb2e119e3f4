//! Rows that take their file from a heading above them, as `rg --heading` and ESLint print them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{FilePosition, FileReference, Span};
use crate::pattern::pattern;

/// ESLint's `  12:5  error`, then ripgrep's `12:5:match`, `12:match` and `12-context`.
static ROW: LazyLock<Regex> = LazyLock::new(|| {
    let number = "[1-9][0-9]{0,8}";
    pattern(&format!(
        r"^(?: +({number}):({number}) +(?:error|warning|info|[✖⚠])|({number})(?::({number}):|[:-]))"
    ))
});
/// A log's lines begin much as ripgrep's do.
static TIMESTAMP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}:[0-9]{2}:[0-9]{2}[ .,])"));

/// The file that `line` names, if it does nothing else. `spans` are its references.
pub(super) fn heading<T>(line: &str, spans: &[Span<T>]) -> Option<FileReference> {
    let [Span { range, reference: Some(reference), found: Some(_) }] = spans else { return None };
    let is_alone = range.start == 0 && range.end == line.trim_end().len();
    (is_alone && reference.position.line.is_none()).then(|| reference.clone())
}

/// The position that `line` begins with, and its bytes.
pub(super) fn row(line: &str) -> Option<(Range<usize>, FilePosition)> {
    let found = ROW.captures(line).filter(|_| !TIMESTAMP.is_match(line))?;
    let mut numbers = found.iter().skip(1).flatten();
    let (row, column) = (numbers.next()?, numbers.next());
    let column_number = column.and_then(|column| column.as_str().parse().ok());
    let position = FilePosition::new(row.as_str().parse().ok(), column_number, None);
    Some((row.start()..column.unwrap_or(row).end(), position))
}
