//! One uncommitted file, and the parts of it that can be chosen.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use lectern_text::diff::{DiffHunk, Edit, Picked};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Selection;
use crate::entries::{Difference, Entry};

/// How a file on disk differs from `HEAD`, once the user's filters and line endings are applied.
pub struct Change {
    pub(super) difference: Difference,
    /// Its lines, or why it can only be taken whole.
    pub content: Result<Edit, WholeReason>,
    pub parts: Vec<Part>,
    pub conflict: Option<Conflict>,
    /// It belongs to a merge, which takes all of it or cannot be made.
    pub is_required: bool,
    /// It was not read, so git is to take it from the disk. Its new entry is a mere stand-in.
    pub(super) is_unread: bool,
}

/// Why a file has no lines to choose from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum WholeReason {
    Binary,
    Lfs,
    Symlink,
    Submodule,
    TooLarge,
    /// It cannot be opened, or a partial clone has not fetched it.
    Unreadable,
    Denied,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Conflict {
    /// Git's markers are still in the file.
    Marked,
    /// Committing it settles it as it is on disk.
    Unmarked,
}

/// Something that is chosen as one, or line by line.
pub struct Part {
    /// Stays the same for exactly as long as the part does.
    pub key: String,
    pub kind: PartKind,
    /// The flags that choose what is staged of it. Empty if nothing of the file is.
    pub staged: Vec<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PartKind {
    /// All of a file that has no lines to choose from.
    Whole,
    Rename,
    Mode,
    Lines(DiffHunk),
}

impl PartKind {
    /// How many flags choose it.
    pub fn size(self) -> usize {
        match self {
            Self::Lines(it) => it.old_end - it.old_start + it.new_end - it.new_start,
            _ => 1,
        }
    }

    /// Its own share of a file's flags, or else `whole`.
    pub fn flags(self, lines: &Picked, whole: bool) -> Vec<bool> {
        let Self::Lines(it) = self else { return vec![whole] };
        [&lines.removed[it.old_start..it.old_end], &lines.added[it.new_start..it.new_end]].concat()
    }
}

/// What a selection takes of one file.
pub(super) struct Taken<'a> {
    pub path: &'a Path,
    /// Nothing if the file goes.
    pub entry: Option<Entry>,
    /// What it holds, where that is not what `entry` names.
    pub bytes: Option<Vec<u8>>,
}

impl Change {
    pub(super) fn new(difference: Difference, content: Result<Edit, WholeReason>) -> Self {
        Self {
            parts: parts(&difference, content.as_ref().ok()),
            difference,
            content,
            conflict: None,
            is_required: false,
            is_unread: false,
        }
    }

    /// From the top of the checkout.
    pub fn path(&self) -> &Path {
        &self.difference.path
    }

    pub fn renamed_from(&self) -> Option<&PathBuf> {
        self.difference.renamed_from.as_ref()
    }

    /// Git's mode before and after, on each side that has the file.
    pub fn modes(&self) -> [Option<u32>; 2] {
        [&self.difference.old, &self.difference.new]
            .map(|side| u32::from_str_radix(&side.as_ref()?.mode, 8).ok())
    }

    /// Where `HEAD` has it.
    pub(super) fn old_path(&self) -> &Path {
        self.difference.renamed_from.as_deref().unwrap_or(self.path())
    }

    /// Notes what the index has of it. `text` is that of the staged entry.
    pub(super) fn mark_staged(&mut self, staged: &Difference, text: &[u8]) {
        let lines = self.content.as_ref().map(|edit| edit.made_in(text)).unwrap_or_default();
        let (index, disk) = (staged.new.as_ref(), self.difference.new.as_ref());
        for part in &mut self.parts {
            let is_staged = match part.kind {
                PartKind::Mode => index.map(|it| &it.mode) == disk.map(|it| &it.mode),
                PartKind::Rename => true,
                _ => index == disk,
            };
            part.staged = part.kind.flags(&lines, is_staged);
        }
    }

    /// Its text as the selection would commit it, if it has lines.
    pub fn selected_text(&self, selection: &Selection) -> Option<Vec<u8>> {
        let edit = self.content.as_ref().ok()?;
        Some(edit.apply(&self.picked(edit, selection)))
    }

    pub(super) fn picked(&self, edit: &Edit, selection: &Selection) -> Picked {
        let mut picked = edit.nothing();
        for part in &self.parts {
            if let (PartKind::Lines(it), Some(flags)) = (part.kind, selection.get(&part.key)) {
                let sides = picked.removed[it.old_start..it.old_end].iter_mut();
                let sides = sides.chain(&mut picked.added[it.new_start..it.new_end]);
                sides.zip(flags).for_each(|(side, flag)| *side = *flag);
            }
        }
        picked
    }

    pub fn is_selected(&self, selection: &Selection) -> bool {
        self.parts.iter().any(|part| part.is_selected(selection))
    }

    pub(super) fn is_all_selected(&self, selection: &Selection) -> bool {
        let all = |part: &Part| selection.get(&part.key) == Some(&vec![true; part.kind.size()]);
        self.parts.iter().all(all)
    }

    pub(super) fn taken(&self, selection: &Selection) -> Option<Taken<'_>> {
        let Difference { old, new, path, .. } = &self.difference;
        if self.is_all_selected(selection) {
            return Some(Taken { path, entry: new.clone(), bytes: None });
        }
        let has = |kind| self.parts.iter().any(|it| it.kind == kind && it.is_selected(selection));
        let (first, second) = if has(PartKind::Mode) { (new, old) } else { (old, new) };
        self.is_selected(selection).then(|| Taken {
            path: if has(PartKind::Rename) { path } else { self.old_path() },
            entry: first.clone().or(second.clone()),
            bytes: self.selected_text(selection),
        })
    }
}

impl Part {
    fn is_selected(&self, selection: &Selection) -> bool {
        selection.get(&self.key).is_some_and(|flags| flags.contains(&true))
    }
}

fn parts(difference: &Difference, edit: Option<&Edit>) -> Vec<Part> {
    let Difference { path, renamed_from, old, new, .. } = difference;
    let part = |kind: PartKind, content: &[u8]| {
        let mut key = blake3::Hasher::new();
        key.update(path.as_os_str().as_bytes());
        let new_mode = new.as_ref().map(|new| &new.mode);
        key.update(format!("\0{renamed_from:?} {old:?} {new_mode:?} ").as_bytes());
        // Not where it stands in the new text, which an edit above it changes.
        let place = match kind {
            PartKind::Lines(hunk) => format!("{} {}\0", hunk.old_start, hunk.old_end),
            other => format!("{other:?}\0"),
        };
        key.update(place.as_bytes()).update(content);
        Part { key: key.finalize().to_hex()[..24].to_owned(), kind, staged: Vec::new() }
    };
    let mut parts = Vec::new();
    if let Some(edit) = edit {
        parts.extend(renamed_from.as_ref().map(|_| part(PartKind::Rename, &[])));
        if old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| old.mode != new.mode) {
            parts.push(part(PartKind::Mode, &[]));
        }
        let lines = edit.lines().1;
        for &hunk in &edit.hunks {
            parts.push(part(PartKind::Lines(hunk), &lines[hunk.new_start..hunk.new_end].concat()));
        }
    }
    if parts.is_empty() {
        parts.push(part(PartKind::Whole, format!("{new:?}").as_bytes()));
    }
    parts
}
