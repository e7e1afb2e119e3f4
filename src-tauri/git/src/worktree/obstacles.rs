//! The changes that cannot be made by writing files.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::PathBuf;

use crate::entries::{Difference, Entry};
use crate::error::Result;
use crate::run::Git;
use crate::submodule;

pub enum Obstacle {
    OutsideCone,
    NotFilled,
    Stray,
    AddedOrRemoved,
    /// With the commit that the submodule should be at.
    Moved(String),
}

impl Obstacle {
    /// Why not, and what to do. A transfer that `is_inward` writes in the worktree.
    pub fn reason(&self, is_inward: bool) -> String {
        let (giver, receiver) =
            if is_inward { ("workspace", "worktree") } else { ("worktree", "workspace") };
        match self {
            Self::OutsideCone => format!(
                "The {receiver}'s sparse checkout leaves these out, so they cannot be deleted there. Bring their folder in with `git sparse-checkout add`."
            ),
            Self::NotFilled => format!(
                "The {receiver} has not filled these submodules, so their changes have nowhere to go. Run `git submodule update --init --recursive` there."
            ),
            Self::Stray => format!(
                "The {giver} has not filled these submodules, so git cannot see the files in their folders. Move those files elsewhere."
            ),
            Self::AddedOrRemoved => format!(
                "These are submodules or nested repositories that are added or removed. Commit them in the {giver}, and `git merge` its branch in the {receiver}."
            ),
            Self::Moved(commit) => format!(
                "The {giver} has this submodule at another commit, and Lectern moves no submodule. Run `git checkout {commit}` in the {receiver}'s copy of it."
            ),
        }
    }
}

fn is_submodule(side: &Option<Entry>) -> bool {
    side.as_ref().is_some_and(|entry| entry.mode == submodule::MODE)
}

/// `off_disk` are the files that the receiver's sparse checkout leaves out.
pub fn obstacle(git: &Git, change: &Difference, off_disk: &BTreeSet<PathBuf>) -> Option<Obstacle> {
    match [&change.old, &change.new].map(is_submodule) {
        [true, true] if git.folder.join(&change.path).join(".git").exists() => {
            change.new.as_ref().map(|entry| Obstacle::Moved(entry.id.clone()))
        }
        [true, true] => Some(Obstacle::NotFilled),
        [true, _] | [_, true] => Some(Obstacle::AddedOrRemoved),
        _ => (change.is_deleted() && off_disk.contains(&change.path))
            .then_some(Obstacle::OutsideCone),
    }
}

/// Whether a new file meets a folder of files that the index lacks, which git would replace
/// without a word if they are ignored.
pub fn would_bury(git: &Git, change: &Difference) -> Result<bool> {
    if !change.is_new() || is_submodule(&change.new) || !git.folder.join(&change.path).is_dir() {
        return Ok(false);
    }
    let list = ["--literal-pathspecs", "ls-files", "--others", "--"].map(OsStr::new);
    Ok(!git.run(&[&list[..], &[change.path.as_os_str()]].concat())?.is_empty())
}
