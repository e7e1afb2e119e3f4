//! The branch that is checked out: how it stands, and switching, pulling and pushing it.

mod ignored;
mod pull;
mod push;
mod status;
mod switch;
#[cfg(test)]
mod tests;

pub use pull::{PullOutcome, PullStrategy};
pub use push::{CommitList, Push, PushPlan, RemoteBranch};
pub use status::BranchStatus;
pub use switch::{ListedBranch, SwitchKind};

use crate::error::{GitError, Result};
use crate::run::Git;

impl Git {
    /// Nothing while `HEAD` is detached.
    pub fn current_branch(&self) -> Option<String> {
        let head = self.line(&["symbolic-ref", "--quiet", "HEAD"]).ok()?;
        head.strip_prefix("refs/heads/").map(str::to_owned)
    }

    fn require_branch(&self) -> Result<String> {
        let detached = "No branch is checked out. Switch to one, or create one here.";
        self.current_branch().ok_or_else(|| GitError::Other(detached.into()))
    }

    pub(crate) fn remotes(&self) -> Result<Vec<String>> {
        Ok(self.line(&["remote"])?.lines().map(str::to_owned).collect())
    }

    fn require_remotes(&self) -> Result<Vec<String>> {
        let none = "This repository has no remote. Add one with \"git remote add origin URL\".";
        let remotes = self.remotes()?;
        if remotes.is_empty() { Err(GitError::Other(none.into())) } else { Ok(remotes) }
    }

    fn branch_setting(&self, branch: &str, key: &str) -> Option<String> {
        self.setting(&format!("branch.{branch}.{key}"))
    }

    /// The branch that `branch` tracks. Its remote is "." if that is a local one.
    fn upstream_of(&self, branch: &str) -> Option<RemoteBranch> {
        let merge = self.branch_setting(branch, "merge")?;
        let remote = self.branch_setting(branch, "remote")?;
        Some(RemoteBranch { remote, branch: merge.strip_prefix("refs/heads/")?.to_owned() })
    }

    pub(crate) fn check_branch_name(&self, name: &str) -> Result<()> {
        match self.line(&["check-ref-format", "--branch", name]) {
            Ok(checked) if checked == name => Ok(()),
            _ => Err(GitError::Other(format!(
                "Git does not take \"{name}\" as the name of a branch. Choose another."
            ))),
        }
    }

    fn count_commits(&self, range: &[&str]) -> Result<u32> {
        let count = self.line(&[&["rev-list", "--count"], range, &["--"]].concat())?;
        Ok(count.parse().unwrap_or(u32::MAX))
    }
}
