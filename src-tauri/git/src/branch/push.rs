//! Pushing: first a plan that names where it goes, and then exactly that.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{GitError, Result};
use crate::run::Git;
use crate::terminal::Watcher;

/// Under `branch.NAME`: the remote's name for it, where the user chose another than its own.
const PUSHED_AS: &str = "lecternPushedAs";
/// Likewise its remote, where that is not the usual one.
const PUSHED_TO: &str = "lecternPushedTo";
const LISTED_COMMITS: &str = "--max-count=50";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RemoteBranch {
    pub remote: String,
    pub branch: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Push {
    pub branch: String,
    pub commit: String,
    pub to: RemoteBranch,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PushPlan {
    pub push: Push,
    pub remotes: Vec<String>,
    /// Where the remote's branch was when we last heard. Nothing if the push makes it.
    pub remote_commit: Option<String>,
    pub outgoing: CommitList,
    /// Those that only the remote's branch has, which a forced push would remove from it.
    pub incoming: CommitList,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct CommitList {
    pub count: u32,
    /// The short id, the author and the subject of the latest.
    pub latest: Vec<(String, String, String)>,
}

impl RemoteBranch {
    pub(crate) fn tracking_ref(&self) -> String {
        format!("refs/remotes/{self}")
    }
}

impl fmt::Display for RemoteBranch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.remote, self.branch)
    }
}

impl Git {
    /// Where the current branch goes unless the user says otherwise. That is never an upstream of
    /// another name, which git gives a branch that began from it, whatever `push.default` says.
    pub(crate) fn usual_push(&self) -> Result<Push> {
        let (branch, remotes) = (self.require_branch()?, self.require_remotes()?);
        if let Some(url) = self.push_remote(&branch).filter(|it| it.contains(':')) {
            return Err(unnamed_remote(&url));
        }
        let unborn = || GitError::Other("There is no commit to push yet. Commit first.".into());
        let commit = self.commit("HEAD").ok_or_else(unborn)?;
        let name = self.remote_name(&branch);
        let tracked = self.upstream_of(&branch).filter(|it| it.branch == name).map(|it| it.remote);
        let chosen = self.branch_setting(&branch, PUSHED_TO);
        let choices = [self.push_remote(&branch), chosen, tracked, Some("origin".into())];
        let remote = choices.into_iter().flatten().find(|it| remotes.contains(it));
        let remote = remote.unwrap_or_else(|| remotes[0].clone());
        Ok(Push { branch, commit, to: RemoteBranch { remote, branch: name } })
    }

    /// What a remote calls a local branch.
    pub(crate) fn remote_name(&self, branch: &str) -> String {
        self.branch_setting(branch, PUSHED_AS).unwrap_or_else(|| branch.to_owned())
    }

    fn push_remote(&self, branch: &str) -> Option<String> {
        self.branch_setting(branch, "pushRemote").or_else(|| self.setting("remote.pushDefault"))
    }

    /// Changes nothing, and asks no remote.
    pub fn plan_push(&self, to: Option<RemoteBranch>) -> Result<PushPlan> {
        let usual = self.usual_push()?;
        let push = Push { to: to.unwrap_or(usual.to), ..usual };
        self.check_remote_branch(&push.to)?;
        let remote_commit = self.commit(&push.to.tracking_ref());
        let whole_remote = format!("--remotes={}", push.to.remote);
        let there = remote_commit.as_ref().unwrap_or(&whole_remote);
        let outgoing = self.list_commits(&[&push.commit, "--not", there])?;
        let incoming = match &remote_commit {
            Some(there) => self.list_commits(&[there, "--not", &push.commit])?,
            None => CommitList::default(),
        };
        Ok(PushPlan { push, remotes: self.remotes()?, remote_commit, outgoing, incoming })
    }

