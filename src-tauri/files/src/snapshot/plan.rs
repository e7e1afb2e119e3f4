//! Works out what an undo would do, without touching the root.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use lectern_text::diff::{DiffHunk, merge, revert_hunk};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::UndoObstacle::{self, Conflict};
use super::difference::Difference;
use super::disk::is_gone;
use super::objects::Snapshot;
use super::risks::{Risks, UndoRisk};
use super::tree::{Content, EMPTY, Entry, Hash, Stamp, label};
use super::{Authorship, Result, SnapshotError, Snapshots, Span, real, renames};

/// Exactly what [`Snapshots::apply`] will do. Files that are already as they were are not listed.
#[derive(Debug)]
pub struct UndoPlan {
    pub files: Vec<UndoFile>,
    pub untouched: Vec<UntouchedFile>,
    /// The files that are not there, and that it cannot bring back.
    pub gone: Vec<UntouchedFile>,
    /// What the files with [`UndoRisk::OnlyCopy`] may hold.
    pub lost: Vec<String>,
    pub(super) patched: BTreeSet<String>,
    pub(super) root: PathBuf,
    pub(super) steps: BTreeMap<PathBuf, Step>,
}

/// A file that an undo can change. A move is two of these.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UndoFile {
    pub path: String,
    pub action: UndoAction,
    pub authorship: Authorship,
    pub risk: Option<UndoRisk>,
    /// Whether it starts selected.
    pub selected: bool,
}

/// What an undo does to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum UndoAction {
    /// Brings back what was deleted.
    Restore,
    /// Removes what was created.
    Remove,
    Revert,
    /// Reverts it, and keeps the edits made since.
    Merge,
}

/// A file that an undo leaves as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UntouchedFile {
    pub path: String,
    pub why: UndoObstacle,
    /// The system's own words, when it refused.
    pub detail: Option<String>,
}

/// A span to reverse, with its earlier snapshot and its differences.
pub(super) struct Stage<'a> {
    pub span: &'a Span,
    pub before: Snapshot,
    pub all: Vec<Difference>,
}

/// One path's change, between bare entries.
#[derive(Debug, Clone)]
pub(super) struct Step {
    pub from: Option<Entry>,
    pub to: Option<Entry>,
    /// Of the file that `from` was read from.
    pub seen: Option<Stamp>,
    /// `None` for a folder that only comes or goes with what it holds.
    pub action: Option<UndoAction>,
    /// Where a moved file came from. It is not removed unless it can be put back there.
    pub source: Option<PathBuf>,
}

impl Step {
    pub fn makes_folder(&self) -> bool {
        is_folder(self.to) && !is_folder(self.from)
    }

    pub fn removes_folder(&self) -> bool {
        is_folder(self.from) && !is_folder(self.to)
    }
}

fn is_folder(entry: Option<Entry>) -> bool {
    entry.is_some_and(|entry| entry.is_folder())
}

impl UndoPlan {
    /// The files that start selected.
    pub fn selected(&self) -> Vec<String> {
        self.files.iter().filter(|file| file.selected).map(|file| file.path.clone()).collect()
    }
}

impl Snapshots {
    /// Plans to reverse spans of one root, given oldest first: turns to undo them, or an undo to
    /// redo. What changed between them stays, and a file goes back through all or is left alone.
    ///
    /// `root` is where that folder is now, which may not be where it was.
    pub fn plan_undo_all(&self, root: &Path, spans: &[Span]) -> Result<UndoPlan> {
        let root = real(root)?;
        let history = spans.iter().map(|span| self.stage(span)).collect::<Result<Vec<_>>>()?;
        self.plan(&Risks::find(self, &root, &history), root, &history)
    }

    /// Plans to reverse one hunk of the diff between a file's [`Self::sides`].
    pub fn plan_hunk_undo(
        &self,
        root: &Path,
        span: &Span,
        path: &str,
        hunk: DiffHunk,
    ) -> Result<UndoPlan> {
        let not_captured = || SnapshotError::NotCaptured(path.into());
        let (root, mut history) = (real(root)?, [self.stage(span)?]);
        let risks = Risks::find(self, &root, &history);
        let all = &mut history[0].all;
        let at =
            all.iter().position(|found| label(&found.path) == path).ok_or_else(not_captured)?;
        let source = renames::find(&self.objects, all)?.get(&at).copied().unwrap_or(at);
        let mut change = Difference { old: all[source].old, ..all[at].clone() };
        // Unless it is a file on both sides, its only hunk is all of it.
        if let Some((old, new)) = change.old.zip(change.new)
            && matches!((old.content, new.content), (Content::File(_), Content::File(_)))
        {
            let (old_bytes, new_bytes) = self.bytes(&change)?.ok_or_else(not_captured)?;
            let reverted = revert_hunk(&old_bytes, &new_bytes, hunk)
                .ok_or_else(|| SnapshotError::NoSuchHunk(path.into()))?;
            change.old = Some(Entry::new(Content::File(self.objects.put(&reverted)?), new.mode));
        }
        all.retain(|folder| folder.implied && change.path.starts_with(&folder.path));
        all.push(change);
        self.plan(&risks, root, &history)
    }

