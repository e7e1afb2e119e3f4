//! Fetching, and bringing what was fetched into the branch. Only the second touches the files.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::push::RemoteBranch;
use crate::error::{GitError, Result};
use crate::run::{Git, fields, path, split, text};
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
    /// A forced push has removed commits from the upstream, and so the rebase has left them out.
    Rewritten {
        dropped: u32,
        /// The commit that the branch was at, which has them.
        former: String,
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
        let choice = |key: &str| self.line(&["config", "--type=bool-or-str", "--get", key]).ok();
        let rebase = choice(&format!("branch.{branch}.rebase")).or_else(|| choice("pull.rebase"));
        let is_configured = self.setting("pull.ff").map_or(rebase.is_some(), |it| it != "only");
        let rebases = match strategy {
            Some(strategy) => strategy == PullStrategy::Rebase,
            None => is_configured && rebase.as_ref().is_some_and(|it| it != "false"),
        };
        let dropped = if rebases { self.commits_removed_from(fetched)? } else { 0 };
        let former = self.commit("HEAD").filter(|_| dropped > 0);
        if behind == 0 && dropped == 0 {
            return Ok(PullOutcome::Pulled { commits: 0 });
        }
        let mut args = match strategy {
            // `git pull` finds no fork point for a ref that is fetched already.
            _ if dropped > 0 => {
                let keeps_merges = matches!(rebase.as_deref(), Some("merges" | "m"));
                let mut args = vec!["rebase", "--fork-point"];
                args.extend(keeps_merges.then_some("--rebase-merges"));
                args
            }
            Some(PullStrategy::Merge) => vec!["pull", "--no-rebase", "--ff", "."],
            Some(PullStrategy::Rebase) => vec!["pull", "--rebase", "--ff", "."],
            None if ahead == 0 || is_configured => vec!["pull", "."],
            None => return Ok(PullOutcome::Diverged { ahead, behind }),
        };
        args.push(fetched);
        self.top()?.check_ignored_files(fetched, rebases)?;
        let was_rebasing = self.is_rebasing()?;
        let pulled = self.perform(&args, watcher);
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
        pulled.map(|()| match former {
            Some(former) => PullOutcome::Rewritten { dropped, former },
            None => PullOutcome::Pulled { commits: behind },
        })
    }

    /// The files that the merge changed go back, and no others.
    pub fn abort_merge(&self, watcher: &dyn Watcher) -> Result<()> {
        // Git takes back all that is staged, and refuses a merged file that has been edited since.
        if let Some(result) = self.object("MERGE_HEAD").and(self.object("AUTO_MERGE")) {
            let git = self.top()?;
            let changed = git.tree_differences("HEAD", &result)?;
            let merged: HashSet<_> = changed.iter().map(|it| &*it.path).collect();
            let edited = git.run(&["diff-files", "--name-only", "-z", "--diff-filter=u"])?;
            git.stage(fields(&edited).map(path).filter(|file| merged.contains(file)))?;
            let staged = git.index_differences("HEAD", false)?;
            let apart = staged.iter().filter(|it| !it.is_conflict && !merged.contains(&*it.path));
            git.set_entries(&result, apart.map(|it| (&*it.path, it.old.as_ref())))?;
            git.refresh_index()?;
        }
        self.perform(&["merge", "--abort"], watcher)
    }

    /// How many of the branch's commits `fetched` once had, and has lost to a forced push.
    fn commits_removed_from(&self, fetched: &str) -> Result<u32> {
        match self.line(&["merge-base", "--fork-point", fetched, "HEAD"]) {
            Ok(fork) => self.count_commits(&[&fork, "--not", fetched]),
            Err(_) => Ok(0),
        }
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