    /// With a `lease`, it overwrites the remote's branch, but only if that is still at this commit.
    pub fn push(&self, push: &Push, lease: Option<&str>, watcher: &dyn Watcher) -> Result<()> {
        let Push { branch, commit, to } = push;
        self.check_remote_branch(to)?;
        let source = format!("refs/heads/{branch}");
        if self.commit(&source).as_ref() != Some(commit) {
            return Err(GitError::Other(format!(
                "The branch {branch} has changed meanwhile. Check its commits, and push again."
            )));
        }
        let target = format!("refs/heads/{}", to.branch);
        let mut args = vec!["push".to_owned()];
        args.extend(lease.map(|lease| format!("--force-with-lease={target}:{lease}")));
        args.extend(self.should_track(push).then(|| "--set-upstream".to_owned()));
        args.extend(["--".into(), to.remote.clone(), format!("{source}:{target}")]);
        let ended = self.watch(&args, watcher)?;
        if ended.succeeded {
            // Git keeps no note of it in a clone of one branch, as a shallow one is.
            if let Err(error) = self.run(&["update-ref", &to.tracking_ref(), commit]) {
                tracing::info!(%error, "a branch was pushed, but does not show as pushed");
            }
            return self.remember_name(push).and_then(|()| self.remember_remote(push));
        }
        if !ended.lines.iter().any(|line| line.trim_start().starts_with("! [rejected]")) {
            return Err(ended.error());
        }
        // So that the next plan shows what is in the way.
        self.fetch_branch(to, watcher)?;
        Err(GitError::Other(format!("Nothing was pushed, since {to} has changed on the remote.")))
    }

    /// One who pulls from one place and pushes to another keeps their upstream.
    fn should_track(&self, Push { branch, to, .. }: &Push) -> bool {
        let Some(upstream) = self.upstream_of(branch) else { return true };
        let pushes_elsewhere = self.push_remote(branch).is_some()
            || self.setting("push.default").is_some_and(|it| it == "current");
        upstream.branch != *branch && upstream != *to && !pushes_elsewhere
    }

    /// The name of a local branch, such as `main`, does not become the usual one for another.
    fn remember_name(&self, Push { branch, to, .. }: &Push) -> Result<()> {
        let key = format!("branch.{branch}.{PUSHED_AS}");
        let is_local = self.commit(&format!("refs/heads/{}", to.branch)).is_some();
        if !is_local {
            self.run(&["config", &key, &to.branch])?;
        } else if self.setting(&key).is_some() {
            self.run(&["config", "--unset", &key])?;
        }
        Ok(())
    }

    /// So that the next push, and the pull request, go through a fork too. A branch that is
    /// already on its usual remote stays there, since a push elsewhere is then a deployment.
    fn remember_remote(&self, Push { branch, to, .. }: &Push) -> Result<()> {
        let key = format!("branch.{branch}.{PUSHED_TO}");
        if self.setting(&key).is_some() {
            self.run(&["config", "--unset", &key])?;
        }
        let usual = self.usual_push().ok().filter(|it| it.branch == *branch).map(|it| it.to);
        if usual.is_some_and(|it| {
            it.branch == to.branch
                && it.remote != to.remote
                && self.commit(&it.tracking_ref()).is_none()
        }) {
            self.run(&["config", &key, &to.remote])?;
        }
        Ok(())
    }

    pub(super) fn check_remote_branch(&self, it: &RemoteBranch) -> Result<()> {
        if it.remote.contains(':') {
            return Err(unnamed_remote(&it.remote));
        }
        if !self.require_remotes()?.contains(&it.remote) {
            let unknown = format!("No remote is named \"{}\". Choose another.", it.remote);
            return Err(GitError::Other(unknown));
        }
        self.check_branch_name(&it.branch)
    }

    fn list_commits(&self, range: &[&str]) -> Result<CommitList> {
        let log = ["log", "--no-show-signature", "--format=%h%x00%an%x00%s", LISTED_COMMITS];
        let listed = self.line(&[&log[..], range, &["--"]].concat())?;
        let commit = |line: &str| {
            let mut parts = line.split('\0').map(str::to_owned);
            Some((parts.next()?, parts.next()?, parts.next()?))
        };
        let latest = listed.lines().filter_map(commit).collect();
        Ok(CommitList { count: self.count_commits(range)?, latest })
    }
}

/// `gh pr checkout` gives a fork's branch such a remote.
fn unnamed_remote(url: &str) -> GitError {
    GitError::Other(format!(
        "This branch's remote is an address, {url}, and Lectern needs one with a name. Add it with `git remote add`, and put its name in the branch's `remote` and `pushRemote` with `git config --edit`."
    ))
}
