//! Merges two checkouts of one repository. Both become git trees as they are on disk, and git
//! merges those in its object store, so a conflict touches no file.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::trees::{commit, overlay};
use crate::error::{GitError, Result};
use crate::run::{Git, fields, path, text};

#[derive(Default)]
pub struct Merged {
    /// Where lines conflict, it has both sides between markers.
    pub tree: String,
    pub conflicts: BTreeSet<PathBuf>,
    /// Where a file meets a folder, git moves it to one of these names.
    pub asides: BTreeSet<PathBuf>,
    /// What the markers call our side.
    pub our_label: String,
}

impl Merged {
    pub fn clean(tree: &str) -> Self {
        Self { tree: tree.to_owned(), ..Self::default() }
    }

    /// Its tree, with each file that conflicts as `other` has it.
    pub fn settled_by(&self, git: &Git, other: &str) -> Result<String> {
        overlay(git, &self.tree, other, &(&self.conflicts | &self.asides))
    }
}

/// Takes three trees.
pub fn merge(git: &Git, base: &str, ours: &str, theirs: &str) -> Result<Merged> {
    if theirs == base || theirs == ours {
        return Ok(Merged::clean(ours));
    } else if ours == base {
        return Ok(Merged::clean(theirs));
    }
    // Until git 2.45 it takes only commits, and finds their base by itself.
    let base = commit(git, base, None)?;
    merge_commits(git, &commit(git, ours, Some(&base))?, &commit(git, theirs, Some(&base))?)
}

pub fn merge_commits(git: &Git, ours: &str, theirs: &str) -> Result<Merged> {
    let args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ours, theirs];
    let output = git.clone().with_setting("merge.conflictStyle", "zdiff3").output(&args, &[])?;
    let mut printed = fields(&output.stdout);
    let (tree, code) = match (printed.next(), output.status.code()) {
        (Some(tree), Some(code @ (0 | 1))) => (text(tree), code),
        // Its code for arguments that it does not know.
        (_, Some(129)) => {
            return Err(GitError::Other("Applying needs git 2.38 or later. Update git.".into()));
        }
        _ => return Err(GitError::said(&output.stderr)),
    };
    let mut merged = Merged { tree, our_label: ours.to_owned(), ..Merged::default() };
    for name in printed {
        let without = |side: &str| name.strip_suffix(format!("~{side}").as_bytes());
        let plain = without(ours).or_else(|| without(theirs));
        merged.asides.extend(plain.map(|_| path(name).to_owned()));
        merged.conflicts.insert(path(plain.unwrap_or(name)).into());
    }
    if code == 1 && merged.conflicts.is_empty() {
        return Err(GitError::Other("The two sides have moved a folder in different ways. Move it to the same place on both.".into()));
    }
    Ok(merged)
}

pub fn is_ancestor(git: &Git, older: &str, newer: &str) -> bool {
    git.run(&["merge-base", "--is-ancestor", older, newer]).is_ok()
}
