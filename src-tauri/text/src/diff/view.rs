//! Two whole texts as rows for a virtualised list.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::paint::{Change, Tokens, paint};
use super::{DiffHunk, DiffLine, DiffLineKind, DiffSpan, Edit, lines};
use crate::highlight::Highlighter;

/// Unchanged lines shown on each side of a hunk.
const CONTEXT: usize = 3;
/// How far above a row highlighting starts, to notice a comment or string that is already open.
const LOOK_BEHIND: usize = 40;

/// How a [`Diff`] is laid out, and what it counts as a change.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DiffOptions {
    pub side_by_side: bool,
    /// Also hides a change between LF and CRLF.
    pub ignore_whitespace: bool,
}

/// `hunk` is an index into [`Diff::hunks`], for a row that is part of one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum DiffRow {
    /// Hidden unchanged lines. Pass `start..end`, or a part of it, to [`Diff::expand`].
    Gap {
        start: usize,
        end: usize,
    },
    Unified {
        line: DiffLine,
        hunk: Option<usize>,
    },
    Split {
        left: Option<DiffLine>,
        right: Option<DiffLine>,
        hunk: Option<usize>,
    },
}

/// A comparison of two texts. Only the rows that are asked for are highlighted.
pub struct Diff {
    path: PathBuf,
    old: Text,
    new: Text,
    side_by_side: bool,
    hunks: Vec<DiffHunk>,
    /// For each line of the new text, whether it shows even if unchanged.
    shown: Vec<bool>,
    slots: Vec<Slot>,
    hunk_rows: Vec<usize>,
}

/// A row before it is painted. Lines count from 0.
enum Slot {
    Gap(Range<usize>),
    Same { old: usize, new: usize },
    Changed { hunk: usize, old: Option<usize>, new: Option<usize> },
}

impl Diff {
    /// `path` chooses the language. Bytes that are not UTF-8 are compared exactly and shown as `�`.
    pub fn new(path: &Path, old: Vec<u8>, new: Vec<u8>, options: DiffOptions) -> Self {
        let hunks = lines::between(&old, &new, options.ignore_whitespace);
        Self::of(path, Edit { old, new, hunks }, options.side_by_side)
    }

    /// Shows the hunks that were found already.
    pub fn of(path: &Path, Edit { old, new, hunks }: Edit, side_by_side: bool) -> Self {
        let shown = vec![false; lines::split(&new).len()];
        let mut diff = Self {
            path: path.into(),
            old: Text::new(old),
            new: Text::new(new),
            side_by_side,
            hunks,
            shown,
            slots: Vec::new(),
            hunk_rows: Vec::new(),
        };
        for hunk in diff.hunks.clone() {
            diff.show(hunk.new_start.saturating_sub(CONTEXT)..hunk.new_end + CONTEXT);
        }
        diff.lay_out();
        diff
    }

    /// The runs of changed lines, in order.
    pub fn hunks(&self) -> &[DiffHunk] {
        &self.hunks
    }

    /// The first row of each hunk, for moving to the next and previous change.
    pub fn hunk_rows(&self) -> &[usize] {
        &self.hunk_rows
    }

    /// How many rows there are, each gap counting as one.
    pub fn row_count(&self) -> usize {
        self.slots.len()
    }

    /// Reveals lines of a [`DiffRow::Gap`], which renumbers the rows after it.
    pub fn expand(&mut self, lines: Range<usize>) {
        self.show(lines);
        self.lay_out();
    }

    /// Paints those of `rows` that exist.
    pub fn rows(&self, rows: Range<usize>) -> Vec<DiffRow> {
        let mut left = Painter { path: &self.path, text: &self.old, state: None };
        let mut right = Painter { path: &self.path, text: &self.new, state: None };
        let slots = self.slots.iter().take(rows.end).skip(rows.start);
        slots.map(|slot| self.row(slot, &mut left, &mut right)).collect()
    }

