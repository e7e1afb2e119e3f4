//! Plans the undo of a worktree's last transfer. Edits made since then stay.

use std::collections::BTreeSet;

use super::branch::{Step, commits_between, name_of};
use super::journal::{Journal, Moved};
use super::merge::merge;
use super::plan::Trees;
use super::planner::Planner;
use super::trees::{is_under, overlay, tree_on_disk, whole_tree};
use crate::error::{GitError, Result};
use crate::run::Git;

impl Planner<'_> {
    pub fn plan_undo(&mut self) -> Result<()> {
        let none = || GitError::Other("This worktree has no landing or update to undo.".into());
        let last = Journal::read(&self.own)?.records.pop().ok_or_else(none)?;
        self.plan.undoes = Some(last.summary.transfer);
        let (receiver, _) = self.sides();
        for part in last.parts {
            let git = receiver.at(receiver.folder.join(&part.prefix)).with_scratch_index()?;
            let Trees { before, after, .. } = part.trees;
            if [&before, &after].iter().any(|it| git.object(&format!("{it}^{{tree}}")).is_none()) {
                return Err(GitError::Other("Git has since cleared away the files as they were. Take the changes back by hand.".into()));
            }
            if self.plan.is_inward() {
                whole_tree(&git)?;
            }
            let now = tree_on_disk(&git, &after, &[&before])?;
            let mut merged = merge(&git, &after, &now, &before)?;
            // However an update's conflicts were settled, those files go back whole.
            let whole: BTreeSet<_> = part.conflicts.into_iter().map(|it| it.path.into()).collect();
            merged.tree = overlay(&git, &merged.tree, &before, &whole)?;
            merged.conflicts.retain(|file| !is_under(file, &whole));
            self.add_part(git, &part.prefix, now, before, merged)?;
        }
        let Some(Moved { from, to }) = last.moved else { return Ok(()) };
        let branch = last.summary.branch.unwrap_or_default();
        let short = |commit: &str| commit.chars().take(10).collect::<String>();
        let range = format!("{}..{}", short(&from), short(&to));
        if receiver.commit("HEAD").as_ref() != Some(&to) || name_of(&receiver) != branch {
            self.refuse(format!("The branch {branch} has moved on since, or is no longer checked out. Undo its later commits first, or use `git revert` on `{range}`."));
        } else if is_pushed(&receiver, &branch, &to)? {
            self.refuse(format!("The branch {branch} has been pushed since, so others may have these commits. Use `git revert` on `{range}`."));
        } else {
            self.plan.commits = commits_between(&receiver, &from, &to)?;
            self.plan_branch_move(to, Step::To(from))?;
        }
        Ok(())
    }
}

fn is_pushed(git: &Git, branch: &str, commit: &str) -> Result<bool> {
    let mut names =
        Vec::from([branch, &git.remote_name(branch)].map(|it| format!("refs/remotes/*/{it}")));
    let upstream = git.line(&["rev-parse", "--symbolic-full-name", "@{upstream}"]).ok();
    names.extend(upstream.filter(|name| name.starts_with("refs/remotes/")));
    let names = names.iter().map(String::as_str);
    let args: Vec<_> = ["for-each-ref", "--contains", commit].into_iter().chain(names).collect();
    Ok(!git.run(&args)?.is_empty())
}
