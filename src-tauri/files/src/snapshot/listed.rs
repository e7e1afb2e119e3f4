//! One file of a [`Comparison`]: what identifies its change, taking it back, and whether that is done.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lectern_text::diff::{DiffHunk, undone_hunks};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::difference::Difference;
use super::objects::{Snapshot, encode};
use super::tree::{Content, EMPTY, Entry, Stamp};
use super::{
    ChangedFile, ChangedFileForm, Comparison, Result, SnapshotError, Snapshots, Span, real,
};
use crate::label::locate;

/// A file whose change has been taken back, wholly or in part, by whatever means.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct UndoneFile {
    pub path: String,
    pub whole: bool,
    /// Unless it is whole.
    pub hunks: Vec<DiffHunk>,
}

/// A short name for `value`, the same in every release.
pub fn fingerprint(value: &impl Serialize) -> String {
    blake3::hash(&encode(value)).to_hex()[..16].to_owned()
}

impl Comparison {
    /// For each file, a name that is the same wherever it shows the same change.
    pub fn fingerprints(&self) -> impl Iterator<Item = String> {
        let side = |entry: Entry| {
            let unread = entry.stamp.filter(|_| entry.blob().is_none());
            (entry.bare(), unread.map(|stamp| stamp.identity()))
        };
        let rows = self.files.iter().zip(&self.changes);
        rows.map(move |(file, it)| fingerprint(&(&file.path, it.old.map(side), it.new.map(side))))
    }
}

impl Snapshots {
    /// A span of one listed file's change alone. Only if it is `whole` does that include a rename.
    pub fn span_of(
        &self,
        root: &Path,
        comparison: &Comparison,
        path: &str,
        whole: bool,
    ) -> Result<Span> {
        let _writing = self.writing.read();
        let root = real(root)?;
        let at = comparison.files.iter().position(|file| file.path == path);
        let at = at.ok_or_else(|| SnapshotError::NotCaptured(path.into()))?;
        let change = &comparison.changes[at];
        if comparison.submodules.contains(&change.path) {
            return Err(SnapshotError::Submodule(path.into()));
        }
        // A commit holds what the filter made of the file, which for git-crypt is ciphertext.
        let is_committed = comparison.span.is_none() && change.old.is_some();
        if is_committed && let Some(filter) = self.smudge_filter(&root, &change.path) {
            return Err(SnapshotError::Filtered { path: path.into(), filter });
        }
        let save = |path: &Path, entry: Option<Entry>| {
            let mut edits = BTreeMap::new();
            if let Some(entry) = entry {
                let folders = path.ancestors().skip(1).map(Path::to_owned);
                let folder = Some(Entry::new(Content::Folder(EMPTY), 0o755));
                edits.extend(folders.map(|path| (path, folder)));
                edits.insert(path.into(), Some(Entry { stamp: None, ..entry }));
            }
            let (tree, (extra, git)) = (self.objects.edit(EMPTY, &edits)?, Default::default());
            self.objects.add(&Snapshot { root: root.clone(), tree, started: 0, extra, git })
        };
        let source = source_of(&root, &comparison.files[at]).filter(|_| whole);
        let before = save(source.as_ref().unwrap_or(&change.path), change.old)?;
        Ok(Span::between(before, save(&change.path, change.new)?))
    }

    /// From the file's own folder, which may be in a submodule.
    fn smudge_filter(&self, root: &Path, path: &Path) -> Option<String> {
        let file = root.join(path);
        let folder = file.ancestors().skip(1).find(|it| it.is_dir())?;
        self.git.at(folder).smudge_filter(file.strip_prefix(folder).ok()?)
    }

    /// Those of a comparison's changes that `root` no longer has.
    pub fn undone(
        &self,
        root: &Path,
        comparison: &Comparison,
        ignore_whitespace: bool,
    ) -> Result<Vec<UndoneFile>> {
        let _writing = self.writing.read();
        let root = real(root)?;
        let rows = comparison.files.par_iter().zip(&comparison.changes);
        let found = rows.map(|(file, it)| self.undone_file(&root, file, it, ignore_whitespace));
        found.filter_map(Result::transpose).collect()
    }

    fn undone_file(
        &self,
        root: &Path,
        file: &ChangedFile,
        change: &Difference,
        ignore_whitespace: bool,
    ) -> Result<Option<UndoneFile>> {
        let stamp = root.join(&change.path).symlink_metadata().ok().map(|it| Stamp::of(&it));
        let is_untouched = stamp.is_some() && stamp == change.new.and_then(|new| new.stamp);
        // What an ignored file holds is not to be copied just for this.
        if is_untouched || file.form == ChangedFileForm::NotCaptured {
            return Ok(None);
        }
        let now = self.read_within(root, &change.path)?.map(Entry::bare);
        if now == change.new.map(Entry::bare) {
            return Ok(None);
        }
        let source = source_of(root, file);
        let mut whole = match &source {
            Some(source) => now.is_none() && root.join(source).symlink_metadata().is_ok(),
            None => now == change.old.map(Entry::bare),
        };
        let mut hunks = Vec::new();
        if let Some(now) = now.and_then(|now| now.blob())
            && !whole
            && file.form == ChangedFileForm::Text
            && let Some((old, new)) = self.bytes(change)?
        {
            let all = undone_hunks(&old, &new, &self.objects.get(&now)?, ignore_whitespace);
            hunks.extend(all.iter().filter(|(_, is_undone)| *is_undone).map(|(hunk, _)| *hunk));
            let only_lines = source.is_none() && file.modes.is_none();
            whole = only_lines && !all.is_empty() && hunks.len() == all.len();
        }
        let is_any = whole || !hunks.is_empty();
        Ok(is_any.then(|| UndoneFile { path: file.path.clone(), whole, hunks }))
    }
}

fn source_of(root: &Path, file: &ChangedFile) -> Option<PathBuf> {
    let source = locate(root, file.renamed_from.as_ref()?.as_ref());
    Some(source.strip_prefix(root).ok()?.into())
}
