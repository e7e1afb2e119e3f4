//! Sets what git checked out during a turn apart from the turn's own work.
//!
//! It does so by playing the checkouts onto the earlier snapshot. What still differs from the later
//! one is the turn's own, so its diff and its undo start from the branch that is checked out now.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use lectern_git::{Blob, Blobs, Committed, FileChange, Git};
use lectern_text::diff::merge;

use super::difference::Difference;
use super::objects::Snapshot;
use super::repository::{Checkout, moved};
use super::tree::{Content, Edits, Entry};
use super::{Result, SnapshotId, Snapshots, Span};

/// What one checkout did to one path.
struct Update {
    from: Option<Committed>,
    to: Option<Committed>,
    may_be_soft: bool,
}

enum Outcome {
    /// The checkouts left this, or nothing.
    Left(Option<Entry>),
    /// They cannot be told from the other changes.
    Tangled,
}

impl Snapshots {
    /// `before` as the checkouts that led to `after` would have left it, if they touched a file.
    pub(super) fn check_out(
        &self,
        before: &Snapshot,
        after: &Snapshot,
    ) -> Result<Option<Snapshot>> {
        let moves = moved(&before.git.repositories, &after.git.repositories);
        let moves: Vec<_> = moves.filter(|(old, new)| old.head.commit != new.head.commit).collect();
        if moves.is_empty() {
            return Ok(None);
        }
        let mut all = self.objects.differences_between(before, after)?;
        let (mut edits, mut tangled) = (Edits::new(), Vec::<OsString>::new());
        for (old, new) in moves {
            let git = self.git.at(before.root.join(&old.folder));
            let updates = match updates(&git, &old.checkouts_until(new, &self.git, &before.root)) {
                Ok(updates) => updates,
                // Another repository may have taken this one's place.
                Err(error) => {
                    tracing::info!(%error, "could not tell what a checkout changed");
                    continue;
                }
            };
            let written = updates.iter().filter(|(_, all)| all.iter().all(|it| !it.may_be_soft));
            let written = written.map(|(path, _)| Path::new(&old.folder).join(path));
            all.extend(self.changed_back(after, &all, written)?);
            all.sort_by(|a, b| a.path.cmp(&b.path));
            let mut blobs = git.blobs()?;
            for change in &all {
                let path = change.path.strip_prefix(&old.folder).ok();
                let Some(updates) = path.and_then(|path| updates.get(path)) else { continue };
                match self.replay(&mut blobs, change, updates)? {
                    Outcome::Left(entry) => drop(edits.insert(change.path.clone(), entry)),
                    Outcome::Tangled => tangled.push(change.path.clone().into()),
                }
            }
        }
        if edits.is_empty() && tangled.is_empty() {
            return Ok(None);
        }
        add_folders(&all, &mut edits);
        let mut checked_out = before.clone();
        checked_out.tree = self.objects.edit(before.tree, &edits)?;
        checked_out.git.tangled = tangled;
        Ok(Some(checked_out))
    }

    /// `start` as if the changes of `span` had come before it, so that a comparison from there
    /// leaves them out. A file in which they conflict stays as it was.
    pub fn rebase(&self, start: SnapshotId, span: &Span) -> Result<SnapshotId> {
        let _writing = self.writing.read();
        let (start, (_, all)) = (self.objects.snapshot(start)?, self.objects.differences(span)?);
        let file = |side: Option<Entry>| side.filter(|it| !it.is_folder()).map(Entry::bare);
        let mut edits = Edits::new();
        for Difference { path, old, new, .. } in &all {
            let sides = [*old, self.objects.entry(start.tree, path)?, *new].map(file);
            match (sides, sides.map(|side| side?.blob())) {
                ([old, _, new], _) if old == new => {}
                ([old, first, new], _) if old == first => _ = edits.insert(path.clone(), new),
                ([_, _, Some(new)], [Some(base), Some(ours), Some(theirs)]) => {
                    let [base, ours, theirs] = [base, ours, theirs].map(|it| self.objects.get(&it));
                    if let Some(merged) = merge(&base?, &ours?, &theirs?) {
                        let content = Content::File(self.objects.put(&merged)?);
                        edits.insert(path.clone(), Some(Entry::new(content, new.mode)));
                    }
                }
                _ => {}
            }
        }
        add_folders(&all, &mut edits);
        self.objects.add(&Snapshot { tree: self.objects.edit(start.tree, &edits)?, ..start })
    }

    /// Those of the `written` paths that ended the turn as they began it.
    fn changed_back(
        &self,
        after: &Snapshot,
        all: &[Difference],
        written: impl Iterator<Item = PathBuf>,
    ) -> Result<Vec<Difference>> {
        let mut found = Vec::new();
        for path in written.filter(|path| all.binary_search_by(|it| it.path.cmp(path)).is_err()) {
            // Without its folder it was never written, as in a sparse checkout.
            let folder = self.objects.entry(after.tree, path.parent().unwrap_or(&path))?;
            let entry = self.objects.entry(after.tree, &path)?;
            if folder.is_some_and(|it| matches!(it.content, Content::Folder(_)))
                && !entry.is_some_and(|it| it.is_folder())
            {
                found.push(Difference::new(path, entry, entry));
            }
        }
        Ok(found)
    }

