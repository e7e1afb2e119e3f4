//! Compares a root with what git has committed.

use std::path::Path;

use lectern_git::{Blob, Blobs, Committed, GitError, MovedSubmodule, Status};

use super::UndoObstacle::{Denied, TooLarge, Unreadable};
use super::difference::Difference;
use super::tree::{Content, Entry};
use super::{Comparison, Result, SnapshotError, Snapshots, real};

impl Snapshots {
    /// Everything under `root` that differs from `HEAD`: staged, unstaged and untracked, in
    /// submodules too.
    pub fn uncommitted(&self, root: &Path) -> Result<Comparison> {
        let root = &real(root)?;
        self.against_git(root, self.git.at(root).status()?)
    }

    /// Everything under `root` that differs from `commit`, whether it is committed or not.
    pub fn since_commit(&self, root: &Path, commit: &str) -> Result<Comparison> {
        let root = &real(root)?;
        self.against_git(root, self.git.at(root).status_since(commit)?)
    }

    fn against_git(&self, root: &Path, statuses: Vec<Status>) -> Result<Comparison> {
        let _writing = self.writing.read();
        let paths = || statuses.iter().flat_map(|status| status.files.keys());
        let found = paths().filter_map(|path| root.join(path).symlink_metadata().ok());
        let bytes = found.map(|found| self.limits.cost(found.len())).sum();
        self.limits.admit(paths().count() as u64, bytes)?;
        let mut differences = Vec::new();
        for status in &statuses {
            let mut blobs = status.blobs()?;
            for (path, head) in &status.files {
                if root.join(path).starts_with(&self.data_folder)
                    && !root.starts_with(&self.data_folder)
                {
                    continue;
                }
                let new = self.read_within(root, path)?.filter(|new| !new.is_folder());
                let old = head.as_ref().map(|head| match self.is_denied(root, &root.join(path)) {
                    true => Ok(Entry::new(Content::Skipped { why: Denied, is_folder: false }, 0)),
                    false => self.committed(&mut blobs, head, new),
                });
                let old = old.transpose()?;
                // Of a file that is too large to compare, git's word is taken.
                if old != new.map(Entry::bare) || old.is_some_and(|old| old.obstacle().is_some()) {
                    differences.push(Difference::new(path.clone(), old, new));
                }
            }
            for MovedSubmodule { path, from, to } in &status.submodules {
                let [old, new] = [from, to].map(|it| it.as_deref().map(|it| self.submodule_at(it)));
                if from != to {
                    differences.push(Difference::new(
                        path.clone(),
                        old.transpose()?,
                        new.transpose()?,
                    ));
                }
            }
        }
        differences.sort_by(|a, b| a.path.cmp(&b.path));
        let submodules = statuses.into_iter().flat_map(|it| it.submodules).map(|it| it.path);
        Ok(Comparison { submodules: submodules.collect(), ..self.comparison(&differences)? })
    }

    fn committed(&self, blobs: &mut Blobs, head: &Committed, new: Option<Entry>) -> Result<Entry> {
        // Git knows only whether a file is executable.
        let usual = if head.is_executable() { 0o755 } else { 0o644 };
        let file = new.filter(|new| !matches!(new.content, Content::Link(_)));
        let mode = file.filter(|_| !head.mode_changed).map_or(usual, |file| file.mode);
        // Where git itself turns LF into CRLF, that is no change.
        let on_disk = file.and_then(|file| file.blob()).map(|blob| self.objects.get(&blob));
        let has_crlf = on_disk.transpose()?.is_some_and(|bytes| bytes.contains(&b'\r'));
        let skipped = |why| Entry::new(Content::Skipped { why, is_folder: false }, mode);
        Ok(match blobs.read(head, self.limits.file_bytes, has_crlf)? {
            Blob::Bytes(target) if head.is_symlink() => {
                Entry::new(Content::Link(self.objects.put(&target)?), 0o777)
            }
            Blob::Bytes(bytes) => Entry::new(Content::File(self.objects.put(&bytes)?), mode),
            Blob::TooLarge => skipped(TooLarge),
            Blob::Missing => skipped(Unreadable),
        })
    }

    /// The line that `git diff` shows for a submodule.
    fn submodule_at(&self, commit: &str) -> Result<Entry> {
        let line = format!("Subproject commit {commit}\n");
        Ok(Entry::new(Content::File(self.objects.put(line.as_bytes())?), 0o644))
    }
}

impl From<GitError> for SnapshotError {
    fn from(error: GitError) -> Self {
        Self::Git(error.cause())
    }
}
