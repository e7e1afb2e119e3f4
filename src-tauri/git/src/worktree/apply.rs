//! Carries out a plan: first the files, and then the branch.

use std::path::Path;

use nix::sys::statvfs::statvfs;

use super::checkout::keeping_pointers;
use super::journal::{Journal, Moved, Record, SavedRef, Summary, WrittenPart};
use super::plan::{ApplyPlan, IncomingFile, Part, Transfer, Trees};
use super::planner::Planner;
use super::trees::{changed_paths, overlay, tree_on_disk};
use super::{IsDenied, Worktree};
use crate::error::{GitError, Result, failed_at};
use crate::run::{Git, text};
use crate::terminal::Watcher;

/// For work that runs no hook, and so is soon over.
struct Unwatched;

impl Watcher for Unwatched {
    fn is_cancelled(&self) -> bool {
        false
    }

    fn progress(&self, _: &str) {}
}

impl Worktree {
    /// Like [`Self::carry_out`], for loose changes or an undo.
    pub fn apply(&self, workspace: &Git, shown: &ApplyPlan) -> Result<()> {
        self.carry_out(workspace, shown, "", &|_| false, &Unwatched).map(drop)
    }

    /// Does all that was `shown`, or nothing. `message` is for landing as one commit. An undo
    /// gives the summary of what it took back.
    pub fn carry_out(
        &self,
        workspace: &Git,
        shown: &ApplyPlan,
        message: &str,
        is_denied: IsDenied,
        watcher: &dyn Watcher,
    ) -> Result<Summary> {
        shown.check(message)?;
        let planner = self.planned(workspace, shown.transfer, is_denied)?;
        if planner.plan != *shown {
            return Err(unchanged(
                ", because files have changed since the preview. Check the new one, and try again.",
            ));
        }
        planner.write_files()?;
        let mut journal = Journal::read(&planner.own)?;
        if shown.transfer == Transfer::Undo {
            return planner.finish_undo(journal);
        }
        let record = planner.record()?;
        let summary = record.summary.clone();
        journal.records.push(record);
        journal.save()?;
        match planner.move_branch(&mut journal, message, watcher) {
            Err(error) if journal.records.last().is_some_and(|it| it.moved.is_none()) => {
                let undo = self.plan_transfer(workspace, Transfer::Undo, is_denied);
                Err(match undo.and_then(|undo| self.apply(workspace, &undo)) {
                    Ok(()) => error,
                    Err(_) => GitError::Other(format!(
                        "{error} The files were edited meanwhile, so they stay as loose changes."
                    )),
                })
            }
            moved => moved.map(|()| summary),
        }
    }
}

fn unchanged(reason: &str) -> GitError {
    GitError::Other(format!("Nothing was changed{reason}"))
}

impl Planner<'_> {
    pub(super) fn write_files(&self) -> Result<()> {
        let (receiver, giver) = self.sides();
        let parts = || self.plan.parts.iter().zip(&self.gits);
        let needed = parts().map(|(part, git)| part.bytes(git)).sum::<Result<u64>>()?;
        if !has_room(&receiver.folder, needed)? {
            let place = if self.plan.is_inward() { "worktree" } else { "workspace" };
            return Err(unchanged(&format!(
                ", because the {place}'s disk is too full. Make room."
            )));
        }
        parts().try_for_each(|(part, git)| part.write(git, &["--dry-run"]))?;
        for (part, git) in parts() {
            let mut git = keeping_pointers(git);
            if part.prefix != Path::new("") {
                // Only the giver's copy of a submodule has its new LFS objects.
                git = git.borrowing_from(&giver.at(giver.folder.join(&part.prefix)))?;
            }
            part.write(&git, &[])?;
        }
        Ok(())
    }

    /// Notes what the two sides now have in common, and gives what it takes to undo the transfer.
    pub(super) fn record(&self) -> Result<Record> {
        let (plan, mut refs, mut parts) = (&self.plan, Vec::new(), Vec::new());
        let mut set = |in_worktree, prefix: &Path, name: String, object: Option<&String>| {
            let (prefix, object) = (prefix.to_owned(), object.cloned());
            refs.push(self.swap(SavedRef { in_worktree, prefix, name, object })?);
            Result::Ok(())
        };
        for (Part { prefix, trees, conflicts, .. }, git) in plan.parts.iter().zip(&self.gits) {
            let applied = || self.worktree.applied_ref();
            if prefix != Path::new("") {
                set(true, prefix, applied(), Some(&trees.source))?;
                set(false, prefix, applied(), Some(&trees.source))?;
            } else {
                set(false, prefix, applied(), plan.applied.as_ref())?;
                set(false, prefix, self.worktree.updated_ref(), plan.updated.as_ref())?;
            }
            let conflicts = conflicts.iter().map(|it| it.as_left_in(&git.folder)).collect();
            parts.push(WrittenPart { prefix: prefix.clone(), trees: trees.clone(), conflicts });
        }
        let is_one = plan.transfer == Transfer::OneCommit && plan.branch_move.is_some();
        let summary = Summary {
            transfer: plan.transfer,
            files: plan.files.len() as u32,
            conflicts: plan.conflicts.len() as u32,
            branch: plan.branch.clone(),
            commits: plan.commits.len() as u32 + u32::from(is_one),
        };
        Ok(Record { summary, parts, moved: None, refs })
    }

    /// Sets a ref, and gives it as it was.
    fn swap(&self, new: SavedRef) -> Result<SavedRef> {
        let top = if new.in_worktree { &self.own } else { &self.workspace };
        let git = top.at(top.folder.join(&new.prefix));
        let object = git.object(&new.name);
        // Git may have cleared away what an undo would put back.
        match new.object.as_ref().filter(|it| git.run(&["cat-file", "-e", it]).is_ok()) {
            Some(object) => git.run(&["update-ref", &new.name, object])?,
            None => git.run(&["update-ref", "-d", &new.name])?,
        };
        Ok(SavedRef { object, ..new })
    }

    /// The journal's last record says whether the branch has moved, even if this fails.
    fn move_branch(
        &self,
        journal: &mut Journal,
        message: &str,
        watcher: &dyn Watcher,
    ) -> Result<()> {
        let (Some(step), Some(record)) = (&self.plan.branch_move, journal.records.last_mut())
        else {
            return Ok(());
        };
        let (git, _) = self.sides();
        let made = step.make(&git, message, watcher);
        let Some(to) = git.commit("HEAD").filter(|head| *head != step.from) else { return made };
        // What is called off during the hook that follows a commit has been committed.
        if !matches!(made, Ok(()) | Err(GitError::Cancelled)) {
            return made;
        }
        record.moved = Some(Moved { from: step.from.clone(), to: to.clone() });
        if let (Transfer::OneCommit, Some(part)) = (self.plan.transfer, record.parts.first_mut()) {
            // A hook may have formatted the files.
            let Trees { before, after, .. } = &mut part.trees;
            let now = tree_on_disk(&git.with_scratch_index()?, before, &[&*after])?;
            *after = overlay(&git, after, &now, &changed_paths(&git, before, after)?)?;
        }
        journal.save()?;
        step.follow(&git, &to)
    }

    fn finish_undo(&self, mut journal: Journal) -> Result<Summary> {
        let gone = || GitError::Other("That has been undone already.".into());
        let Record { summary, refs, .. } = journal.records.pop().ok_or_else(gone)?;
        if let Some(step) = &self.plan.branch_move {
            let (git, _) = self.sides();
            step.make(&git, "", &Unwatched)?;
            step.follow(&git, "HEAD")?;
        }
        refs.into_iter().rev().try_for_each(|saved| self.swap(saved).map(drop))?;
        journal.save().map(|()| summary)
    }
}

