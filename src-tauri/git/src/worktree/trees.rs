//! Checkouts as git trees, and trees made from other trees. Nothing here touches a file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::entries::Difference;
use crate::error::{GitError, Result};
use crate::run::{Git, fields, joined, path};

pub fn changed_paths(git: &Git, from: &str, to: &str) -> Result<BTreeSet<PathBuf>> {
    Ok(git.tree_differences(from, to)?.into_iter().map(|it| it.path).collect())
}

pub fn tree_of(git: &Git, commit: &str) -> Result<String> {
    git.line(&["rev-parse", "--verify", &format!("{commit}^{{tree}}")])
}

/// All of a checkout's files but the ignored. `git` needs a scratch index, as the next two do.
pub fn whole_tree(git: &Git) -> Result<String> {
    stage_tracked(git, |_| true)?;
    for repository in stage_untracked(git, |_| true)? {
        // As the commit that it is at.
        git.stage([&*repository]).map_err(|_| {
            GitError::Other(format!(
                "{} is a repository with no commit. Commit in it, or add it to .gitignore.",
                git.folder.join(&repository).display()
            ))
        })?;
    }
    write_tree(git)
}

/// The tracked files, and those untracked or ignored ones that are in a side's way.
pub fn tree_on_disk(git: &Git, base: &str, sides: &[&String]) -> Result<String> {
    stage_tracked(git, |_| true)?;
    let is_no_folder =
        |part: &&Path| git.folder.join(part).symlink_metadata().is_ok_and(|it| !it.is_dir());
    for side in sides {
        let changed = changed_paths(git, base, side)?;
        git.stage(changed.iter().filter_map(|it| it.ancestors().filter(is_no_folder).last()))?;
    }
    write_tree(git)
}

/// The index, with those changed and untracked files that are `wanted`. It leaves out a new nested
/// repository.
pub fn tree_with(git: &Git, mut wanted: impl FnMut(&Path, bool) -> bool) -> Result<String> {
    stage_tracked(git, |file| wanted(file, true))?;
    stage_untracked(git, |file| wanted(file, false))?;
    write_tree(git)
}

/// Not `git add`, which runs git inside each nested repository, whose configuration the agent may
/// have written.
fn stage_tracked(git: &Git, mut wanted: impl FnMut(&Path) -> bool) -> Result<()> {
    let listed =
        git.run(&["diff-files", "-0", "-z", "--name-status", "--ignore-submodules=dirty"])?;
    let listed: Vec<_> = fields(&listed).collect();
    let (mut gone, mut present) = (Vec::new(), Vec::new());
    for &[status, name] in listed.as_chunks().0 {
        let files = if status == b"D" { &mut gone } else { &mut present };
        files.extend(wanted(path(name)).then_some(path(name)));
    }
    if !gone.is_empty() {
        // By force, since a symlink may have taken the place of their folder.
        git.feed(&["update-index", "--force-remove", "-z", "--stdin"], &joined(gone))?;
    }
    git.stage(present)
}

/// Gives the nested repositories, which it passes over.
fn stage_untracked(git: &Git, mut wanted: impl FnMut(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let listed = git.run(&["ls-files", "-z", "--exclude-standard", "--others"])?;
    let files = fields(&listed).filter(|name| !name.ends_with(b"/")).map(path);
    git.stage(files.filter(|file| wanted(file)))?;
    let repositories = fields(&listed).filter_map(|name| name.strip_suffix(b"/"));
    Ok(repositories.map(|name| path(name).into()).collect())
}

pub fn write_tree(git: &Git) -> Result<String> {
    // A partial clone would otherwise fetch all that lies outside its cone.
    git.line(&["write-tree", "--missing-ok"])
}

/// Puts the new side of each difference in the index, which holds `tree`.
pub fn take_changes(git: &Git, tree: &str, changes: &[Difference]) -> Result<()> {
    git.set_entries(tree, changes.iter().map(|it| (&*it.path, it.new.as_ref())))
}

/// `tree`, with the new side of each difference.
pub fn edited(git: &Git, tree: &str, changes: &[Difference]) -> Result<String> {
    if changes.is_empty() {
        return Ok(tree.to_owned());
    }
    let scratch = tempfile::tempdir().map_err(GitError::not_run)?;
    let mut git = git.clone().with_variable("GIT_INDEX_FILE", scratch.path().join("index"));
    git.scratch = Some(Arc::new(scratch));
    for key in ["core.sparseCheckout", "index.sparse", "core.splitIndex"] {
        git = git.with_setting(key, "false");
    }
    git.run(&["read-tree", tree])?;
    take_changes(&git, tree, changes)?;
    write_tree(&git)
}

/// `tree`, with what `other` has at and under `paths`.
pub fn overlay(git: &Git, tree: &str, other: &str, paths: &BTreeSet<PathBuf>) -> Result<String> {
    if paths.is_empty() {
        return Ok(tree.to_owned());
    }
    let mut changes = git.tree_differences(tree, other)?;
    changes.retain(|it| is_under(&it.path, paths));
    edited(git, tree, &changes)
}

pub fn is_under(file: &Path, paths: &BTreeSet<PathBuf>) -> bool {
    file.ancestors().any(|it| paths.contains(it))
}

/// A commit of `tree` that no branch has. The same arguments give the same one.
pub fn commit(git: &Git, tree: &str, parent: Option<&str>) -> Result<String> {
    let tree = format!("{tree}^{{tree}}");
    let mut args = vec!["commit-tree", "--no-gpg-sign", "-m", "Merge", &tree];
    args.extend(parent.into_iter().flat_map(|parent| ["-p", parent]));
    let git = git.clone().with_setting("user.name", "Lectern");
    let git = git.with_setting("user.email", "lectern@localhost");
    let date = "2000-01-01T00:00:00Z";
    git.with_variable("GIT_AUTHOR_DATE", date).with_variable("GIT_COMMITTER_DATE", date).line(&args)
}

pub fn label(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().into_owned()
}
