//! Pull requests: on GitHub through the user's `gh`, and elsewhere as a page to open.

mod address;
mod checks;
mod gh;
mod requests;
mod reviews;

use address::Address;
pub use checks::{CheckState, PullRequestCheck};
use gh::Gh;
pub use requests::{PullRequest, PullRequestBase, PullRequestState, PullRequestText};
pub use reviews::ReviewThread;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::branch::{Push, RemoteBranch};
use crate::error::{GitError, Result};
use crate::run::{Git, text};

/// What the forge has for the current branch.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ForgeView {
    /// `gh` cannot be used, for this reason. The page makes a request.
    Page { url: String, reason: String },
    /// A new request could go to any of `bases`, of which the first is the likeliest.
    Known { request: Option<PullRequest>, bases: Vec<PullRequestBase> },
}

/// The current branch, on the GitHub repository that it is pushed to.
pub struct Forge {
    git: Git,
    gh: Gh,
    /// Such as "owner/name".
    repository: String,
    push: Push,
}

impl Git {
    pub fn forge_view(&self) -> Result<ForgeView> {
        let (push, address) = self.pushed_to()?;
        match Gh::for_host(self, &address.host) {
            Ok(gh) => Forge { git: self.clone(), gh, repository: address.path, push }.view(),
            Err(reason) => {
                Ok(ForgeView::Page { url: address.new_request_page(&push.to.branch), reason })
            }
        }
    }

    pub fn forge(&self) -> Result<Forge> {
        let (push, address) = self.pushed_to()?;
        let gh = Gh::for_host(self, &address.host).map_err(GitError::Other)?;
        Ok(Forge { git: self.clone(), gh, repository: address.path, push })
    }

    /// The messages of the commits that a request to `base` would have, the oldest first, and a
    /// summary of the files that they change.
    pub fn proposed_commits(&self, base: &PullRequestBase) -> Result<(Vec<String>, String)> {
        let mut remotes = self.remotes()?;
        remotes.sort_by_cached_key(|remote| !self.is_remote_for(remote, &base.repository));
        let tracked =
            remotes.into_iter().map(|remote| RemoteBranch { remote, branch: base.branch.clone() });
        let mut names =
            tracked.map(|it| it.tracking_ref()).chain([format!("refs/heads/{}", base.branch)]);
        let Some(start) = names.find_map(|name| self.commit(&name)) else {
            let unknown =
                format!("No branch is named \"{}\" here. Fetch, or choose another.", base.branch);
            return Err(GitError::Other(unknown));
        };
        let log = ["log", "-z", "--no-show-signature", "--no-merges", "--reverse", "--format=%B"];
        let log =
            self.line(&[&log[..], &["--max-count=100", "HEAD", "--not", &start, "--"]].concat())?;
        let messages = log.split_terminator('\0').map(|it| it.trim().to_owned()).collect();
        let stat = ["diff", "--no-color", "--stat=120,100,100", &format!("{start}...HEAD"), "--"];
        Ok((messages, self.line(&stat)?))
    }

    /// The repository's template for a request's body, as it is committed.
    pub fn pull_request_template(&self) -> Result<Option<String>> {
        let names = self.line(&[
            "ls-tree",
            "--full-tree",
            "--name-only",
            "HEAD",
            ".",
            ".github/",
            "docs/",
        ])?;
        let is_template = |path: &&str| {
            path.rsplit('/')
                .next()
                .is_some_and(|it| it.eq_ignore_ascii_case("pull_request_template.md"))
        };
        let read = |path| self.line(&["cat-file", "blob", &format!("HEAD:{path}")]);
        names.lines().find(is_template).map(read).transpose()
    }

    fn pushed_to(&self) -> Result<(Push, Address)> {
        let push = self.usual_push()?;
        let Some(address) = self.address_of(&push.to.remote) else {
            return Err(GitError::Other(format!(
                "The remote {} is not on a forge, so it takes no pull requests. Push to it instead.",
                push.to.remote
            )));
        };
        Ok((push, address))
    }

    /// Where `insteadOf` leads to a folder, the URL as it is written still names the forge.
    fn address_of(&self, remote: &str) -> Option<Address> {
        let used = self.line(&["remote", "get-url", "--push", "--", remote]).ok();
        let written = || Address::parse(&self.setting(&format!("remote.{remote}.url"))?);
        let mut address = used.and_then(|url| Address::parse(&url)).or_else(written)?;
        if address.scheme == "ssh" {
            // A full name can lead ssh to a gateway, which has no pages.
            let is_alias =
                |real: &String| !address.host.contains('.') || real.ends_with("github.com");
            address.host =
                self.ssh_host_name(&address.host).filter(is_alias).unwrap_or(address.host);
        }
        if address.host == "ssh.github.com" {
            address.host = "github.com".into();
        }
        Some(address)
    }

    /// What an alias in the user's ssh configuration stands for. It connects to nothing.
    fn ssh_host_name(&self, alias: &str) -> Option<String> {
        let settings = text(&self.program("ssh").args(["-G", alias]).output().ok()?.stdout);
        settings.lines().find_map(|line| line.strip_prefix("hostname ")).map(str::to_owned)
    }

    fn is_remote_for(&self, remote: &str, repository: &str) -> bool {
        self.address_of(remote).is_some_and(|it| it.path.eq_ignore_ascii_case(repository))
    }
}
