//! Carries out an undo so that a crash or a full disk at any moment loses nothing.
//!
//! Both sides of every step are on disk in the store before the first one is taken.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::disk::{PathAt, is_absent, is_gone};
use super::objects::{self, Snapshot};
use super::plan::Step;
use super::tree::{EMPTY, Entry, label};
use super::writing::{self, Placed, Steps};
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

impl Snapshots {
    /// Applies a plan to the `selected` paths of its files. An error means that nothing changed.
    ///
    /// The caller makes sure that no turn is running in the root.
    pub fn apply(&self, plan: &UndoPlan, selected: &[String]) -> Result<UndoOutcome> {
        let _locks = (self.undoing.lock(), self.writing.read());
        let steps = choose(plan, selected);
        let planned = self.save_sides(plan, &steps)?;
        self.note_undo(plan, &planned, false)?;

        let refused = writing::write(self, &plan.root, &steps);
        let (done, left): (Steps, Steps) =
            steps.into_iter().partition(|(path, _)| !refused.contains_key(*path));
        let redo = if left.is_empty() { Ok(planned.clone()) } else { self.save_sides(plan, &done) };
        let redo = redo.and_then(|redo| self.note_undo(plan, &redo, true).map(|()| redo));
        let redo = redo.unwrap_or_else(|error| {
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
    fn save_sides(&self, plan: &UndoPlan, steps: &[Placed]) -> Result<Span> {
        let save = |side: fn(&Step) -> Option<Entry>| {
            let edits = steps.iter().map(|(path, step)| (path.into(), side(step))).collect();
            let (root, tree) = (plan.root.clone(), self.objects.edit(EMPTY, &edits)?);
            let (extra, git) = Default::default();
            let id = self.objects.add(&Snapshot { root, tree, started: 0, extra, git })?;
            self.objects.secure(id).map(|()| id)
        };
        let (before, after) = (save(|step| step.from)?, save(|step| step.to)?);
        Ok(Span { before, after, patched: plan.patched.clone(), shared: false })
    }

    fn note_undo(&self, plan: &UndoPlan, redo: &Span, finished: bool) -> Result<()> {
        let last = objects::encode(&LastUndo { redo: redo.clone(), finished });
        objects::write(&self.objects.note("undone", &plan.root), &last, true)
    }

    /// Removes the drafts that a crash during an undo may have left beside the real files.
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
    let (mut chosen, mut above) = (Steps::new(), HashSet::new());
    // From the last, since a folder comes before what it holds.
    for (path, step) in plan.steps.iter().rev() {
        let holds_chosen = above.contains(path.as_path());
        let is_chosen =
            if step.action.is_some() { selected.contains(&label(path)) } else { holds_chosen };
        if is_chosen {
            chosen.push((path, step));
            for folder in path.ancestors().skip(1) {
                if !above.insert(folder) {
                    break;
                }
            }
        }
    }
    chosen.reverse();
    chosen
}
