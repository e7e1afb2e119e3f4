//! What a series of spans did to each file, to tell which of them made a change.

use std::collections::HashMap;
use std::path::Path;

use lectern_text::diff::{Blame, blame};

use super::difference::Difference;
use super::tree::{Entry, label};
use super::{Authorship, Result, SnapshotError, Snapshots, Span, real, renames};

/// The changes of some spans, each with a `T` that says who made it.
#[derive(Debug, Clone)]
pub struct History<T> {
    /// By each file's last name, oldest first.
    files: HashMap<String, Vec<Edit<T>>>,
}

#[derive(Debug, Clone)]
struct Edit<T> {
    change: Difference,
    by: T,
    /// A moved file's coming, as if it were new. It counts only against a version without the file.
    is_arrival: bool,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { files: HashMap::new() }
    }
}

impl<T> History<T> {
    fn of(&self, path: &str) -> &[Edit<T>] {
        self.files.get(path).map_or(&[], Vec::as_slice)
    }

    /// Whether any span has changed a file at this path.
    pub fn has(&self, path: &str) -> bool {
        !self.of(path).is_empty()
    }

    /// The last span that made a file at this path, or moved one there.
    pub fn creator(&self, path: &str) -> Option<&T> {
        self.of(path).iter().rfind(|edit| edit.change.old.is_none()).map(|edit| &edit.by)
    }

    /// The last span that changed this file's mode.
    pub fn mode_changer(&self, path: &str) -> Option<&T> {
        let modes = |edit: &Edit<T>| Some((edit.change.old?.mode, edit.change.new?.mode));
        let edit = self.of(path).iter().rfind(|edit| modes(edit).is_some_and(|(a, b)| a != b));
        edit.map(|edit| &edit.by)
    }

    /// Whether any of the spans changed this file.
    pub fn touches(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }
}

impl Snapshots {
    /// `spans` are oldest first, each with a name. Those that have been pruned are left out.
    pub fn history<Name, T: Clone>(
        &self,
        spans: &[(Span, Name)],
        author: impl Fn(&Name, Authorship) -> T,
    ) -> Result<History<T>> {
        let mut history = History::default();
        self.extend_history(&mut history, spans, author)?;
        Ok(history)
    }

    /// Adds later spans to a history, each wholly or not at all.
    pub fn extend_history<Name, T: Clone>(
        &self,
        history: &mut History<T>,
        spans: &[(Span, Name)],
        author: impl Fn(&Name, Authorship) -> T,
    ) -> Result<()> {
        let files = &mut history.files;
        for (span, name) in spans {
            let all = match self.objects.differences(span) {
                Err(SnapshotError::Gone) => continue,
                found => found?.1,
            };
            let sources = renames::find(&self.objects, &all)?;
            let mut edits = Vec::new();
            for (at, change) in all.iter().enumerate().filter(|(_, change)| change.is_listed()) {
                let path = label(&change.path);
                let by = author(name, span.authorship(&path));
                let source = sources.get(&at).map(|&source| &all[source]);
                let is_arrival = source.is_some();
                let mut own = vec![Edit { change: change.clone(), by: by.clone(), is_arrival }];
                // A moved file keeps its past.
                if let Some(source) = source {
                    own.extend(files.get(&label(&source.path)).into_iter().flatten().cloned());
                    let change = Difference { old: source.old, ..change.clone() };
                    own.push(Edit { change, by, is_arrival: false });
                }
                edits.push((path, own));
            }
            for (path, own) in edits {
                files.entry(path).or_default().extend(own);
            }
        }
        Ok(())
    }

    /// Which spans made the changes between any two versions of a file.
    pub fn blame<T: Clone>(
        &self,
        history: &History<T>,
        path: &str,
        old: &[u8],
        new: &[u8],
    ) -> Result<Blame<T>> {
        let edits = history.of(path).iter().rev().filter(|edit| !edit.is_arrival || old.is_empty());
        let edits = edits.filter_map(|Edit { change, by, .. }| {
            let sides = self.bytes(change).transpose()?;
            Some(sides.map(|(before, after)| (before, after, by.clone())))
        });
        blame(old, new, edits)
    }

    /// The span that left a file in `root` as it is now: for a change that has no lines.
    pub fn last_change<T: Clone>(
        &self,
        history: &History<T>,
        root: &Path,
        path: &str,
    ) -> Result<Option<T>> {
        let Some(last) = history.of(path).last() else { return Ok(None) };
        let _writing = self.writing.read();
        let now = self.read_within(&real(root)?, &last.change.path)?;
        let is_same = |then: Option<Entry>| match then.zip(now) {
            Some((then, now)) if then.blob().or(then.copy()).is_none() => {
                then.stamp.map(|it| it.identity()) == now.stamp.map(|it| it.identity())
            }
            _ => then.map(Entry::bare) == now.map(Entry::bare),
        };
        let edit = history.of(path).iter().rfind(|edit| is_same(edit.change.new));
        Ok(edit.map(|edit| edit.by.clone()))
    }
}
