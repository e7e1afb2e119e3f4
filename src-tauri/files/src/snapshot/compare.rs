//! The list of changed files, as the window shows it.

use std::collections::HashSet;
use std::path::PathBuf;

use lectern_text::diff::{count_between, is_binary, starts_collapsed};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::difference::Difference;
use super::tree::{Content, Entry, label};
use super::{Result, SnapshotError, Snapshots, Span, UndoObstacle, renames};

/// One row of a list of changes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChangedFile {
    /// Relative to the root.
    pub path: String,
    pub renamed_from: Option<String>,
    pub kind: ChangedFileKind,
    pub form: ChangedFileForm,
    pub added: u32,
    pub removed: u32,
    /// The permission bits before and after, if they changed.
    pub modes: Option<(u32, u32)>,
    pub not_restorable: Option<UndoObstacle>,
    pub authorship: Authorship,
    pub starts_collapsed: bool,
}

/// What happened to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ChangedFileKind {
    Created,
    Modified,
    Deleted,
    Renamed,
    ModeChanged,
}

/// What sort of thing changed. Only `Text` and `Symlink` have a diff.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ChangedFileForm {
    Text,
    Binary,
    Symlink,
    /// Listed only when it is empty or not captured, changes mode, or swaps places with a file.
    Folder,
    /// Or ignored: such a file may have a copy to restore, which is never shown.
    NotCaptured,
}

/// How much is known of who made a change, from most to least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Authorship {
    /// Codex's patches explain all of it.
    Patch,
    /// A command of Codex's, or the user.
    Unexplained,
    MaybeAnotherSession,
}

impl Span {
    pub(super) fn authorship(&self, path: &str) -> Authorship {
        match (self.patched.contains(path), self.shared) {
            (true, _) => Authorship::Patch,
            (false, false) => Authorship::Unexplained,
            (false, true) => Authorship::MaybeAnotherSession,
        }
    }
}

/// Changed files, in order of path. Keep it to read their sides with [`Snapshots::sides`].
#[derive(Debug, Clone)]
pub struct Comparison {
    pub files: Vec<ChangedFile>,
    /// One for each file.
    pub(super) changes: Vec<Difference>,
    /// Absent where one side is a commit.
    pub span: Option<Span>,
    /// The files that only stand for a submodule's commit.
    pub(super) submodules: Vec<PathBuf>,
}

impl Snapshots {
    /// Lists what changed in a span.
    pub fn compare(&self, span: &Span) -> Result<Comparison> {
        let mut comparison = self.comparison(&self.objects.differences(span)?.1)?;
        for file in &mut comparison.files {
            file.authorship = span.authorship(&file.path);
        }
        Ok(Comparison { span: Some(span.clone()), ..comparison })
    }

    /// Whether [`Self::compare`] would list anything. It reads no file's contents.
    pub fn has_changes(&self, span: &Span) -> Result<bool> {
        Ok(self.objects.differences(span)?.1.iter().any(Difference::is_listed))
    }

    /// The paths at which a span's two ends differ.
    pub fn changed_paths(&self, span: &Span) -> Result<Vec<PathBuf>> {
        Ok(self.objects.differences(span)?.1.into_iter().map(|it| it.path).collect())
    }

    /// What changed in a span, at these paths alone.
    pub fn changes_among(&self, span: &Span, paths: &HashSet<PathBuf>) -> Result<Vec<ChangedFile>> {
        let (_, mut differences) = self.objects.differences(span)?;
        differences.retain(|it| paths.contains(&it.path));
        Ok(self.comparison(&differences)?.files)
    }

    /// How the ends of two spans differ, among the files that either changed. They can be of two
    /// roots.
    pub fn compare_ends(&self, old: &Span, new: &Span) -> Result<Comparison> {
        let mut paths = HashSet::new();
        for span in [old, new] {
            let changes = self.objects.differences(span)?.1.into_iter();
            paths.extend(changes.filter(Difference::is_listed).map(|it| it.path));
        }
        let (_, mut differences) =
            self.objects.differences(&Span::between(old.after, new.after))?;
        differences.retain(|it| paths.contains(&it.path));
        // Another root's files only look as if they had been moved in.
        let afresh = |it: Difference| Difference::new(it.path, it.old, it.new);
        self.comparison(&Vec::from_iter(differences.into_iter().map(afresh)))
    }

