//! Listing branches, and checking one out.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{GitError, Result};
use crate::run::Git;
use crate::terminal::Watcher;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedBranch {
    pub name: String,
    pub kind: SwitchKind,
    /// Of its last commit.
    pub subject: String,
    /// Here or in another worktree.
    pub is_checked_out: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SwitchKind {
    Local,
    /// Such as "origin/topic", for which a local branch is made that tracks it.
    Remote,
    /// It starts at `HEAD`, and tracks nothing.
    New,
}

impl Git {
    /// Local branches, then the remote ones that have no local namesake, each with the latest first.
    pub fn branches(&self) -> Result<Vec<ListedBranch>> {
        let mut branches = self.branches_under("refs/heads", SwitchKind::Local)?;
        let local: HashSet<_> = branches.iter().map(|it| it.name.clone()).collect();
        let mut remote = self.branches_under("refs/remotes", SwitchKind::Remote)?;
        remote.retain(|it| it.name.split_once('/').is_some_and(|(_, name)| !local.contains(name)));
        branches.extend(remote);
        Ok(branches)
    }

    fn branches_under(&self, folder: &str, kind: SwitchKind) -> Result<Vec<ListedBranch>> {
        let format =
            "--format=%(symref) %(refname:lstrip=2) %(if)%(worktreepath)%(then)*%(end) %(subject)";
        let listed = self.line(&["for-each-ref", "--sort=-committerdate", format, folder])?;
        let branch = |line: &str| {
            let ["", name, mark, subject] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            let (name, subject) = (name.into(), subject.into());
            Some(ListedBranch { name, kind, subject, is_checked_out: !mark.is_empty() })
        };
        Ok(listed.lines().filter_map(branch).collect())
    }

    /// Uncommitted changes come along. Git refuses if any would be overwritten.
    pub fn switch(&self, name: &str, kind: SwitchKind, watcher: &dyn Watcher) -> Result<()> {
        self.check_branch_name(name)?;
        let own = ["HEAD", "--not", "--branches", "--remotes", "--tags"];
        let leaves_detached = !matches!(kind, SwitchKind::New) && self.current_branch().is_none();
        if leaves_detached && self.count_commits(&own)? > 0 {
            let reason = "This checkout has commits that no branch has, and switching would leave them behind. Type a new name first, to keep them on a branch.";
            return Err(GitError::Other(reason.into()));
        }
        let remote = format!("refs/remotes/{name}");
        let args: &[&str] = match kind {
            SwitchKind::Local => &["--no-guess", name],
            SwitchKind::Remote => &["--track", &remote],
            SwitchKind::New => &["--no-track", "--create", name],
        };
        // An ignored file, such as `.env`, has no other copy.
        self.perform(&[&["switch", "--no-overwrite-ignore"], args].concat(), watcher)
    }
}
