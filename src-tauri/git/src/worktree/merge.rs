//! Merges two checkouts of one repository. Both become git trees as they are on disk, and git
//! merges those in its object store, so a conflict touches no file.

use std::collections::BTreeSet;
use std::path::Path;

use crate::error::{GitError, Result};
use crate::run::{Git, fields, joined, path, text};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trees {
    pub workspace: String,
    pub worktree: String,
    pub merged: String,
}

/// All of a worktree's files but the ignored. `git` needs a scratch index.
pub fn whole_tree(git: &Git) -> Result<String> {
    git.run(&["add", "--all"])?;
    write_tree(git)
}

/// Merges what `worktree` has changed since `base`, or since what was last `applied`, into the
/// workspace. That needs a scratch index, which is left as the workspace is on disk.
/// Also gives the paths that conflict.
pub fn merge_into(
    git: &Git,
    mut base: String,
    applied: Option<String>,
    worktree: String,
) -> Result<(Trees, BTreeSet<String>)> {
    let sides: Vec<_> = applied.iter().chain([&worktree]).collect();
    let workspace = tree_on_disk(git, &base, &sides)?;
    if let Some(applied) = applied {
        // What was applied before is not brought again, unless the user has thrown it away.
        let (again, conflicts) = merge(git, &base, &workspace, &applied)?;
        if again == workspace || !conflicts.is_empty() {
            base = applied;
        }
    }
    let (merged, conflicts) = merge(git, &base, &workspace, &worktree)?;
    Ok((Trees { workspace, worktree, merged }, conflicts))
}

/// A commit of `tree` that no branch has.
pub fn commit(git: &Git, tree: &str, parent: Option<&str>) -> Result<String> {
    let tree = format!("{tree}^{{tree}}");
    let mut args = vec!["commit-tree", "--no-gpg-sign", "-m", "Merge", &tree];
    args.extend(parent.into_iter().flat_map(|parent| ["-p", parent]));
    let git = git.clone().with_setting("user.name", "Lectern");
    git.with_setting("user.email", "lectern@localhost").line(&args)
}

/// The workspace's tracked files, and those untracked or ignored ones that are in a side's way.
fn tree_on_disk(git: &Git, base: &str, sides: &[&String]) -> Result<String> {
    git.run(&["add", "--update"])?;
    let is_no_folder =
        |part: &&Path| git.folder.join(part).symlink_metadata().is_ok_and(|it| !it.is_dir());
    for side in sides {
        let changed = git.run(&["diff-tree", "-r", "-z", "--name-only", base, side])?;
        let in_the_way =
            fields(&changed).filter_map(|it| path(it).ancestors().filter(is_no_folder).last());
        git.feed(&["update-index", "--add", "--replace", "-z", "--stdin"], &joined(in_the_way))?;
    }
    write_tree(git)
}

fn write_tree(git: &Git) -> Result<String> {
    // A partial clone would otherwise fetch all that lies outside its cone.
    git.line(&["write-tree", "--missing-ok"])
}

/// The merged tree, and the paths that conflict.
fn merge(git: &Git, base: &str, ours: &str, theirs: &str) -> Result<(String, BTreeSet<String>)> {
    // Until git 2.45 it takes only commits, and finds their base by itself.
    let base = commit(git, base, None)?;
    let (ours, theirs) = (commit(git, ours, Some(&base))?, commit(git, theirs, Some(&base))?);
    let args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", &ours, &theirs];
    let output = git.output(&args, &[])?;
    let mut printed = fields(&output.stdout).map(text);
    let (tree, code) = match (printed.next(), output.status.code()) {
        (Some(tree), Some(code @ (0 | 1))) => (tree, code),
        // Its code for arguments that it does not know.
        (_, Some(129)) => {
            return Err(GitError::Other("Applying needs git 2.38 or later. Update git.".into()));
        }
        _ => return Err(GitError::said(&output.stderr)),
    };
    // Where a file meets a folder, git names it after the commit that it came from.
    let plain =
        |name: String| name.replace(&format!("~{ours}"), "").replace(&format!("~{theirs}"), "");
    let conflicts: BTreeSet<_> = printed.map(plain).collect();
    if code == 1 && conflicts.is_empty() {
        return Err(GitError::Other("The two sides have moved a folder in different ways. Move it to the same place on both.".into()));
    }
    Ok((tree, conflicts))
}
