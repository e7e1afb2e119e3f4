//! Markdown's source, made ready for the parser.

use super::marks::unmarked;

/// A whole text, normalised and without its private marks.
pub(super) fn prepare(source: &str) -> String {
    unmarked(&normalise("", source))
}

/// `piece`, which follows `before`, with `\n` for every line end and no byte order mark.
pub(super) fn normalise(before: &str, piece: &str) -> String {
    let piece = match before.chars().next_back() {
        None => piece.strip_prefix('\u{feff}').unwrap_or(piece),
        Some('\r') => piece.strip_prefix('\n').unwrap_or(piece),
        Some(_) => piece,
    };
    piece.replace("\r\n", "\n").replace('\r', "\n")
}

/// Where the line that holds `offset` starts.
pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text.as_bytes()[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)
}
