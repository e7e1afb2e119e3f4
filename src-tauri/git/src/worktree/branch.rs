//! Moves the branch of the checkout that receives a transfer. What is staged there stays staged.

use std::io::Write;

use super::merge::{is_ancestor, merge, merge_commits};
use super::planner::Planner;
use super::trees::{label, take_changes, tree_of, write_tree};
use crate::error::{GitError, Result};
use crate::run::Git;
use crate::terminal::Watcher;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BranchMove {
    pub from: String,
    pub step: Step,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// A commit that exists.
    To(String),
    Merge {
        other: String,
        tree: String,
        message: String,
    },
    Commit {
        tree: String,
    },
}

impl Planner<'_> {
    pub fn plan_branch_move(&mut self, from: String, step: Step) -> Result<()> {
        let (receiver, _) = self.sides();
        let place = if self.plan.is_inward() { "worktree" } else { "workspace" };
        if let Some(reason) = under_way(&receiver, place)? {
            self.refuse(reason);
        }
        let lock = receiver.own_path("index.lock")?;
        if lock.exists() {
            let lock = lock.display();
            self.refuse(format!("Another git is at work in the {place}. Wait for it, or if none runs, delete `{lock}`."));
        }
        self.plan.branch = Some(name_of(&receiver));
        self.plan.branch_move = Some(BranchMove { from, step });
        Ok(())
    }

    /// Has the receiver's branch, at `head`, take the commits up to `tip`, and gives its new tree.
    ///
    /// Where the commits conflict, the merge takes each file from the tree in which that is
    /// `settled`. Without one, the branch stays where it is.
    pub fn plan_join(
        &mut self,
        head: &str,
        tip: &str,
        settled: Option<&str>,
    ) -> Result<Option<String>> {
        let (receiver, giver) = self.sides();
        let (tree, step) = if is_ancestor(&receiver, head, tip) {
            (tree_of(&receiver, tip)?, Step::To(tip.to_owned()))
        } else {
            let merged = merge_commits(&receiver, head, tip)?;
            let tree = match settled {
                _ if merged.conflicts.is_empty() => merged.tree.clone(),
                Some(settled) => merged.settled_by(&receiver, settled)?,
                None => return Ok(None),
            };
            self.plan.is_merge = true;
            self.plan.entangled = merged.conflicts.iter().map(label).collect();
            let message = format!("Merge branch '{}' into {}", name_of(&giver), name_of(&receiver));
            (tree.clone(), Step::Merge { other: tip.to_owned(), tree, message })
        };
        self.plan.commits = commits_between(&receiver, head, tip)?;
        self.plan_branch_move(head.to_owned(), step)?;
        Ok(Some(tree))
    }
}

impl BranchMove {
    /// Leaves the index for [`Self::follow`]. Only a new commit takes the `message`.
    pub fn make(&self, git: &Git, message: &str, watcher: &dyn Watcher) -> Result<()> {
        let to = match &self.step {
            Step::To(commit) => commit.clone(),
            Step::Merge { other, tree, message } => {
                let mut args = vec!["commit-tree", "-p", &self.from, "-p", other, "-m", message];
                let signs = git.line(&["config", "--type=bool", "commit.gpgSign"]);
                args.extend(signs.is_ok_and(|it| it == "true").then_some("-S"));
                args.push(tree);
                let ended = git.watch(&args, watcher)?;
                let made = ended.lines.last().filter(|_| ended.succeeded);
                made.cloned().ok_or_else(|| ended.error())?
            }
            Step::Commit { tree } => {
                let git = git.with_scratch_index()?;
                let staged = write_tree(&git)?;
                take_changes(&git, &staged, &git.tree_differences(&staged, tree)?)?;
                let mut file = tempfile::NamedTempFile::new().map_err(GitError::not_run)?;
                file.write_all(message.as_bytes()).map_err(GitError::not_run)?;
                let file = file.path().to_string_lossy();
                return git.perform(&["commit", "--quiet", "--file", &file], watcher);
            }
        };
        git.run(&["update-ref", "-m", "merge: by Lectern", "HEAD", &to, &self.from]).map(drop)
    }

    /// Brings the index along, now that the branch is at `to`.
    pub fn follow(&self, git: &Git, to: &str) -> Result<()> {
        let (staged, to) = (write_tree(&git.with_scratch_index()?)?, tree_of(git, to)?);
        let wanted = merge(git, &tree_of(git, &self.from)?, &staged, &to)?.settled_by(git, &to)?;
        let changes = git.tree_differences(&staged, &wanted)?;
        take_changes(git, &staged, &changes)?;
        if git.line(&["config", "--type=bool", "core.sparseCheckout"]).is_ok_and(|it| it == "true")
        {
            let kept = changes.iter().filter(|it| !it.is_deleted()).map(|it| &*it.path);
            let off_disk = kept.filter(|it| git.folder.join(it).symlink_metadata().is_err());
            git.unflag("--skip-worktree", off_disk)?;
        }
        git.refresh_index()
    }
}

/// Why the branch of the checkout at `place` is not to be relied on, if it is not.
pub fn under_way(git: &Git, place: &str) -> Result<Option<String>> {
    let own = git.printed_path(&["rev-parse", "--absolute-git-dir"])?;
    let signs = [
        ("MERGE_HEAD", "merge"),
        ("rebase-merge", "rebase"),
        ("rebase-apply", "rebase"),
        ("CHERRY_PICK_HEAD", "cherry-pick"),
        ("REVERT_HEAD", "revert"),
    ];
    if let Some((_, verb)) = signs.into_iter().find(|(file, _)| own.join(file).exists()) {
        return Ok(Some(format!(
            "A {verb} is under way in the {place}. Finish it, or run `git {verb} --abort` there."
        )));
    }
    let has_conflicts = !git.run(&["ls-files", "--unmerged"])?.is_empty();
    Ok(has_conflicts.then(|| {
        format!("Git has unmerged files in the {place}. Settle them, and `git add` them there.")
    }))
}

/// The branch that is checked out, or `HEAD`.
pub fn name_of(git: &Git) -> String {
    git.head().and_then(|(_, branch)| branch).unwrap_or_else(|| "HEAD".into())
}

/// Those that `to` has and `from` lacks, the latest first.
pub fn commits_between(git: &Git, from: &str, to: &str) -> Result<Vec<String>> {
    let commits = git.line(&["rev-list", "--oneline", to, "--not", from, "--"])?;
    Ok(commits.lines().map(str::to_owned).collect())
}
