//! Finds file references in text.
//!
//! Text alone cannot say where a name begins or ends (`see my notes.txt`, `f(a).c(3)`), so the
//! scanner offers a bounded number of readings to its caller, who knows the disk, and keeps the
//! longest that exists.

mod citation;
mod heading;
mod position;
mod reference;
mod scanner;
mod shape;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use citation::citation;
pub use position::FilePosition;
pub use reference::{FileReference, MAX_REFERENCE_LENGTH, ReferenceOrigin};
pub(crate) use reference::{is_evident_target, is_file_target};
pub(crate) use shape::continues_a_path;

/// Where a run of text stands, which decides what may be a reference in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LinkContext {
    /// Sentences.
    Prose,
    /// Inline code: as a whole it may be a plain word, such as `Makefile`.
    Code,
    /// A command's output without its escape codes, or a code block.
    Output,
    /// A markdown link's target: one reference, or none when it is a URL.
    Target,
}

/// How hard to look for a reading. Every reading is tried as written before any is searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// As a path from a known folder.
    Exact,
    /// As the name, or the end of the path, of any file.
    Search,
}

/// A stretch of the scanned text.
#[derive(Clone, Debug, PartialEq)]
pub struct Span<T> {
    /// Its bytes. For a reference they cover the path and the position.
    pub range: Range<usize>,
    /// `None` for plain text.
    pub reference: Option<FileReference>,
    /// What the caller found. `None` beside a reference: plainly meant as a file, but not there.
    pub found: Option<T>,
}

/// Cuts `text` into spans that tile it, in time linear in its length.
pub fn scan<T>(
    text: &str,
    context: LinkContext,
    mut find: impl FnMut(&FileReference, Reach) -> Option<T>,
) -> Vec<Span<T>> {
    let references = match context {
        LinkContext::Target => scan_target(text, &mut find).into_iter().collect(),
        _ => scanner::references(text, context, &mut find),
    };
    let plain = |range: Range<usize>| {
        (!range.is_empty()).then_some(Span { range, reference: None, found: None })
    };
    let mut spans = Vec::new();
    let mut end = 0;
    for span in references {
        spans.extend(plain(end..span.range.start));
        end = span.range.end;
        spans.push(span);
    }
    spans.extend(plain(end..text.len()));
    spans
}

fn scan_target<T>(
    target: &str,
    find: &mut impl FnMut(&FileReference, Reach) -> Option<T>,
) -> Option<Span<T>> {
    let mut readings = reference::target_readings(target);
    let hit = [Reach::Exact, Reach::Search].into_iter().find_map(|reach| {
        readings.iter().find_map(|reading| Some((reading.clone(), Some(find(reading, reach)?))))
    });
    let (reference, found) = hit.or_else(|| Some((readings.pop()?, None)))?;
    Some(Span { range: 0..target.len(), reference: Some(reference), found })
}
