//! `@file`, `@selection` and `$skill` in a message. They count at its start or after white space,
//! and never inside code.

mod caret;
mod scan;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use caret::{CaretToken, CaretTrigger, token_at_caret};
use scan::{Reading, Written};
pub use scan::{mention, skills};

/// What a relative path leads to, from the session's root.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    File,
    /// A folder, or anything else that exists and is no file.
    Other,
    Missing,
    /// A symlink leads out of the root.
    Outside,
}

/// What `@selection` stands for.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    /// Relative to the session's root.
    pub path: &'a str,
    pub start_line: u32,
    pub end_line: u32,
}

/// A message with its mentions checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rewritten {
    /// What to send. Rejected mentions stay as typed, so this also serves "Send anyway".
    pub text: String,
    pub rejections: Vec<MentionRejection>,
}

/// A mention that names no file of the session's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MentionRejection {
    /// As typed, `@` included.
    pub text: String,
    pub reason: MentionFault,
    /// The reason, as a sentence.
    pub message: String,
}

/// Why a mention is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum MentionFault {
    #[error("No file has this path. Choose one from the suggestions.")]
    NotFound,
    #[error("This is not a file. Mention a file inside it.")]
    NotAFile,
    #[error("This path is absolute. Write it relative to the session's folder.")]
    Absolute,
    #[error("A mention cannot hold a colon. For a line, write @path#L12.")]
    Colon,
    #[error("This path leads out of the session's folder. Mention a file inside it.")]
    OutsideRoot,
    #[error("Nothing is selected. Select lines in a preview or a diff, or run `lectern select`.")]
    NoSelection,
}

/// Checks each mention, drops `file:` from its alias, and turns `@selection` into a reference.
///
/// `look_up` is only given relative paths that, as written, stay inside the root.
pub fn rewrite(
    message: &str,
    mut look_up: impl FnMut(&str) -> Entry,
    selection: Option<Selection>,
) -> Rewritten {
    let mut rewritten = Rewritten::default();
    let mut done = 0;
    for start in scan::starts(message, '@') {
        // A quoted path can hold an `@` of its own.
        let Some(written) = (start >= done).then(|| scan::read(&message[start..])).flatten() else {
            continue;
        };
        let (typed, outcome) = match written {
            Written::Selection(typed) => {
                (typed, selection.map(reference).ok_or(MentionFault::NoSelection))
            }
            Written::Path { first, longer } => resolve(first, longer, &mut look_up),
        };
        rewritten.text += &message[done..start];
        rewritten.text += outcome.as_deref().unwrap_or(typed);
        done = start + typed.len();
        rewritten.rejections.extend(outcome.err().map(|reason| MentionRejection {
            text: typed.to_owned(),
            reason,
            message: reason.to_string(),
        }));
    }
    rewritten.text += &message[done..];
    rewritten
}

/// The first reading that is a file, or else the fault of the shortest.
fn resolve<'a>(
    first: Reading<'a>,
    longer: Vec<Reading<'a>>,
    look_up: &mut impl FnMut(&str) -> Entry,
) -> (&'a str, Result<String, MentionFault>) {
    let accept = |reading: Reading<'a>| (reading.typed, Ok(reading.without_alias()));
    match check(&first.path, look_up) {
        Ok(()) => accept(first),
        Err(fault) => (longer.into_iter())
            .find(|reading| check(&reading.path, look_up).is_ok())
            .map_or((first.typed, Err(fault)), accept),
    }
}

fn check(path: &str, look_up: &mut impl FnMut(&str) -> Entry) -> Result<(), MentionFault> {
    if path.starts_with('/') || path.starts_with("~/") {
        return Err(MentionFault::Absolute);
    }
    if path.contains(':') {
        return Err(MentionFault::Colon);
    }
    let depth = path.split('/').try_fold(0_usize, |depth, part| match part {
        "" | "." => Some(depth),
        ".." => depth.checked_sub(1),
        _ => Some(depth + 1),
    });
    match depth.map_or(Entry::Outside, |_| look_up(path)) {
        Entry::File => Ok(()),
        Entry::Other => Err(MentionFault::NotAFile),
        Entry::Missing => Err(MentionFault::NotFound),
        Entry::Outside => Err(MentionFault::OutsideRoot),
    }
}

fn reference(Selection { path, start_line, end_line }: Selection) -> String {
    match (start_line.min(end_line), start_line.max(end_line)) {
        (first, last) if first == last => format!("{}#L{first}", mention(path)),
        (first, last) => format!("{}#L{first}-L{last}", mention(path)),
    }
}
