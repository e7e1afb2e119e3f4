//! Copies into a new worktree the ignored files that `.worktreeinclude` lists.

use std::io::Error;
use std::path::Path;

use crate::error::failed_at;
use crate::run::{fields, path};
use crate::terminal::check;
use crate::{Git, GitError, Result, Watcher};

pub fn copy_listed(workspace: &Git, worktree: &Path, watcher: &dyn Watcher) -> Result<()> {
    let patterns = "--exclude-per-directory=.worktreeinclude";
    let listed = workspace.run(&["ls-files", "-z", "--others", "--ignored", patterns])?;
    let ignored = workspace.output(&["check-ignore", "-z", "--stdin"], &listed)?;
    // It exits with 1 when none is ignored.
    if !matches!(ignored.status.code(), Some(0 | 1)) {
        return Err(GitError::said(&ignored.stderr));
    }
    fields(&ignored.stdout).map(path).try_for_each(|file| {
        check(watcher)?;
        let from = workspace.folder.join(file);
        copy(&from, &worktree.join(file), worktree).map_err(failed_at(&from))
    })?;
    check(watcher)
}

fn copy(from: &Path, to: &Path, worktree: &Path) -> std::io::Result<()> {
    let kind = from.symlink_metadata()?.file_type();
    // A folder here is another repository. What the base commit has at the path comes first.
    if kind.is_dir() || to.symlink_metadata().is_ok() {
        return Ok(());
    }
    if to.ancestors().take_while(|&folder| folder != worktree).any(Path::is_symlink) {
        return Err(Error::other("in the worktree, a symbolic link is in its way"));
    }
    std::fs::create_dir_all(to.parent().unwrap_or(worktree))?;
    match kind.is_symlink() {
        true => std::os::unix::fs::symlink(from.read_link()?, to),
        false => std::fs::copy(from, to).map(drop),
    }
}
