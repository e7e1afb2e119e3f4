//! One reference, and the paths that it may spell.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::position::{self, FilePosition};
use super::{citation, shape};

/// A path of more characters than this is refused.
pub const MAX_REFERENCE_LENGTH: usize = 400;

/// A path as some text wrote it, with its position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileReference {
    pub path: String,
    #[serde(flatten)]
    pub position: FilePosition,
    #[serde(default)]
    pub origin: ReferenceOrigin,
    /// The heading that `README.md#usage` names, which only the file can turn into a line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub anchor: Option<String>,
}

/// What kind of text wrote a reference, which changes how its path is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ReferenceOrigin {
    /// Prose, code or output.
    #[default]
    Text,
    /// A markdown link or a citation: it may be percent-encoded, and `/` may mean the root.
    Link,
    /// A diff's header: it begins with git's prefix, and the rest starts from the root.
    Diff,
}

impl FileReference {
    /// Whether the path is short enough, and holds no NUL.
    pub fn is_valid(&self) -> bool {
        let too_long = self.path.len() > MAX_REFERENCE_LENGTH
            && self.path.chars().nth(MAX_REFERENCE_LENGTH).is_some();
        !(self.path.is_empty() || too_long || self.path.contains('\0'))
    }

    /// The paths that this may mean once its encoding, escapes or prefix are gone, likeliest first.
    pub fn spellings(&self) -> Vec<Cow<'_, str>> {
        let uri_path = shape::file_uri_path(&self.path);
        let path = uri_path.unwrap_or(&self.path);
        let mut spellings = vec![Cow::Borrowed(path)];
        if (uri_path.is_some() || self.origin == ReferenceOrigin::Link) && path.contains('%') {
            spellings.insert(0, percent_decode_str(path).decode_utf8_lossy());
        }
        if path.contains('\\') {
            spellings.extend([unescape(path).into(), path.replace('\\', "/").into()]);
        }
        let in_diff = self.origin == ReferenceOrigin::Diff;
        let prefixes = if in_diff { "abciow12" } else { "ab" };
        let unprefixed = spellings.iter().filter_map(|spelling| {
            let rest = spelling.strip_prefix(|c| prefixes.contains(c))?.strip_prefix('/')?;
            (!rest.is_empty() && !rest.starts_with('/')).then(|| Cow::Owned(rest.to_owned()))
        });
        let at = if in_diff { 0 } else { spellings.len() };
        spellings.splice(at..at, unprefixed.collect::<Vec<_>>());
        spellings
    }
}

/// Undoes a shell's `\ ` and git's `\303\251`.
fn unescape(path: &str) -> String {
    let mut bytes = Vec::new();
    let mut rest = path.as_bytes();
    loop {
        let (byte, tail) = match rest {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', tail @ ..] => {
                ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), tail)
            }
            [b'\\', b't', tail @ ..] => (b'\t', tail),
            [b'\\', byte, tail @ ..] | [byte, tail @ ..] => (*byte, tail),
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
        bytes.push(byte);
        rest = tail;
    }
}

/// Whether a link's target may be a file.
pub(crate) fn is_file_target(target: &str) -> bool {
    !target_readings(target).is_empty()
}

/// Whether a link's target can only be meant as a file.
pub(crate) fn is_evident_target(target: &str) -> bool {
    target_readings(target).last().is_some_and(|reading| shape::is_evident(&reading.path, false))
}

/// What a markdown link's target may mean, longest path first. Nothing for a URL or an anchor.
pub(super) fn target_readings(target: &str) -> Vec<FileReference> {
    let target = target.trim();
    if let Some((reference, _)) = citation(target) {
        return vec![reference];
    }
    if target.is_empty() || target.starts_with('#') || shape::is_web_target(target) {
        return Vec::new();
    }
    let reading = |path: &str, position| FileReference {
        path: path.to_owned(),
        position,
        origin: ReferenceOrigin::Link,
        anchor: None,
    };
    let marks = target.char_indices().skip(1).take(MAX_REFERENCE_LENGTH);
    let positioned = marks.filter(|(_, c)| ":#(, ".contains(*c)).find_map(|(at, _)| {
        let suffix = position::suffix(&target[at..]);
        (at + suffix.len == target.len()).then_some((&target[..at], suffix.position))
    });
    let mut readings = vec![reading(target, FilePosition::default())];
    let (mut path, position) = positioned.unwrap_or((target, FilePosition::default()));
    readings.push(reading(path, position));
    // A heading's anchor, then a query such as `?plain=1`.
    let anchor = path.rsplit_once('#').map(|(_, it)| percent_decode_str(it).decode_utf8_lossy());
    let anchor = anchor.map(String::from);
    for mark in ['#', '?'] {
        path = path.rsplit_once(mark).map_or(path, |(before, _)| before);
        readings.push(FileReference { anchor: anchor.clone(), ..reading(path, position) });
    }
    readings.dedup();
    readings
}
