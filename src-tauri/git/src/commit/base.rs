//! What a commit would go on top of, and taking the last one back.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Pending;
use crate::error::{GitError, Result};
use crate::run::{Git, text};

/// Where a checkout stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CommitBase {
    /// Absent while `HEAD` is detached.
    pub branch: Option<String>,
    /// Absent before the first commit.
    pub last: Option<LastCommit>,
    pub underway: Option<Underway>,
    /// What git would start the message with: a merge's, or the user's template.
    pub prepared_message: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LastCommit {
    pub id: String,
    pub parents: Vec<String>,
    pub message: String,
    /// A remote branch that has it, such as `origin/main`.
    pub pushed_to: Option<String>,
}

/// Work of git's that has stopped half-way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Underway {
    Merge,
    CherryPick,
    Revert,
    Rebase,
}

impl CommitBase {
    pub(super) fn read(git: &Git) -> Result<Self> {
        let own = git.printed_path(&["rev-parse", "--absolute-git-dir"])?;
        let named = [
            ("MERGE_HEAD", Underway::Merge),
            ("CHERRY_PICK_HEAD", Underway::CherryPick),
            ("REVERT_HEAD", Underway::Revert),
        ];
        let is_rebasing = ["rebase-merge", "rebase-apply"].iter().any(|it| own.join(it).exists());
        let underway = named.iter().find(|(name, _)| git.object(name).is_some()).map(|it| it.1);
        let template = git.printed_path(&["config", "--type=path", "--get", "commit.template"]);
        let drafts = ["SQUASH_MSG", "MERGE_MSG"].map(|name| own.join(name)).into_iter();
        let mut drafts = drafts.chain(template.map(|file| git.folder.join(file)));
        let prepared = match drafts.find_map(|file| std::fs::read(file).ok()) {
            Some(draft) => git.feed(&["stripspace", "--strip-comments"], &draft)?,
            None => Vec::new(),
        };
        let branch = git.line(&["symbolic-ref", "--quiet", "HEAD"]).ok();
        Ok(Self {
            branch: branch.map(|name| name.trim_start_matches("refs/heads/").to_owned()),
            last: git.commit("HEAD").map(|id| LastCommit::read(git, id)).transpose()?,
            underway: underway.or(is_rebasing.then_some(Underway::Rebase)),
            prepared_message: text(&prepared).trim_end().to_owned(),
        })
    }

    pub(super) fn head(&self) -> Option<&str> {
        self.last.as_ref().map(|last| &*last.id)
    }

    /// `HEAD`, or before the first commit the empty tree.
    pub(super) fn tree(&self, git: &Git) -> Result<String> {
        let empty = || git.line(&["hash-object", "-t", "tree", "/dev/null"]);
        self.head().map_or_else(empty, |head| Ok(head.to_owned()))
    }

    pub(super) fn check_same(&self, now: &Self) -> Result<()> {
        if (self.head(), &self.branch, self.underway) == (now.head(), &now.branch, now.underway) {
            return Ok(());
        }
        Err(GitError::Other(
            "The branch has moved since this was shown. Look over it, and try again.".into(),
        ))
    }
}

impl LastCommit {
    pub(super) fn read(git: &Git, id: String) -> Result<Self> {
        let format = ["--no-show-signature", "--encoding=UTF-8", "--format=%P%n%B"];
        let printed = git.line(&[&["log", "-1"], &format[..], &[&id, "--"]].concat())?;
        let (parents, message) = printed.split_once('\n').unwrap_or((&printed, ""));
        let names = "--format=%(refname:lstrip=2)";
        let holders = git.line(&["for-each-ref", names, "--contains", &id, "refs/remotes"])?;
        Ok(Self {
            parents: parents.split_whitespace().map(String::from).collect(),
            message: message.trim_end().to_owned(),
            pushed_to: holders.lines().find(|name| !name.ends_with("/HEAD")).map(String::from),
            id,
        })
    }
}

impl Git {
    /// The subjects of the latest commits, the latest first, without merges.
    pub fn recent_subjects(&self, most: usize) -> Result<Vec<String>> {
        let Some(head) = self.commit("HEAD") else { return Ok(Vec::new()) };
        let most = format!("-{most}");
        let args = ["log", &most, "--no-merges", "--no-show-signature", "--format=%s", &head, "--"];
        Ok(self.line(&args)?.lines().map(String::from).collect())
    }
}

impl Pending {
    /// Takes the last commit off its branch. Its changes are then staged, and no file is written.
    pub fn undo_last(&self) -> Result<()> {
        let (git, now) = (&self.git, CommitBase::read(&self.git)?);
        self.base.check_same(&now)?;
        let refuse = |why: &str| Err(GitError::Other(why.into()));
        let Some(last) = now.last else { return refuse("There is no commit yet.") };
        if let Some(remote) = last.pushed_to {
            return refuse(&format!(
                "The last commit is on {remote} already. Make a new commit that reverts it."
            ));
        }
        let is_whole = || git.line(&["rev-parse", "--is-shallow-repository"]) == Ok("false".into());
        match &last.parents[..] {
            _ if now.underway.is_some() => {
                refuse("A merge or a rebase is under way. Finish it, or abort it in a terminal.")
            }
            [parent] => {
                let why = "reset: moving to HEAD^";
                git.run(&["update-ref", "-m", why, "HEAD", parent, &last.id]).map(drop)
            }
            [] if now.branch.is_some() && is_whole() => {
                git.run(&["update-ref", "-d", "HEAD", &last.id]).map(drop)
            }
            [] => refuse("There is no earlier commit to go back to. Amend this one instead."),
            _ => refuse(
                "The last commit is a merge, which would be forgotten. Amend it, or use git reset in a terminal.",
            ),
        }
    }
}
