//! Brings the user's own index up to a commit that was made from a copy of it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::time::Duration;

use super::listing::text;
use super::{Change, Pending, Selection};
use crate::blobs::Blobs;
use crate::entries::{Difference, Entry};
use crate::error::{GitError, Result};

/// An editor's git holds the index for moments at a time, so a lock gets this many looks.
const LOOKS: u32 = 30;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub(super) fn stays_locked(lock: &Path) -> bool {
    (0..LOOKS).all(|_| {
        let is_held = lock.exists();
        if is_held {
            std::thread::sleep(BETWEEN_LOOKS);
        }
        is_held
    })
}

impl Pending {
    /// Goes by what `commit` holds, to which a hook may have added.
    pub(super) fn restage(&self, commit: &str, selection: &Selection, lock: &Path) -> Result<()> {
        let (git, tree) = (&self.git, self.base.tree(&self.git)?);
        let (committed, staged) =
            (git.tree_differences(&tree, commit)?, git.index_differences(&tree, false)?);
        let staged_at: HashMap<_, _> = staged.iter().map(|it| (&*it.path, it)).collect();
        let changes: HashMap<_, _> = self.changes.iter().map(|it| (it.path(), it)).collect();
        // Those that were settled as `HEAD` had them are not among the commit's changes.
        let is_taken = |file: &Path| changes.get(file).is_some_and(|it| it.is_selected(selection));
        let settled = staged.iter().filter(|it| it.is_conflict && is_taken(&it.path));
        let mut wanted: BTreeMap<_, _> = settled.map(|it| (&*it.path, it.old.clone())).collect();
        let mut blobs = Blobs::start(git.clone().offline())?;
        for made in &committed {
            let entry = match staged_at.get(&*made.path).filter(|it| !it.is_conflict) {
                Some(staged) => {
                    let change = changes.get(&*made.path).copied();
                    let entry = self.combined(made, &staged.new, change, selection, &mut blobs)?;
                    if entry == staged.new {
                        continue;
                    }
                    entry
                }
                None => made.new.clone(),
            };
            wanted.insert(&made.path, entry);
        }
        if stays_locked(lock) {
            return Err(GitError::Said(format!("{} exists", lock.display())));
        }
        git.set_entries(commit, wanted.iter().map(|(&file, entry)| (file, entry.as_ref())))?;
        git.refresh_index()
    }

    /// The entry for a file that was both staged and committed.
    fn combined(
        &self,
        made: &Difference,
        staged: &Option<Entry>,
        change: Option<&Change>,
        selection: &Selection,
        blobs: &mut Blobs,
    ) -> Result<Option<Entry>> {
        let (Some(index), Some(new)) = (staged, &made.new) else {
            // A staged removal gives way only to a file that is there again.
            let is_back = change.is_some_and(|change| change.difference.new.is_some());
            return Ok(made.new.clone().filter(|_| is_back));
        };
        // Of a moved file, that is the entry at its old path.
        let head = change.map_or(&made.old, |change| &change.difference.old);
        let is_as_on_disk = change.is_some_and(|change| change.difference.new == *staged);
        // All that was staged has been committed, perhaps as a hook has formatted it.
        if is_as_on_disk && change.is_some_and(|change| change.is_all_selected(selection)) {
            return Ok(made.new.clone());
        }
        if index == new || is_as_on_disk {
            return Ok(staged.clone());
        }
        let lines = change.and_then(|change| Some((change, change.content.as_ref().ok()?)));
        let (Some((change, edit)), Ok(staged_text), Ok(committed)) =
            (lines, text(blobs, staged)?, text(blobs, &made.new)?)
        else {
            return Ok(made.new.clone());
        };
        let both = edit.restage(&change.picked(edit, selection), &committed, &staged_text);
        let is_mode_staged = head.as_ref().is_some_and(|head| head.mode != index.mode);
        Ok(Some(Entry {
            mode: if is_mode_staged { &index.mode } else { &new.mode }.clone(),
            id: self.git.store(&both)?,
        }))
    }
}
