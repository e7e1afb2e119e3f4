//! Fetching, and bringing what was fetched into the branch. Only the second touches the files.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::push::RemoteBranch;
use crate::error::{GitError, Result};
use crate::run::{Git, fields, split, text};
use crate::terminal::Watcher;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PullStrategy {
    Merge,
    Rebase,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PullOutcome {
    Pulled {
        commits: u32,
    },
    /// Each side has commits of its own, and no strategy was given or configured. Nothing changed.
    Diverged {
        ahead: u32,
        behind: u32,
    },
    /// These files have conflict markers, and a merge is under way if `merging`.
    Conflicts {
        files: Vec<String>,
        merging: bool,
    },
    /// The rebase met conflicts in these files, and was taken back.
    RebaseAborted {
        files: Vec<String>,
    },
}

impl Git {
    pub fn fetch(&self, watcher: &dyn Watcher) -> Result<()> {
        self.require_remotes()?;
        self.perform(&["fetch", "--all"], watcher)
    }

    /// Brings what we know of one branch up to date, even in a clone that leaves it out.
    pub(super) fn fetch_branch(&self, from: &RemoteBranch, watcher: &dyn Watcher) -> Result<()> {
        // As a pattern, it also forgets a branch that is gone.
        let refspec = format!("+refs/heads/{}*:{}*", from.branch, from.tracking_ref());
        let options = ["fetch", "--prune", "--no-prune-tags", "--"];
        self.perform(&[&options[..], &[&from.remote, &refspec]].concat(), watcher)
    }

    /// Fetches `from`, or else the upstream, and gives the name for [`Self::integrate`].
    pub fn fetch_for_pull(
        &self,
        from: Option<RemoteBranch>,
        watcher: &dyn Watcher,
    ) -> Result<String> {
        let branch = self.require_branch()?;
        let Some(from) = from.or_else(|| self.upstream_of(&branch)) else {
            return Err(GitError::Other(format!(
                "The branch {branch} has no upstream to pull from. Pushing it gives it one."
            )));
        };
        if from.remote == "." {
            return Ok(format!("refs/heads/{}", from.branch));
        }
        self.check_remote_branch(&from)?;
        self.fetch_branch(&from, watcher)?;
        match self.commit(&from.tracking_ref()) {
            Some(_) => Ok(from.tracking_ref()),
            None => Err(GitError::Other(format!(
                "The branch {from} is gone. Switch to another branch, or push this one again."
            ))),
        }
    }

    /// With no `strategy`, the user's configuration chooses, as for `git pull`.
    pub fn integrate(
        &self,
        fetched: &str,
        strategy: Option<PullStrategy>,
        watcher: &dyn Watcher,
    ) -> Result<PullOutcome> {
        let branch = self.require_branch()?;
        let (ahead, behind) = match self.commit("HEAD") {
            Some(_) => (
                self.count_commits(&["HEAD", "--not", fetched])?,
                self.count_commits(&[fetched, "--not", "HEAD"])?,
            ),
            None => (0, self.count_commits(&[fetched])?),
        };
        if behind == 0 {
            return Ok(PullOutcome::Pulled { commits: 0 });
        }
        let is_configured = || {
            let rebase =
                self.branch_setting(&branch, "rebase").or_else(|| self.setting("pull.rebase"));
            match self.setting("pull.ff") {
                Some(fast_forward) => fast_forward != "only",
                None => rebase.is_some(),
            }
        };
        let options: &[&str] = match strategy {
            Some(PullStrategy::Merge) => &["--no-rebase", "--ff"],
            Some(PullStrategy::Rebase) => &["--rebase", "--ff"],
            None if ahead == 0 || is_configured() => &[],
            None => return Ok(PullOutcome::Diverged { ahead, behind }),
        };
        let was_rebasing = self.is_rebasing()?;
        let pulled = self.perform(&[&["pull"], options, &[".", fetched]].concat(), watcher);
        let files = self.conflicted_files()?;
        if !was_rebasing && self.is_rebasing()? {
            self.run(&["rebase", "--abort"])?;
            if !files.is_empty() {
                return Ok(PullOutcome::RebaseAborted { files });
            }
        } else if !files.is_empty() {
            let merging = self.own_path("MERGE_HEAD")?.exists();
            return Ok(PullOutcome::Conflicts { files, merging });
        }
        pulled.map(|()| PullOutcome::Pulled { commits: behind })
    }

    pub fn abort_merge(&self, watcher: &dyn Watcher) -> Result<()> {
        self.perform(&["merge", "--abort"], watcher)
    }

    fn is_rebasing(&self) -> Result<bool> {
        Ok(self.own_path("rebase-merge")?.exists() || self.own_path("rebase-apply")?.exists())
    }

    fn conflicted_files(&self) -> Result<Vec<String>> {
        let listed = self.run(&["ls-files", "--unmerged", "-z", "--", ":/"])?;
        let mut files: Vec<_> = fields(&listed).map(|it| text(split(it, b'\t').1)).collect();
        files.dedup();
        Ok(files)
    }
}
