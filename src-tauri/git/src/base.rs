//! A branch's work as a whole: the branch that it is for, and all that differs since it left that.

use crate::error::{GitError, Result};
use crate::history::FileChange;
use crate::run::Git;
use crate::status::{MovedSubmodule, Status};

const USUAL_NAMES: [&str; 3] = ["main", "master", "trunk"];

impl Git {
    /// The branch that work is merged into: `origin`'s default, or else one with a usual name.
    pub fn base_branch(&self) -> Option<String> {
        let remote = self.line(&["symbolic-ref", "--short", "refs/remotes/origin/HEAD"]).ok();
        let names = remote.into_iter().chain(self.setting("init.defaultBranch"));
        names.chain(USUAL_NAMES.map(String::from)).find(|name| self.commit(name).is_some())
    }

    /// The last commit that `HEAD` shares with `base`.
    pub fn fork_point(&self, base: &str) -> Result<String> {
        let refuse = |why: String| GitError::Other(format!("{why} Choose another base branch."));
        let tip =
            self.commit(base).ok_or_else(|| refuse(format!("No branch is named \"{base}\".")))?;
        let shared = self.local().line(&["merge-base", &tip, "HEAD"]);
        shared.map_err(|_| refuse(format!("This branch shares no commit with {base}.")))
    }

    /// Whether `commit` is in the history of `branch`.
    pub fn is_on_branch(&self, commit: &str, branch: &str) -> bool {
        let args = ["merge-base", "--is-ancestor", "--end-of-options", commit, branch];
        self.local().run(&args).is_ok()
    }

    /// Like [`Self::status`], as if `HEAD` were still at `commit`.
    pub fn status_since(&self, commit: &str) -> Result<Vec<Status>> {
        let mut statuses = self.status()?;
        let Some(own) = statuses.first_mut() else { return Ok(statuses) };
        for FileChange { path, from, to } in self.changes_between(commit, "HEAD")? {
            if from.iter().chain(&to).any(|side| side.is_submodule()) {
                let [from, to] =
                    [from, to].map(|side| side.filter(|it| it.is_submodule()).map(|it| it.id));
                match own.submodules.iter_mut().find(|moved| moved.path == path) {
                    Some(moved) => moved.from = from,
                    None => own.submodules.push(MovedSubmodule { path, from, to }),
                }
                continue;
            }
            let uncommitted = own.files.remove(&path).flatten();
            let from = from.map(|mut from| {
                from.mode_changed ^= uncommitted.is_some_and(|it| it.mode_changed);
                from
            });
            own.files.insert(path, from);
        }
        Ok(statuses)
    }
}