    fn row(&self, slot: &Slot, left: &mut Painter, right: &mut Painter) -> DiffRow {
        let (old, new, hunk) = match *slot {
            Slot::Gap(Range { start, end }) => return DiffRow::Gap { start, end },
            Slot::Same { old, new } => (Some(old), Some(new), None),
            Slot::Changed { hunk, old, new } => (old, new, Some(hunk)),
        };
        let number = |line: Option<usize>| line.map(|line| line as u32 + 1);
        let context = |spans| DiffLine {
            kind: DiffLineKind::Context,
            old: number(old),
            new: number(new),
            spans,
        };
        let changed = hunk.map(|hunk| self.hunks[hunk]);
        let shows_old = self.side_by_side || new.is_none();
        let left = old.filter(|_| shows_old).map(|line| match changed {
            None => context(left.paint(line, Change::None)),
            Some(h) => {
                let partner = (h.new_start..h.new_end).nth(line - h.old_start);
                let spans = left.paint_changed(line, partner.map(|at| self.new.line(at)));
                DiffLine { kind: DiffLineKind::Removed, old: number(old), new: None, spans }
            }
        });
        let right = new.map(|line| match changed {
            None => context(right.paint(line, Change::None)),
            Some(h) => {
                let partner = (h.old_start..h.old_end).nth(line - h.new_start);
                let spans = right.paint_changed(line, partner.map(|at| self.old.line(at)));
                DiffLine { kind: DiffLineKind::Added, old: None, new: number(new), spans }
            }
        });
        match (left, right) {
            (Some(line), None) | (None, Some(line)) if !self.side_by_side => {
                DiffRow::Unified { line, hunk }
            }
            (left, right) => DiffRow::Split { left, right, hunk },
        }
    }

    fn show(&mut self, lines: Range<usize>) {
        self.shown.iter_mut().take(lines.end).skip(lines.start).for_each(|shown| *shown = true);
    }

    fn lay_out(&mut self) {
        let mut slots = Vec::new();
        self.hunk_rows.clear();
        let mut done = (0, 0);
        for (hunk, h) in self.hunks.iter().enumerate() {
            self.lay_out_unchanged(&mut slots, done.0, done.1..h.new_start);
            self.hunk_rows.push(slots.len());
            let (mut old, mut new) = (h.old_start..h.old_end, h.new_start..h.new_end);
            while !old.is_empty() || !new.is_empty() {
                let old = old.next();
                let new = if self.side_by_side || old.is_none() { new.next() } else { None };
                slots.push(Slot::Changed { hunk, old, new });
            }
            done = (h.old_end, h.new_end);
        }
        self.lay_out_unchanged(&mut slots, done.0, done.1..self.shown.len());
        self.slots = slots;
    }

    fn lay_out_unchanged(&self, slots: &mut Vec<Slot>, old_start: usize, lines: Range<usize>) {
        let mut start = lines.start;
        for run in self.shown[lines.clone()].chunk_by(|a, b| a == b) {
            let end = start + run.len();
            // A gap in place of one line would save nothing.
            if run[0] || run.len() == 1 {
                let same = |new| Slot::Same { old: old_start + new - lines.start, new };
                slots.extend((start..end).map(same));
            } else {
                slots.push(Slot::Gap(start..end));
            }
            start = end;
        }
    }
}

struct Text {
    bytes: Vec<u8>,
    /// Where each line starts, and then where the last one ends.
    bounds: Vec<usize>,
}

impl Text {
    fn new(bytes: Vec<u8>) -> Self {
        let mut bounds = vec![0];
        for line in lines::split(&bytes) {
            bounds.push(bounds[bounds.len() - 1] + line.len());
        }
        Self { bytes, bounds }
    }

    fn line(&self, line: usize) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes[self.bounds[line]..self.bounds[line + 1]])
    }
}

/// Paints the lines of one side, in rising order.
struct Painter<'a> {
    path: &'a Path,
    text: &'a Text,
    /// A highlighter and the line that it expects next.
    state: Option<(Highlighter, usize)>,
}

impl Painter<'_> {
    fn paint_changed(&mut self, line: usize, partner: Option<Cow<str>>) -> Vec<DiffSpan> {
        self.paint(line, partner.as_deref().map_or(Change::Whole, Change::Against))
    }

    fn paint(&mut self, line: usize, change: Change) -> Vec<DiffSpan> {
        paint(&self.text.line(line), &self.tokens(line), change)
    }

    fn tokens(&mut self, line: usize) -> Tokens {
        let earliest = line.saturating_sub(LOOK_BEHIND);
        let near = self.state.take().filter(|(_, next)| *next >= earliest);
        let (mut highlighter, next) =
            near.unwrap_or_else(|| (Highlighter::for_path(self.path), earliest));
        let mut last = Vec::new();
        for at in next..=line {
            last = highlighter.tokens(&self.text.line(at));
        }
        self.state = Some((highlighter, line + 1));
        last
    }
}
