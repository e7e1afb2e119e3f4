//! Codex's citation of a file: `:codex-file-citation{path="src/a.rs" line_range_start=3}`.

use super::{FilePosition, FileReference, ReferenceOrigin};
use crate::directive::Directive;

/// A citation of more bytes than this is plain text, which keeps the scanner linear.
const MAX_LENGTH: usize = 2048;

/// The citation that `text` begins with, and its length.
pub(crate) fn citation(text: &str) -> Option<(FileReference, usize)> {
    text.strip_prefix(":codex-file-citation")?;
    let directive = Directive::parse(&text[..text.floor_char_boundary(MAX_LENGTH)])?;
    let line = directive.number(&["line_range_start", "line"]);
    let reference = FileReference {
        path: directive.get(&["path"])?.to_owned(),
        position: FilePosition::new(line, None, directive.number(&["line_range_end"])),
        origin: ReferenceOrigin::Link,
        anchor: None,
    };
    directive.is_closed.then_some((reference, directive.length))
}