impl ApplyPlan {
    fn check(&self, message: &str) -> Result<()> {
        let reason = if !self.unsettled.is_empty() {
            format!(". Settle the conflicts in {} first.", self.unsettled.join(", "))
        } else if !self.conflicts.is_empty() && self.transfer != Transfer::Update {
            let remedy = match self.transfer {
                Transfer::Undo => "Take back the later edits to them first",
                _ => "Update from the workspace, and settle them",
            };
            format!(". These conflict: {}. {remedy}.", self.conflicts.join(", "))
        } else if let Some(refusal) = self.refusals.first() {
            match &refusal.paths[..] {
                [] => format!(". {}", refusal.reason),
                paths => format!(", because of {}. {}", paths.join(", "), refusal.reason),
            }
        } else if self.transfer == Transfer::OneCommit && message.trim().is_empty() {
            ". Write a message for the commit.".into()
        } else {
            return Ok(());
        };
        Err(unchanged(&reason))
    }

    /// The diff of its own repository's files, after a list of them.
    pub fn patch(&self, workspace: &Git) -> Result<String> {
        let Some(Part { folder, shown: [from, to], .. }) = self.parts.first() else {
            return Ok(String::new());
        };
        workspace.at(folder).line(&["diff-tree", "-r", "--stat", "-p", from, to])
    }

    /// What would happen to one of its files, as unified hunks.
    pub fn hunks(&self, workspace: &Git, file: &IncomingFile) -> Result<String> {
        // A submodule's part comes after its parent's.
        let within = |part: &Part| Path::new(&file.path).strip_prefix(&part.prefix).ok();
        let Some((part, path)) = self.parts.iter().rev().find_map(|it| Some((it, within(it)?)))
        else {
            return Ok(String::new());
        };
        let (git, [from, to]) = (workspace.at(&part.folder), &part.shown);
        let only = format!(":(literal){}", path.display());
        let patch = text(&git.run(&["diff-tree", "-r", "-p", from, to, "--", &only])?);
        Ok(patch.find("\n@@").map_or_else(String::new, |at| patch[at + 1..].to_owned()))
    }
}

impl Part {
    fn write(&self, git: &Git, options: &[&str]) -> Result<()> {
        write_between(git, &self.trees.before, &self.trees.after, options)
    }

    /// The room that its files take on disk.
    fn bytes(&self, git: &Git) -> Result<u64> {
        const BLOCK: u64 = 4096;
        let objects: String = self.written.iter().map(|object| format!("{object}\n")).collect();
        let sizes = git.feed(&["cat-file", "--batch-check=%(objectsize)"], objects.as_bytes())?;
        let size = |line: &str| Some(line.parse::<u64>().ok()?.next_multiple_of(BLOCK));
        Ok(text(&sizes).lines().filter_map(size).sum())
    }
}

/// Git writes each file in place, so one that did not fit would be left half-written.
fn has_room(folder: &Path, needed: u64) -> Result<bool> {
    let disk = statvfs(folder).map_err(|error| failed_at(folder)(error.into()))?;
    let free = u128::from(disk.blocks_available()) * u128::from(disk.fragment_size());
    // Some file systems tell nothing of their size.
    Ok(disk.blocks() == 0 || free >= needed.into())
}

/// Turns the files from one tree into another. `git` has the first in a scratch index.
pub(super) fn write_between(git: &Git, from: &str, to: &str, options: &[&str]) -> Result<()> {
    let read = ["read-tree", "-m", "-u", "--no-recurse-submodules"];
    git.run(&[&read, options, &[from, to]].concat()).map(drop)
}
