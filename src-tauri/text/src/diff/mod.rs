//! Differences between texts: to show them, and to take them back.
//!
//! [`Diff`] compares two whole texts. [`from_hunks`] and its neighbours read the patches that Codex
//! reports. [`merge`] and [`revert_hunk`] are what undo is made of, and keep every byte.
//! [`blame`] and [`follow_line`] trace lines from one version to another.

mod blame;
mod lines;
mod merge;
mod paint;
mod patch;
mod pick;
#[cfg(test)]
mod tests;
mod undone;
mod view;

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use blame::{Blame, blame, follow_line};
pub use lines::{count_between, is_binary};
pub use merge::{merge, revert_hunk};
pub use patch::{FilePatch, count, from_hunks, plain, split_files, unapply};
pub use pick::{Edit, Picked};
pub use undone::undone_hunks;
pub use view::{Diff, DiffOptions, DiffRow};

use crate::highlight::Colour;

/// One line, ready to show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct DiffLine {
    pub kind: DiffLineKind,
    /// The line's number, from 1, on each side that has it.
    pub old: Option<u32>,
    pub new: Option<u32>,
    pub spans: Vec<DiffSpan>,
}

impl DiffLine {
    /// All that it shows.
    pub fn text(&self) -> String {
        use DiffSpan::{Changed, Code, Ending};
        let texts = self.spans.iter().map(|span| match span {
            Code { text, .. } | Changed { text } | Ending { text } => text.as_str(),
        });
        texts.collect()
    }
}

/// A piece of a line, in one style.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum DiffSpan {
    Code {
        text: String,
        colour: Option<Colour>,
    },
    /// Words that the other side lacks.
    Changed {
        text: String,
    },
    /// The name of a line ending that differs from the other side's.
    Ending {
        text: String,
    },
}

/// What happened to a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum DiffLineKind {
    Context,
    Added,
    Removed,
    /// Stands between two hunks for the lines that a patch leaves out.
    Gap,
}

/// One run of changed lines. Each start is the number of lines before it on that side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DiffHunk {
    pub old_start: usize,
    pub old_end: usize,
    pub new_start: usize,
    pub new_end: usize,
}

impl DiffHunk {
    /// The same hunk in the diff from the new text to the old.
    pub fn reversed(self) -> Self {
        let Self { old_start, old_end, new_start, new_end } = self;
        Self { old_start: new_start, old_end: new_end, new_start: old_start, new_end: old_end }
    }
}

/// Whether a file's diff is noise until asked for: a lock file, generated output, or very long.
pub fn starts_collapsed(path: &Path, changed_lines: u32) -> bool {
    const LONG: u32 = 1500;
    const NAMES: [&str; 3] = ["go.sum", "npm-shrinkwrap.json", "package.resolved"];
    const ENDINGS: [&str; 8] = [
        ".lock",
        ".lockfile",
        ".lock.hcl",
        "-lock.json",
        "-lock.yaml",
        ".min.js",
        ".min.css",
        ".js.map",
    ];
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    changed_lines > LONG
        || NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}
