//! Carries out an undo so that a crash or a full disk at any moment loses nothing.
//!
//! Both sides of every step are on disk in the store before the first one is taken. Each file is
//! replaced whole, and nothing is removed until all that can be written has been.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::UndoObstacle::{self, ChangedAfterPreview, Conflict, Failed};
use super::disk::{PathAt, is_absent, is_gone};
use super::objects::{self, Snapshot};
use super::plan::Step;
use super::tree::{EMPTY, Entry, label};
use super::{Result, SnapshotError, Snapshots, Span, UndoPlan, UntouchedFile, at, real};

/// What an undo did.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UndoOutcome {
    pub undone: Vec<String>,
    /// Selected files that stayed as they were after all.
    pub untouched: Vec<UntouchedFile>,
    /// Those that are not there, and did not come back.
    pub gone: Vec<UntouchedFile>,
    /// Undo this to redo.
    pub redo: Span,
}

/// The latest undo in a root, recorded before it began.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastUndo {
    /// Undo this to redo, or undo its [`Span::reversed`] to finish the job.
    pub redo: Span,
    /// False if Lectern ended in the middle of it.
    pub finished: bool,
}

type Steps<'a> = BTreeMap<&'a Path, &'a Step>;

impl Snapshots {
    /// Applies a plan to the `selected` paths of its files. An error means that nothing changed.
    ///
    /// The caller makes sure that no turn is running in the root.
    pub fn apply(&self, plan: &UndoPlan, selected: &[String]) -> Result<UndoOutcome> {
        let _locks = (self.undoing.lock(), self.writing.read());
        let steps = choose(plan, selected);
        let planned = self.record(plan, &steps, false)?;

        let mut undo = Undo { store: self, root: &plan.root, refused: BTreeMap::new() };
        undo.run(&steps);
        let Undo { refused, .. } = undo;
        let (done, left): (Steps, Steps) =
            steps.iter().partition(|(path, _)| !refused.contains_key(**path));
        let redo = self.record(plan, &done, true).unwrap_or_else(|error| {
            tracing::warn!(%error, "the undo ended, but is still recorded as begun");
            planned
        });
        let listed = |steps: Steps<'_>| -> Vec<PathBuf> {
            steps
                .iter()
                .filter(|(_, step)| step.action.is_some())
                .map(|(path, _)| path.into())
                .collect()
        };
        let left = listed(left);
        let (gone, untouched) = left.iter().partition(|path| is_gone(&plan.root, path));
        let report =
            |paths: Vec<&PathBuf>| paths.iter().map(|it| refused[*it].report(it)).collect();
        Ok(UndoOutcome {
            undone: listed(done).iter().map(|path| label(path)).collect(),
            untouched: report(untouched),
            gone: report(gone),
            redo,
        })
    }

    /// For offering to finish or to redo it after a crash.
    pub fn last_undo(&self, root: &Path) -> Result<Option<LastUndo>> {
        let root = real(root)?;
        match objects::load(&self.objects.note("undone", &root)) {
            Err(SnapshotError::Gone) => Ok(None),
            last => last.map(Some),
        }
    }

    /// So that after a crash, an earlier undo does not pass for the one that comes next.
    pub fn forget_last_undo(&self, root: &Path) -> Result<()> {
        let note = self.objects.note("undone", &real(root)?);
        match fs::remove_file(&note) {
            Err(error) if is_absent(&error) => Ok(()),
            removed => removed.map_err(at(&note)),
        }
    }

    /// Saves the two sides of `steps` as snapshots of those paths alone.
    fn record(&self, plan: &UndoPlan, steps: &Steps, finished: bool) -> Result<Span> {
        let save = |side: fn(&Step) -> Option<Entry>| {
            let edits = steps.iter().map(|(path, step)| (path.into(), side(step))).collect();
            let (root, tree) = (plan.root.clone(), self.objects.edit(EMPTY, &edits)?);
            let (extra, git) = Default::default();
            let id = self.objects.add(&Snapshot { root, tree, started: 0, extra, git })?;
            self.objects.secure(id).map(|()| id)
        };
        let (before, after) = (save(|step| step.from)?, save(|step| step.to)?);
        let redo = Span { before, after, patched: plan.patched.clone(), shared: false };
        let last = LastUndo { redo, finished };
        objects::write(&self.objects.note("undone", &plan.root), &objects::encode(&last), true)?;
        Ok(last.redo)
    }

    /// Removes the half-written file that a crash during an undo may have left beside a real one.
    pub(super) fn remove_drafts(&self) -> Result<()> {
        let notes = self.objects.folder.join("undone");
        for note in fs::read_dir(&notes).map_err(at(&notes))? {
            let last = objects::load::<LastUndo>(&note.map_err(at(&notes))?.path()).ok();
            let Some(last) = last.filter(|last| !last.finished && self.keeps(&last.redo)) else {
                continue;
            };
            let (Snapshot { root, .. }, steps) = self.objects.differences(&last.redo)?;
            for step in steps {
                match PathAt::find(&root, &step.path).and_then(|place| place.discard_draft()) {
                    Err(error) if is_absent(&error) => {}
                    result => result.map_err(at(&root.join(step.path)))?,
                }
            }
        }
        Ok(())
    }
}

