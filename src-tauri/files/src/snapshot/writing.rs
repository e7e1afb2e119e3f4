//! Takes an undo's steps on disk. Each file is replaced whole, and nothing is removed until all that
//! can be written has been.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::UndoObstacle::{self, ChangedAfterPreview, Conflict, Failed};
use super::disk::{PathAt, is_absent};
use super::plan::Step;
use super::prune::BLOCK;
use super::tree::{Entry, Hash, label};
use super::{Result, SnapshotError, Snapshots, UntouchedFile, flush};

/// Drafts that are flushed together take this much room at most, or else are one file.
const BATCH_BYTES: u64 = 64 << 20;

/// In the order of their paths.
pub(super) type Steps<'a> = Vec<Placed<'a>>;
pub(super) type Placed<'a> = (&'a Path, &'a Step);

/// Gives the steps that were not taken.
pub(super) fn write(
    store: &Snapshots,
    root: &Path,
    steps: &[Placed],
) -> BTreeMap<PathBuf, Refusal> {
    let mut undo = Undo { store, root, refused: BTreeMap::new() };
    undo.run(steps);
    undo.refused
}

pub(super) enum Refusal {
    Obstacle(UndoObstacle),
    NoRoom(String),
    Failed(String),
}

impl Refusal {
    pub fn report(&self, path: &Path) -> UntouchedFile {
        let (why, detail) = match self {
            Self::Obstacle(why) => (*why, None),
            Self::NoRoom(detail) | Self::Failed(detail) => (Failed, Some(detail.clone())),
        };
        UntouchedFile { path: label(path), why, detail }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            _ if is_absent(&error) => Self::Obstacle(ChangedAfterPreview),
            ErrorKind::DirectoryNotEmpty => Self::Obstacle(Conflict),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::NoRoom(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<SnapshotError> for Refusal {
    fn from(error: SnapshotError) -> Self {
        Self::Failed(error.to_string())
    }
}

struct Undo<'a> {
    store: &'a Snapshots,
    root: &'a Path,
    refused: BTreeMap<PathBuf, Refusal>,
}

impl Undo<'_> {
    fn run(&mut self, steps: &[Placed]) {
        // A file that takes a folder's place has to wait for it to empty.
        let (clearing, writing): (Vec<_>, Vec<_>) =
            steps.iter().copied().partition(|(_, step)| step.to.is_none() || step.removes_folder());
        let (files, others): (Vec<_>, Vec<_>) =
            writing.into_iter().partition(|(_, step)| new_content(step).is_some());
        others.iter().for_each(|&step| self.take(&[step]));
        let mut room = BATCH_BYTES;
        let mut fits = |(_, step): &Placed| {
            let size = new_content(step).and_then(|(_, blob)| self.store.objects.size(&blob));
            let size = size.unwrap_or(0).next_multiple_of(BLOCK).max(BLOCK);
            let left = room.checked_sub(size);
            room = left.unwrap_or(BATCH_BYTES.saturating_sub(size));
            left.is_some()
        };
        let batches: Vec<_> = files.chunk_by(|_, next| fits(next)).collect();
        batches.into_iter().for_each(|batch| self.take(batch));
        // A batch's drafts take their room all at once, so a file may still fit by itself.
        for &(path, step) in &files {
            if matches!(self.refused.get(path), Some(Refusal::NoRoom(_))) {
                self.refused.remove(path);
                self.take(&[(path, step)]);
            }
        }

        let (folders, files): (Vec<_>, Vec<_>) =
            clearing.into_iter().partition(|(_, step)| step.removes_folder());
        self.take(&files);
        folders.iter().rev().for_each(|&step| self.take(&[step]));
        // Last, since a folder's own mode may forbid writing in it.
        for &(path, step) in others.iter().rev() {
            if let Some(folder) = step.to.filter(Entry::is_folder)
                && folder.mode != writable(folder.mode)
            {
                self.each(&[(path, step)], |_, place, _| Ok(place.set_mode(folder.mode)?));
            }
        }
    }

    /// Takes steps that do not depend on each other.
    fn take(&mut self, steps: &[Placed]) {
        let store = self.store;
        let written = steps.iter().filter(|(_, step)| new_content(step).is_some());
        let written: Vec<_> = written.copied().collect();
        let is_bulk = flush::is_bulk(written.len());
        self.each(&written, |_, place, step| {
            let Some((to, blob)) = new_content(step) else { return Ok(()) };
            Ok(place.draft(&to, &store.objects.get(&blob)?, !is_bulk)?)
        });
        if is_bulk && let Err(error) = self.flush(&written) {
            self.each(&written, |_, _, _| Err(Refusal::Failed(error.to_string())));
        }
        // After the slow part, to leave a save in an editor the least time to slip in.
        let root = self.root;
        self.each(steps, |path, place, step| {
            let is_as_previewed = step.seen.is_some_and(|stamp| place.is_still(stamp))
                || store.read_within(root, path)?.map(Entry::bare) == step.from;
            if is_as_previewed {
                Ok(change(place, step)?)
            } else {
                Err(Refusal::Obstacle(ChangedAfterPreview))
            }
        });
        for (path, _) in written.iter().filter(|(path, _)| self.refused.contains_key(*path)) {
            match PathAt::find(root, path).and_then(|place| place.discard_draft()) {
                Err(error) if !is_absent(&error) => tracing::warn!(%error, ?path, "a draft stays"),
                _ => {}
            }
        }
    }

    fn flush(&self, steps: &[Placed]) -> io::Result<()> {
        let folders: BTreeSet<_> = steps.iter().filter_map(|(path, _)| path.parent()).collect();
        let folders: Vec<_> = folders.into_iter().map(|folder| self.root.join(folder)).collect();
        flush::file_systems(folders.iter().map(PathBuf::as_path))
    }

    /// Does `act` for the steps that have not been refused, and notes those that it refuses.
    fn each(
        &mut self,
        steps: &[Placed],
        act: impl Fn(&Path, &PathAt, &Step) -> Result<(), Refusal> + Sync,
    ) {
        let attempt = |&(path, step): &Placed| {
            if step.source.as_ref().is_some_and(|source| self.refused.contains_key(source)) {
                return Err(Refusal::Obstacle(Conflict));
            }
            act(path, &PathAt::find(self.root, path)?, step)
        };
        let open = steps.par_iter().filter(|(path, _)| !self.refused.contains_key(*path));
        let refused = open.filter_map(|step| Some((step.0.to_owned(), attempt(step).err()?)));
        let refused: Vec<_> = refused.collect();
        self.refused.extend(refused);
    }
}

/// What a step writes, if it writes a file or a link, and the object that holds it.
fn new_content(step: &Step) -> Option<(Entry, Hash)> {
    let to = step.to.filter(|to| step.from.is_none_or(|from| from.content != to.content))?;
    Some((to, to.blob()?))
}

/// Any new content is in its draft by now.
fn change(place: &PathAt, step: &Step) -> io::Result<()> {
    let Some(to) = step.to else { return place.remove(step.removes_folder()) };
    if new_content(step).is_some() {
        if step.removes_folder() {
            place.remove(true)?;
        }
        return place.publish();
    }
    if step.makes_folder() {
        if step.from.is_some() {
            place.remove(false)?;
        }
        place.make_folder()?;
    }
    place.set_mode(if to.is_folder() { writable(to.mode) } else { to.mode })
}

fn writable(mode: u32) -> u32 {
    mode | 0o700
}