    fn replay(&self, blobs: &mut Blobs, change: &Difference, all: &[Update]) -> Result<Outcome> {
        let mut objects = all.iter().flat_map(|update| update.from.iter().chain(&update.to));
        if objects.any(Committed::is_submodule) {
            // Git makes and removes only its empty folder.
            let is_empty = !change.implied && change.old.xor(change.new).is_some();
            return Ok(if is_empty { Outcome::Left(change.new) } else { Outcome::Tangled });
        }
        let [old, new] = [change.old, change.new].map(|side| side.filter(|it| !it.is_folder()));
        let whole = Outcome::Left(new);
        let read =
            |side: Option<Entry>| side.and_then(|it| it.blob()).map(|it| self.objects.get(&it));
        let (mut left, now) = (read(old).transpose()?, read(new).transpose()?);
        if old.and_then(|old| old.obstacle()).is_some() && new.is_some_and(|it| it.blob().is_some())
        {
            // It overwrote something that is not in git.
            return Ok(Outcome::Tangled);
        }
        if old.iter().chain(&new).any(|side| side.obstacle().is_some()) {
            return Ok(whole);
        }

        let has_crlf = left.iter().chain(&now).any(|bytes| bytes.contains(&b'\r'));
        // A version's bytes, or its absence, unless git cannot give it.
        let mut read = |file: &Option<Committed>| -> Result<_> {
            let Some(file) = file else { return Ok(Some(None)) };
            Ok(match blobs.read(file, self.limits.file_bytes, has_crlf)? {
                Blob::Bytes(bytes) => Some(Some(bytes)),
                Blob::TooLarge | Blob::Missing => None,
            })
        };
        for update in all {
            let Some((from, to)) = read(&update.from)?.zip(read(&update.to)?) else {
                return Ok(Outcome::Tangled);
            };
            left = match (from, left, to) {
                (from, left, to) if left == from || left == to => to,
                // An edit that was not committed goes along, as with `git pull --autostash`.
                (Some(from), Some(left), Some(to)) => match merge(&from, &left, &to) {
                    None => return Ok(Outcome::Tangled),
                    merged => merged,
                },
                _ => return Ok(Outcome::Tangled),
            };
        }
        if left == now {
            return Ok(whole);
        }
        if all.iter().any(|update| update.may_be_soft) {
            return Ok(Outcome::Tangled);
        }
        let Some((bytes, object)) = left.zip(all.last().and_then(|last| last.to.as_ref())) else {
            return Ok(Outcome::Left(None));
        };
        let blob = self.objects.put(&bytes)?;
        let file = new.or(old).filter(|it| matches!(it.content, Content::File(_)));
        let usual = if object.is_executable() { 0o755 } else { 0o644 };
        Ok(Outcome::Left(Some(match object.is_symlink() {
            true => Entry::new(Content::Link(blob), 0o777),
            false => Entry::new(Content::File(blob), file.map_or(usual, |file| file.mode)),
        })))
    }
}

/// By path within git's folder, oldest first.
fn updates(git: &Git, checkouts: &[Checkout]) -> Result<BTreeMap<PathBuf, Vec<Update>>> {
    let mut updates = BTreeMap::<_, Vec<_>>::new();
    for &Checkout { ref from, ref to, may_be_soft } in checkouts {
        for FileChange { path, from, to } in git.changes_between(from, to)? {
            updates.entry(path).or_default().push(Update { from, to, may_be_soft });
        }
    }
    Ok(updates)
}

/// Git knows only files. A folder comes with any that it gets, and goes with all that it held.
fn add_folders(all: &[Difference], edits: &mut Edits) {
    let is_folder = |side: Option<Entry>| side.is_some_and(|it| it.is_folder());
    // For each folder: whether something came into it, and whether something stayed in it.
    let mut folders = BTreeMap::<&Path, (bool, bool)>::new();
    for Difference { path, old, new, .. } in all.iter().rev() {
        match (folders.get(path.as_path()), is_folder(*old), is_folder(*new)) {
            (Some((true, _)), false, true) => {
                edits.insert(path.clone(), new.map(Entry::bare));
            }
            (Some((_, false)), true, false) => _ = edits.entry(path.clone()).or_insert(None),
            (Some((_, true)), true, false) => _ = edits.remove(path),
            _ => {}
        }
        let edit = edits.get(path);
        let (came, stayed) = folders.entry(path.parent().unwrap_or(path)).or_default();
        *came |= edit.is_some_and(Option::is_some);
        *stayed |= edit.is_none_or(Option::is_some);
    }
}
