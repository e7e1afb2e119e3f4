//! Finding the current branch's pull request, and creating one.

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::address::escape;
use super::checks::PullRequestCheck;
use super::{Forge, ForgeView};
use crate::error::{GitError, Result};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PullRequest {
    pub number: u32,
    pub title: String,
    pub url: String,
    pub state: PullRequestState,
    pub base: PullRequestBase,
    /// The one that its checks are for.
    pub commit: String,
    /// Nothing if they could not be read.
    pub checks: Option<Vec<PullRequestCheck>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PullRequestState {
    Open,
    Draft,
    Merged,
    Closed,
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PullRequestBase {
    /// Such as "owner/name".
    pub repository: String,
    pub branch: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct PullRequestText {
    pub title: String,
    pub body: String,
}

#[derive(Deserialize)]
struct Repository {
    full_name: String,
    #[serde(default)]
    default_branch: String,
    parent: Option<Box<Repository>>,
}

#[derive(Deserialize)]
struct Listed {
    number: u32,
    title: String,
    html_url: String,
    state: String,
    #[serde(default)]
    draft: bool,
    merged_at: Option<String>,
    head: End,
    base: End,
}

#[derive(Deserialize)]
struct End {
    #[serde(rename = "ref")]
    branch: String,
    sha: String,
    /// Nothing for a fork that has been deleted.
    repo: Option<Repository>,
}

impl Listed {
    fn into_request(self, repository: &str) -> PullRequest {
        let state = match &*self.state {
            "open" if self.draft => PullRequestState::Draft,
            "open" => PullRequestState::Open,
            "closed" if self.merged_at.is_some() => PullRequestState::Merged,
            "closed" => PullRequestState::Closed,
            _ => PullRequestState::Unknown,
        };
        let base = PullRequestBase { repository: repository.into(), branch: self.base.branch };
        let Self { number, title, html_url: url, head, .. } = self;
        PullRequest { number, title, url, state, base, commit: head.sha, checks: None }
    }
}

impl Forge {
    pub(super) fn view(&self) -> Result<ForgeView> {
        let (mut request, bases) = self.find()?;
        if let Some(request) = &mut request {
            let checks = self.checks(request);
            request.checks = checks.inspect_err(|error| tracing::info!(%error, "no checks")).ok();
        }
        Ok(ForgeView::Known { request, bases })
    }

    pub(super) fn request(&self) -> Result<PullRequest> {
        let none = "This branch has no pull request. Create one first.";
        self.find()?.0.ok_or_else(|| GitError::Other(none.into()))
    }

    /// The branch must have been pushed.
    pub fn create(
        &self,
        base: &PullRequestBase,
        text: &PullRequestText,
        draft: bool,
    ) -> Result<PullRequest> {
        if text.title.trim().is_empty() {
            return Err(GitError::Other("Give the pull request a title.".into()));
        }
        let (own, bases) = self.repositories()?;
        if !bases.iter().any(|it| it.repository == base.repository) {
            let unrelated = format!("{own} is no fork of {}. Choose another.", base.repository);
            return Err(GitError::Other(unrelated));
        }
        let request = json!({
            "title": text.title.trim(), "body": text.body, "draft": draft,
            "base": base.branch, "head": self.head(&own), "head_repo": own,
        });
        let created: Listed =
            self.gh.post(&format!("repos/{}/pulls", base.repository), &request)?;
        Ok(created.into_request(&base.repository))
    }

    /// The open request, or else the latest that ended at a commit of this branch: a name is often
    /// used again. Anyone's fork can have a branch of the same name, so the repository must match.
    fn find(&self) -> Result<(Option<PullRequest>, Vec<PullRequestBase>)> {
        let (own, bases) = self.repositories()?;
        let mut ended = None;
        for PullRequestBase { repository, .. } in &bases {
            let query = format!("state=all&head={}", escape(&self.head(&own)));
            for listed in
                self.gh.get::<Vec<Listed>>(&format!("repos/{repository}/pulls?{query}"))?
            {
                let End { branch, sha, repo } = &listed.head;
                if *branch != self.push.to.branch
                    || repo.as_ref().is_none_or(|it| it.full_name != own)
                {
                    continue;
                }
                if listed.state != "closed" {
                    return Ok((Some(listed.into_request(repository)), bases.clone()));
                }
                if ended.is_none() && self.has_been_at(sha) {
                    ended = Some(listed.into_request(repository));
                }
            }
        }
        Ok((ended, bases))
    }

    /// The repository's present name, and those that take its requests: its parent, unless
    /// `gh repo set-default` chose otherwise, and itself.
    fn repositories(&self) -> Result<(String, Vec<PullRequestBase>)> {
        let mut own: Repository = self.gh.get(&format!("repos/{}", escape(&self.repository)))?;
        let (name, parent) = (own.full_name.clone(), own.parent.take().map(|it| *it));
        let base = |it: Repository| PullRequestBase {
            repository: it.full_name,
            branch: it.default_branch,
        };
        let mut bases: Vec<_> = parent.into_iter().chain([own]).map(base).collect();
        let resolved = self.git.setting(&format!("remote.{}.gh-resolved", self.push.to.remote));
        if resolved.is_some_and(|it| it == "base") {
            bases.reverse();
        }
        Ok((name, bases))
    }

    /// Such as "owner:branch".
    fn head(&self, repository: &str) -> String {
        let owner = repository.split('/').next().unwrap_or(repository);
        format!("{owner}:{}", self.push.to.branch)
    }

    fn has_been_at(&self, commit: &str) -> bool {
        let name = format!("refs/heads/{}", self.push.branch);
        let past = || self.git.line(&["rev-list", "--walk-reflogs", &name, "--"]);
        self.push.commit == commit || past().is_ok_and(|past| past.lines().any(|it| it == commit))
    }
}