    fn stage<'a>(&self, span: &'a Span) -> Result<Stage<'a>> {
        self.objects.differences(span).map(|(before, all)| Stage { span, before, all })
    }

    fn plan(&self, risks: &Risks, root: PathBuf, history: &[Stage]) -> Result<UndoPlan> {
        let earliest = history.first().ok_or(SnapshotError::Gone)?.before.tree;
        let mut authors = HashMap::new();
        let mut sources = BTreeMap::<&Path, &Path>::new();
        for Stage { span, all, .. } in history {
            for difference in all {
                let authorship = span.authorship(&label(&difference.path));
                let least_known = authors.entry(&difference.path).or_insert(authorship);
                *least_known = authorship.max(*least_known);
            }
            for (to, from) in renames::find(&self.objects, all)? {
                let from = all[from].path.as_path();
                sources.insert(&all[to].path, sources.get(from).copied().unwrap_or(from));
            }
        }
        let mut planner = Planner {
            store: self,
            root,
            earliest,
            steps: BTreeMap::new(),
            refused: BTreeMap::new(),
        };
        let mut changes = Vec::from_iter(history.iter().flat_map(|stage| &stage.all));
        changes.sort_by_key(|&change| &change.path);
        let chains = changes.chunk_by(|change, next| change.path == next.path);
        let chains = Vec::from_iter(chains.map(|chain| (chain[0].path.as_path(), chain)));
        let on_disk = chains.par_iter().map(|(path, chain)| planner.survey(path, chain));
        let on_disk = on_disk.collect::<Result<Vec<_>>>()?;
        for ((path, chain), now) in chains.into_iter().zip(on_disk) {
            let implied = chain.iter().all(|difference| difference.implied);
            let planned = match now {
                Survey::Done => Ok(()),
                Survey::Blocked(why) => Err(why),
                Survey::Found(now) => planner.add(path, chain, now, implied)?,
            };
            if let Err(why) = planned
                && !implied
            {
                planner.refused.insert(path.into(), why);
            }
        }
        planner.keep_stranded_moves(sources);
        planner.keep_occupied_folders();

        let Planner { root, steps, refused, .. } = planner;
        let mut files = Vec::new();
        for (path, step) in &steps {
            let Some((action, &authorship)) = step.action.zip(authors.get(path)) else { continue };
            let risk = risks.of(&self.objects, &steps, (path, step), authorship)?;
            let selected = authorship != Authorship::MaybeAnotherSession && risk.is_none();
            files.push(UndoFile { path: label(path), action, authorship, risk, selected });
        }
        let patched = files.iter().filter(|file| file.authorship == Authorship::Patch);
        let (gone, untouched) = refused.into_iter().partition(|(path, _)| is_gone(&root, path));
        let report = |files: Vec<(PathBuf, _)>| {
            let named = files.into_iter().map(|(path, why)| (label(&path), why));
            named.map(|(path, why)| UntouchedFile { path, why, detail: None }).collect()
        };
        Ok(UndoPlan {
            patched: patched.map(|file| file.path.clone()).collect(),
            files,
            untouched: report(untouched),
            gone: report(gone),
            lost: risks.losses.names(),
            root,
            steps,
        })
    }

    /// `now` without the change from `old` to `new`, or `None` if a later change is in the way.
    fn merge(&self, old: Entry, new: Entry, now: Entry) -> Result<Option<Entry>> {
        let content = match (old.content, new.content, now.content) {
            (old, new, now) if now == new || now == old => old,
            (Content::File(old), Content::File(new), Content::File(now)) => {
                let [old, new, now] = [old, new, now].map(|hash| self.objects.get(&hash));
                let Some(merged) = merge(&new?, &now?, &old?) else { return Ok(None) };
                Content::File(self.objects.put(&merged)?)
            }
            _ => return Ok(None),
        };
        let changed = old.mode ^ new.mode;
        Ok(Some(Entry::new(content, now.mode & !changed | old.mode & changed)))
    }
}

struct Planner<'a> {
    store: &'a Snapshots,
    root: PathBuf,
    /// The tree before the first span.
    earliest: Hash,
    steps: BTreeMap<PathBuf, Step>,
    refused: BTreeMap<PathBuf, UndoObstacle>,
}

