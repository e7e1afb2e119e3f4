//! Removes a worktree, once the user has seen what is only there.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::run::{Git, fields, text};
use super::{Result, Worktree, WorktreeError};

/// The work that only a worktree has.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Leftovers {
    pub uncommitted: Vec<String>,
    /// A folder that is ignored whole is named once, with a closing slash.
    pub ignored: Vec<String>,
    /// Commits that only its branch has, each as its id and subject. The branch is then kept.
    pub unmerged: Vec<String>,
    /// Commits that are on no branch at all.
    pub detached: Vec<String>,
}

impl Worktree {
    /// What removing it would lose, or leave behind.
    pub fn leftovers(&self) -> Result<Leftovers> {
        let git = self.git()?;
        let all = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules=none"];
        let status =
            git.run(&[&["status", "--porcelain", "-z", "--no-renames"], &all[..]].concat())?;
        let mut found = Leftovers::default();
        for entry in fields(&status) {
            let is_ignored = entry.starts_with(b"!!");
            let list = if is_ignored { &mut found.ignored } else { &mut found.uncommitted };
            list.push(text(entry.get(3..).unwrap_or_default()));
        }
        found.unmerged = only_in(&git, &self.branch_ref(), &format!("--exclude={}", self.branch))?;
        found.detached = only_in(&git, "HEAD", "--branches")?;
        Ok(found)
    }

    /// Refuses if it holds anything but the leftovers that were `named` to the user.
    pub fn remove(&self, workspace: &Path, named: &Leftovers) -> Result<()> {
        if self.leftovers()? != *named {
            let reason = "Nothing was removed, because the worktree has changed since you looked. Close this, and look again.";
            return Err(WorktreeError(reason.into()));
        }
        let git = Git::at_top_of(workspace)?;
        git.run(&["worktree", "remove", "--force", &self.folder.to_string_lossy()])?;
        git.run(&["update-ref", "-d", &self.applied_ref()])?;
        if named.unmerged.is_empty()
            && let Err(error) = git.run(&["branch", "--delete", "--force", &self.branch])
        {
            tracing::info!(%error, "a worktree's branch was renamed, or is in use elsewhere");
        }
        Ok(())
    }
}

/// The commits of `tip` that no branch or tag has. `selection` can leave a branch out.
fn only_in(git: &Git, tip: &str, selection: &str) -> Result<Vec<String>> {
    let Some(tip) = git.commit(tip) else { return Ok(Vec::new()) };
    let others = ["--not", selection, "--branches", "--remotes", "--tags", "--"];
    let commits = git.line(&[&["rev-list", "--oneline", &tip], &others[..]].concat())?;
    Ok(commits.lines().map(str::to_owned).collect())
}
