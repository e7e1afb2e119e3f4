//! Codex's citation: `:codex-file-citation{path="src/a.rs" line_range_start=3}`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{FilePosition, FileReference, ReferenceOrigin};
use crate::pattern;

const NAME: &str = ":codex-file-citation";
/// A directive of more bytes than this is plain text, which keeps the scanner linear.
const MAX_LENGTH: usize = 2048;

static DIRECTIVE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^(?:\[[^\]]*\])?\{(?:"(?:[^"\\]|\\.)*"|[^"{}])*\}"#));

static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"([A-Za-z_]+)=(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s}]+))"#));

/// The citation that `text` begins with, and its length.
pub(super) fn citation(text: &str) -> Option<(FileReference, usize)> {
    let rest = text.strip_prefix(NAME)?;
    let body = DIRECTIVE.find(&rest[..rest.floor_char_boundary(MAX_LENGTH)])?.as_str();
    let attributes: Vec<_> = ATTRIBUTE.captures_iter(body).map(|pair| pair.extract().1).collect();
    let value = |key| attributes.iter().find_map(|[name, value]| (*name == key).then_some(*value));
    let number = |key| value(key)?.parse().ok();
    let line = number("line_range_start").or_else(|| number("line"));
    let reference = FileReference {
        path: value("path")?.to_owned(),
        position: FilePosition::new(line, None, number("line_range_end")),
        origin: ReferenceOrigin::Link,
    };
    Some((reference, NAME.len() + body.len()))
}

/// Each citation in `text`, with its bytes.
pub(crate) fn citations(text: &str) -> impl Iterator<Item = (Range<usize>, FileReference)> {
    let mut end = 0;
    text.match_indices(NAME).filter_map(move |(at, _)| {
        let (reference, length) = (at >= end).then(|| citation(&text[at..]))??;
        end = at + length;
        Some((at..end, reference))
    })
}