/// What is at a path that is to go back.
enum Survey {
    /// It was new, and has gone again.
    Done,
    Blocked(UndoObstacle),
    Found(Option<Entry>),
}

impl Planner<'_> {
    fn now(&self, path: &Path) -> Result<Option<Entry>> {
        self.store.read_within(&self.root, path)
    }

    fn survey(&self, path: &Path, chain: &[&Difference]) -> Result<Survey> {
        if chain[0].old.is_none() && is_gone(&self.root, path) {
            return Ok(Survey::Done);
        }
        if let Some(why) = chain.iter().find_map(|difference| difference.obstacle) {
            return Ok(Survey::Blocked(why));
        }
        let now = self.now(path)?;
        Ok(now.and_then(|now| now.obstacle()).map_or(Survey::Found(now), Survey::Blocked))
    }

    /// Plans to take a path back through a `chain` of its changes, given oldest first.
    fn add(
        &mut self,
        path: &Path,
        chain: &[&Difference],
        now: Option<Entry>,
        implied: bool,
    ) -> Result<Result<(), UndoObstacle>> {
        let (from, first) = (now.map(Entry::bare), chain[0].old.map(Entry::bare));
        let mut to = from;
        // Where it is already as it was at first, the changes in between do not matter.
        for difference in chain.iter().rev().filter(|_| from != first) {
            let [old, new] = [difference.old, difference.new].map(|side| side.map(Entry::bare));
            to = match (old, new, to) {
                _ if to == new || to == old => old,
                // A file and a folder cannot swap in one move, so a crash can leave neither.
                (Some(_), Some(_), None) if is_folder(old) != is_folder(new) => old,
                (Some(old), Some(new), Some(now)) => match self.store.merge(old, new, now)? {
                    None => return Ok(Err(Conflict)),
                    merged => merged,
                },
                _ => return Ok(Err(Conflict)),
            };
        }
        if to == from {
            return Ok(Ok(()));
        }
        if to.is_some() && from.is_none() && !self.add_folders(path)? {
            return Ok(Err(Conflict));
        }
        let action = match (from, to) {
            (None, _) => UndoAction::Restore,
            (_, None) => UndoAction::Remove,
            _ if to == first => UndoAction::Revert,
            _ => UndoAction::Merge,
        };
        let action = (!implied).then_some(action);
        self.steps.insert(
            path.into(),
            Step { from, to, seen: now.and_then(|now| now.stamp), action, source: None },
        );
        Ok(Ok(()))
    }

    /// Plans the folders above `path` that have gone since. False if something else is there.
    fn add_folders(&mut self, path: &Path) -> Result<bool> {
        let Some(folder) = path.parent().filter(|folder| folder.file_name().is_some()) else {
            return Ok(true);
        };
        if let Some(step) = self.steps.get(folder) {
            return Ok(is_folder(step.to));
        }
        if let Some(now) = self.now(folder)? {
            return Ok(now.is_folder());
        }
        let possible = self.add_folders(folder)?;
        if possible {
            let old = self.store.objects.entry(self.earliest, folder)?;
            let to = Some(Entry::new(Content::Folder(EMPTY), old.map_or(0o700, |old| old.mode)));
            self.steps.insert(
                folder.into(),
                Step { from: None, to, seen: None, action: None, source: None },
            );
        }
        Ok(possible)
    }

    /// A moved file stays if it cannot go back.
    fn keep_stranded_moves(&mut self, sources: BTreeMap<&Path, &Path>) {
        let inode = |path| Some(self.root.join(path).symlink_metadata().ok()?.ino());
        for (path, source) in sources.into_iter().filter(|(path, source)| path != source) {
            let Some(step) = self.steps.get_mut(path) else { continue };
            step.source = Some(source.into());
            // Where letter case does not count, two names can be the one file.
            if self.refused.contains_key(source) || inode(path) == inode(source) {
                self.steps.remove(path);
                self.refused.insert(path.into(), Conflict);
            }
        }
    }

    /// A folder stays if anything in it does.
    fn keep_occupied_folders(&mut self) {
        let folders = self.steps.iter().rev().filter(|(_, step)| step.removes_folder());
        for folder in folders.map(|(path, _)| path.clone()).collect::<Vec<_>>() {
            let goes =
                |name| self.steps.get(&folder.join(name)).is_some_and(|step| step.to.is_none());
            let empties = fs::read_dir(self.root.join(&folder)).is_ok_and(|mut entries| {
                entries.all(|entry| entry.is_ok_and(|entry| goes(entry.file_name())))
            });
            if !empties && self.steps.remove(&folder).is_some_and(|step| step.action.is_some()) {
                self.refused.insert(folder, Conflict);
            }
        }
    }
}
