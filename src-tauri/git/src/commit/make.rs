//! Makes the commit.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::path::Path;

use super::listing::concludes;
use super::restage::stays_locked;
use super::{Conflict, IsDenied, LastCommit, Pending, Selection};
use crate::entries::Entry;
use crate::error::{GitError, Result, failed_at};
use crate::terminal::Watcher;

/// What to commit.
pub struct Commit {
    pub selection: Selection,
    pub message: String,
    pub amend: bool,
}

/// A commit that was made.
#[derive(Debug)]
pub struct Made {
    pub commit: LastCommit,
    /// What went wrong after that, and its remedy.
    pub warning: Option<String>,
}

fn refusal<T>(why: impl Into<String>) -> Result<T> {
    Err(GitError::Other(why.into()))
}

impl Pending {
    /// Commits exactly the selection, or nothing. It is refused if a selected part has changed.
    /// Gives nothing if git or a hook turned it down, in words that `watcher` has heard.
    pub fn commit(
        &self,
        commit: &Commit,
        is_denied: IsDenied,
        watcher: &dyn Watcher,
    ) -> Result<Option<Made>> {
        let lock = self.git.own_path("index")?.with_extension("lock");
        if stays_locked(&lock) {
            return refusal(format!(
                "Another git is at work here. Let it end, and commit again. If none runs, one has crashed: delete {}.",
                lock.display()
            ));
        }
        let now = Self::read(&self.git, is_denied)?;
        self.base.check_same(&now.base)?;
        now.check_unchanged(self, &commit.selection)?;
        now.check_complete(commit)?;
        now.stage_selection(&commit.selection)?;

        let folder = std::env::temp_dir();
        let message = tempfile::NamedTempFile::new().map_err(failed_at(&folder))?;
        std::fs::write(&message, &commit.message).map_err(failed_at(&folder))?;
        let mut args = ["commit", "--quiet", "--file"].map(OsStr::new).to_vec();
        args.push(message.path().as_os_str());
        args.extend(commit.amend.then_some(OsStr::new("--amend")));
        let succeeded = now.index.watch(&args, watcher).map(|ended| ended.succeeded);

        // Cancelling a `post-commit` hook leaves the commit made.
        let is_ours = |id: &String| {
            let matches = || now.index.index_differences(id, false).is_ok_and(|it| it.is_empty());
            succeeded == Ok(true) || (Some(&**id) != now.base.head() && matches())
        };
        let Some(id) = now.git.commit("HEAD").filter(is_ours) else {
            return succeeded.map(|_| None);
        };
        let warning = now.restage(&id, &commit.selection, &lock).err().map(|error| {
            let cause = error.cause();
            format!(
                "The commit is made, but git's index still has the earlier files. Run git reset to update it, which unstages everything. Git said: {cause}"
            )
        });
        Ok(Some(Made { commit: LastCommit::read(&now.git, id)?, warning }))
    }

    fn check_unchanged(&self, shown: &Self, selection: &Selection) -> Result<()> {
        let parts = self.changes.iter().flat_map(|change| &change.parts);
        let keys: HashSet<_> = parts.map(|part| &part.key).collect();
        let Some(lost) = selection.keys().find(|key| !keys.contains(key)) else { return Ok(()) };
        let file = shown.changes.iter().find(|it| it.parts.iter().any(|part| part.key == *lost));
        let file = file.map_or("A file".into(), |file| file.path().to_string_lossy());
        refusal(format!(
            "{file} has changed since it was shown, so nothing was committed. Look over it, and commit again."
        ))
    }

    fn check_complete(&self, Commit { selection, message, amend }: &Commit) -> Result<()> {
        if message.trim().is_empty() {
            return refusal("Write a message first.");
        }
        for change in &self.changes {
            let (file, is_selected) = (change.path().display(), change.is_selected(selection));
            if change.conflict == Some(Conflict::Marked) && (is_selected || change.is_required) {
                return refusal(format!(
                    "{file} still has conflict markers. Settle them in the editor, or ask Codex to."
                ));
            }
            let needs_all = change.is_required || (is_selected && change.conflict.is_some());
            if needs_all && !change.is_all_selected(selection) {
                return refusal(format!("{file} is part of a merge. Select all of it."));
            }
        }
        let is_empty = !self.changes.iter().any(|change| change.is_selected(selection));
        if is_empty && !amend && !concludes(&self.base, &self.staged) {
            return refusal("Nothing is selected. Select a file, a hunk or a line.");
        }
        Ok(())
    }

    /// Leaves the copy of the index as `HEAD` with the selection.
    fn stage_selection(&self, selection: &Selection) -> Result<()> {
        let mut wanted: BTreeMap<&Path, Option<Entry>> = BTreeMap::new();
        let (mut unread, mut copied) = (Vec::new(), String::new());
        let staged: BTreeMap<_, _> = self.staged.iter().map(|it| (&*it.path, it)).collect();
        for change in &self.changes {
            let Some(mut taken) = change.taken(selection) else { continue };
            wanted.entry(change.old_path()).or_default();
            let in_index = staged.get(taken.path).map_or(&change.difference.old, |it| &it.new);
            match (&mut taken.entry, taken.bytes) {
                _ if change.is_unread => {
                    unread.push(taken.path);
                    continue;
                }
                (Some(entry), Some(bytes)) => entry.id = self.git.store(&bytes)?,
                (Some(entry), None) if in_index.as_ref() != Some(entry) => {
                    let is_object = entry.mode != crate::submodule::MODE;
                    copied.extend(is_object.then(|| format!("{}\n", entry.id)));
                }
                _ => {}
            }
            wanted.insert(taken.path, taken.entry);
        }
        self.check_room(&wanted)?;
        if !copied.is_empty() {
            let pack = ["pack-objects", "--quiet", "--window=0", "--stdout"];
            self.git.feed(&["unpack-objects", "-q"], &self.disk.feed(&pack, copied.as_bytes())?)?;
        }

        // An entry that is right already keeps what git knows of it, such as that it is sparse.
        let unstaged = self.staged.iter().filter(|it| !wanted.contains_key(&*it.path));
        let unstaged = unstaged.map(|it| (&*it.path, it.old.as_ref()));
        let is_staged = |file: &Path, entry: &Option<Entry>| {
            staged.get(file).is_some_and(|it| !it.is_conflict && it.new == *entry)
        };
        let selected = wanted.iter().filter(|(file, entry)| !is_staged(file, entry));
        let selected = selected.map(|(&file, entry)| (file, entry.as_ref()));
        self.index.set_entries(&self.base.tree(&self.git)?, unstaged.chain(selected))?;
        self.index.stage(unread)?;
        self.index.refresh_index()
    }

    /// Where a file and a folder swap places, git would drop the old one unasked.
    fn check_room(&self, wanted: &BTreeMap<&Path, Option<Entry>>) -> Result<()> {
        let written = || wanted.iter().filter(|it| it.1.is_some()).map(|it| *it.0);
        let folders: HashSet<_> = written().flat_map(|file| file.ancestors().skip(1)).collect();
        let files: HashSet<_> = written().collect();
        let kept = self.changes.iter().filter(|it| it.difference.old.is_some());
        let mut kept = kept.map(|it| it.old_path()).filter(|it| !wanted.contains_key(it));
        match kept.find(|it| folders.contains(it) || it.ancestors().any(|it| files.contains(it))) {
            Some(file) => refusal(format!(
                "A file and a folder have swapped places, so select the removal of {} too.",
                file.display()
            )),
            None => Ok(()),
        }
    }
}