/// The selected steps, and those for the folders that come or go with them.
fn choose<'a>(plan: &'a UndoPlan, selected: &[String]) -> Steps<'a> {
    let selected: HashSet<_> = selected.iter().collect();
    let mut chosen = Steps::new();
    for (path, step) in &plan.steps {
        if step.action.is_some() && selected.contains(&label(path)) {
            let above = path.ancestors().filter_map(|path| plan.steps.get_key_value(path));
            let implied = above.filter(|(_, folder)| folder.action.is_none());
            chosen.extend(implied.map(|(path, folder)| (path.as_path(), folder)));
            chosen.insert(path, step);
        }
    }
    chosen
}

struct Refusal(UndoObstacle, Option<String>);

impl Refusal {
    fn report(&self, path: &Path) -> UntouchedFile {
        UntouchedFile { path: label(path), why: self.0, detail: self.1.clone() }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        if is_absent(&error) {
            Self(ChangedAfterPreview, None)
        } else if error.kind() == io::ErrorKind::DirectoryNotEmpty {
            Self(Conflict, None)
        } else {
            Self(Failed, Some(error.to_string()))
        }
    }
}

impl From<SnapshotError> for Refusal {
    fn from(error: SnapshotError) -> Self {
        Self(Failed, Some(error.to_string()))
    }
}

struct Undo<'a> {
    store: &'a Snapshots,
    root: &'a Path,
    refused: BTreeMap<PathBuf, Refusal>,
}

impl Undo<'_> {
    fn run(&mut self, steps: &Steps) {
        // A file that takes a folder's place has to wait for it to empty.
        let (clearing, writing): (Steps, Steps) =
            steps.iter().partition(|(_, step)| step.to.is_none() || step.removes_folder());
        for (path, step) in writing.iter().chain(clearing.iter().rev()) {
            let stranded =
                step.source.as_ref().is_some_and(|source| self.refused.contains_key(source));
            let result =
                if stranded { Err(Refusal(Conflict, None)) } else { self.take(path, step) };
            self.note(path, result);
        }
        // Last, since a folder's own mode may forbid writing in it.
        for (path, step) in writing.iter().rev() {
            if let Some(folder) = step.to.filter(Entry::is_folder)
                && folder.mode != writable(folder.mode)
                && !self.refused.contains_key(*path)
            {
                let result =
                    PathAt::find(self.root, path).and_then(|place| place.set_mode(folder.mode));
                self.note(path, result.map_err(Refusal::from));
            }
        }
    }

    fn note(&mut self, path: &Path, result: Result<(), Refusal>) {
        self.refused.extend(result.err().map(|refusal| (path.into(), refusal)));
    }

    fn take(&self, path: &Path, step: &Step) -> Result<(), Refusal> {
        let place = PathAt::find(self.root, path)?;
        let check = || match self.store.read_within(self.root, path)?.map(Entry::bare) {
            now if now == step.from => Ok(()),
            _ => Err(Refusal(ChangedAfterPreview, None)),
        };
        let rewritten =
            step.to.filter(|to| step.from.is_none_or(|from| from.content != to.content));
        if let Some((to, blob)) = rewritten.and_then(|to| Some((to, to.blob()?))) {
            let replace = || {
                place.draft(&to, &self.store.objects.get(&blob)?)?;
                // After the slow part, to leave a save in an editor the least time to slip in.
                check()?;
                if step.removes_folder() {
                    place.remove(true)?;
                }
                Ok(place.publish()?)
            };
            return replace().or_else(|refusal: Refusal| {
                place.discard_draft()?;
                Err(refusal)
            });
        }
        check()?;
        let Some(to) = step.to else { return Ok(place.remove(step.removes_folder())?) };
        if step.makes_folder() {
            if step.from.is_some() {
                place.remove(false)?;
            }
            place.make_folder()?;
        }
        Ok(place.set_mode(if to.is_folder() { writable(to.mode) } else { to.mode })?)
    }
}

fn writable(mode: u32) -> u32 {
    mode | 0o700
}