    /// A listed file's old and new bytes: none where it was absent, and a symlink's target.
    pub fn sides(&self, comparison: &Comparison, path: &str) -> Result<(Vec<u8>, Vec<u8>)> {
        let not_captured = || SnapshotError::NotCaptured(path.into());
        let mut rows = comparison.changes.iter().zip(&comparison.files);
        let (change, _) = rows.find(|(_, file)| file.path == path).ok_or_else(not_captured)?;
        self.bytes(change)?.ok_or_else(not_captured)
    }

    pub(super) fn comparison(&self, all: &[Difference]) -> Result<Comparison> {
        let renames = renames::find(&self.objects, all)?;
        let sources: HashSet<_> = renames.values().collect();
        let listed = all.par_iter().enumerate();
        let listed = listed.filter(|(at, change)| change.is_listed() && !sources.contains(at));
        let rows = listed.map(|(at, change)| {
            let source = renames.get(&at).map(|&source| &all[source]);
            let change = Difference { old: source.unwrap_or(change).old, ..change.clone() };
            Ok((self.describe(&change, source)?, change))
        });
        let (files, changes) = rows.collect::<Result<_>>()?;
        Ok(Comparison { files, changes, span: None, submodules: Vec::new() })
    }

    fn describe(&self, change: &Difference, source: Option<&Difference>) -> Result<ChangedFile> {
        let both = change.old.zip(change.new);
        let captured = both.filter(|(old, new)| old.obstacle().or(new.obstacle()).is_none());
        let kind = match (change.old, change.new) {
            _ if source.is_some() => ChangedFileKind::Renamed,
            (None, _) => ChangedFileKind::Created,
            (_, None) => ChangedFileKind::Deleted,
            _ if captured.is_some_and(|(a, b)| a.bare().content == b.bare().content) => {
                ChangedFileKind::ModeChanged
            }
            _ => ChangedFileKind::Modified,
        };
        let (form, (added, removed)) = match (self.bytes(change)?, change.new.or(change.old)) {
            (_, Some(entry)) if entry.is_folder() => (ChangedFileForm::Folder, (0, 0)),
            (None, _) => (ChangedFileForm::NotCaptured, (0, 0)),
            (Some((old, new)), _) if is_binary(&old) || is_binary(&new) => {
                (ChangedFileForm::Binary, (0, 0))
            }
            (Some((old, new)), Some(Entry { content: Content::Link(_), .. })) => {
                (ChangedFileForm::Symlink, count_between(&old, &new))
            }
            (Some((old, new)), _) => (ChangedFileForm::Text, count_between(&old, &new)),
        };
        Ok(ChangedFile {
            path: label(&change.path),
            renamed_from: source.map(|source| label(&source.path)),
            kind,
            form,
            added,
            removed,
            modes: captured.map(|(old, new)| (old.mode, new.mode)).filter(|(old, new)| old != new),
            not_restorable: change.obstacle,
            authorship: Authorship::Unexplained,
            starts_collapsed: starts_collapsed(&change.path, added + removed),
        })
    }

    /// `None` unless both sides are known.
    pub(super) fn bytes(&self, change: &Difference) -> Result<Option<(Vec<u8>, Vec<u8>)>> {
        if change.old.iter().chain(&change.new).any(|side| side.obstacle().is_some()) {
            return Ok(None);
        }
        let read = |side: Option<Entry>| match side.and_then(|side| side.blob()) {
            Some(hash) => self.objects.get(&hash),
            None => Ok(Vec::new()),
        };
        Ok(Some((read(change.old)?, read(change.new)?)))
    }
}
