//! Checkouts as git trees, and trees made from other trees. Nothing here touches a file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{GitError, Result};
use crate::run::{Git, fields, joined, path, text};
use crate::status::ABSENT;

/// A path that differs between two trees.
pub struct Difference {
    pub path: PathBuf,
    pub old_mode: String,
    pub mode: String,
    pub object: String,
}

impl Difference {
    pub fn is_new(&self) -> bool {
        self.old_mode == ABSENT
    }

    pub fn is_deleted(&self) -> bool {
        self.mode == ABSENT
    }
}

pub fn differences(git: &Git, from: &str, to: &str) -> Result<Vec<Difference>> {
    let raw = git.run(&["diff-tree", "-r", "-z", "--raw", "--ignore-submodules=none", from, to])?;
    let raw: Vec<_> = fields(&raw).collect();
    let read = |&[columns, name]: &[&[u8]; 2]| {
        let columns = text(columns);
        let [old_mode, mode, _, object, _] = columns[1..].split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let [old_mode, mode, object] = [old_mode, mode, object].map(str::to_owned);
        Some(Difference { path: path(name).into(), old_mode, mode, object })
    };
    Ok(raw.as_chunks().0.iter().filter_map(read).collect())
}

pub fn changed_paths(git: &Git, from: &str, to: &str) -> Result<BTreeSet<PathBuf>> {
    Ok(differences(git, from, to)?.into_iter().map(|it| it.path).collect())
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
        add(git, changed.iter().filter_map(|it| it.ancestors().filter(is_no_folder).last()))?;
    }
    write_tree(git)
}

/// The index, with those changed and untracked files that are `wanted`. It runs nothing inside a
/// nested repository, whose configuration the agent may have written, and leaves a new one out.
pub fn tree_with(git: &Git, mut wanted: impl FnMut(&Path, bool) -> bool) -> Result<String> {
    for (kind, is_tracked) in [("--modified", true), ("--others", false)] {
        let listed = git.run(&["ls-files", "-z", "--exclude-standard", kind])?;
        let files = fields(&listed).filter(|name| !name.ends_with(b"/")).map(path);
        add(git, files.filter(|file| wanted(file, is_tracked)))?;
    }
    write_tree(git)
}

fn add<'a>(git: &Git, files: impl Iterator<Item = &'a Path>) -> Result<()> {
    let files = joined(files);
    if !files.is_empty() {
        git.feed(&["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], &files)?;
    }
    Ok(())
}

pub fn write_tree(git: &Git) -> Result<String> {
    // A partial clone would otherwise fetch all that lies outside its cone.
    git.line(&["write-tree", "--missing-ok"])
}

/// Puts the new side of each difference in the index.
pub fn stage(git: &Git, changes: &[Difference]) -> Result<()> {
    let entry = |it: &Difference| {
        [format!("{} {}\t", it.mode, it.object).into_bytes(), joined([&*it.path])].concat()
    };
    let entries: Vec<_> = changes.iter().flat_map(entry).collect();
    git.feed(&["update-index", "-z", "--index-info"], &entries).map(drop)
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
    stage(&git, changes)?;
    write_tree(&git)
}

/// `tree`, with what `other` has at and under `paths`.
pub fn overlay(git: &Git, tree: &str, other: &str, paths: &BTreeSet<PathBuf>) -> Result<String> {
    if paths.is_empty() {
        return Ok(tree.to_owned());
    }
    let mut changes = differences(git, tree, other)?;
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
