//! Checkouts as git trees, and trees made from other trees. Nothing here touches a file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::entries::Difference;
use crate::error::{GitError, Result};
use crate::run::{Git, fields, path};

pub fn changed_paths(git: &Git, from: &str, to: &str) -> Result<BTreeSet<PathBuf>> {
    Ok(git.tree_differences(from, to)?.into_iter().map(|it| it.path).collect())
}

pub fn tree_of(git: &Git, commit: &str) -> Result<String> {
    git.line(&["rev-parse", "--verify", &format!("{commit}^{{tree}}")])
}

/// All of a checkout's files but the ignored. `git` needs a scratch index, as the next two do.
pub fn whole_tree(git: &Git) -> Result<String> {
    git.run(&["add", "--all"])?;
    write_tree(git)
}

/// The tracked files, and those untracked or ignored ones that are in a side's way.
pub fn tree_on_disk(git: &Git, base: &str, sides: &[&String]) -> Result<String> {
    git.run(&["add", "--update"])?;
    let is_no_folder =
        |part: &&Path| git.folder.join(part).symlink_metadata().is_ok_and(|it| !it.is_dir());
    for side in sides {
        let changed = changed_paths(git, base, side)?;
        git.stage(changed.iter().filter_map(|it| it.ancestors().filter(is_no_folder).last()))?;
    }
    write_tree(git)
}

/// The index, with those changed and untracked files that are `wanted`. It runs nothing inside a
/// nested repository, whose configuration the agent may have written, and leaves a new one out.
pub fn tree_with(git: &Git, mut wanted: impl FnMut(&Path, bool) -> bool) -> Result<String> {
    for (kind, is_tracked) in [("--modified", true), ("--others", false)] {
        let listed = git.run(&["ls-files", "-z", "--exclude-standard", kind])?;
        let files = fields(&listed).filter(|name| !name.ends_with(b"/")).map(path);
        git.stage(files.filter(|file| wanted(file, is_tracked)))?;
    }
    write_tree(git)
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
