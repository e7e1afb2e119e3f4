//! Copies into a new worktree the ignored files that `.worktreeinclude` lists.

use std::io::Error;
use std::path::Path;

use crate::error::{GitError, Result, failed_at};
use crate::run::{Git, fields, path};
use crate::terminal::{Watcher, check};

/// Says of an absolute path in the workspace's repository whether its agent may not read it.
pub type IsDenied<'a> = &'a dyn Fn(&Path) -> bool;

/// How many of the files that are left out a warning names.
const NAMED: usize = 20;

/// Gives a warning if any is denied. That stays behind, since other sessions could read its copy.
pub fn copy_listed(
    workspace: &Git,
    worktree: &Path,
    is_denied: IsDenied,
    watcher: &dyn Watcher,
) -> Result<Option<String>> {
    let patterns = "--exclude-per-directory=.worktreeinclude";
    let listed = workspace.run(&["ls-files", "-z", "--others", "--ignored", patterns])?;
    let ignored = workspace.output(&["check-ignore", "-z", "--stdin"], &listed)?;
    // It exits with 1 when none is ignored.
    if !matches!(ignored.status.code(), Some(0 | 1)) {
        return Err(GitError::said(&ignored.stderr));
    }
    let (denied, open): (Vec<_>, Vec<_>) =
        fields(&ignored.stdout).map(path).partition(|file| is_denied(&workspace.folder.join(file)));
    open.into_iter().try_for_each(|file| {
        check(watcher)?;
        let from = workspace.folder.join(file);
        copy(&from, &worktree.join(file), worktree).map_err(failed_at(&from))
    })?;
    check(watcher)?;
    Ok((!denied.is_empty()).then(|| denied_warning(&denied)))
}

fn denied_warning(files: &[&Path]) -> String {
    let mut names = Vec::from_iter(files.iter().take(NAMED).map(|it| it.display().to_string()));
    names.extend((files.len() > NAMED).then(|| format!("and {} more", files.len() - NAMED)));
    format!(
        "A permission profile denies these files of .worktreeinclude, so they were not copied: other sessions could read them here. If the worktree needs them, copy them yourself.\n{}",
        names.join("\n")
    )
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
