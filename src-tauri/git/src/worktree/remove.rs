//! Removes a worktree, once the user has seen what is only there.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Worktree;
use crate::error::{GitError, Result};
use crate::run::{Git, fields, path, text};

/// The work that only a worktree has, in its submodules too.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Leftovers {
    pub uncommitted: Vec<String>,
    /// Those of them whose changes the workspace lacks.
    pub unlanded: Vec<String>,
    /// A folder that is ignored whole is named once, with a closing slash.
    pub ignored: Vec<String>,
    /// Commits that only its branch has, each as its id and subject. The branch is then kept.
    pub unmerged: Vec<String>,
    /// Commits that are on no branch at all.
    pub detached: Vec<String>,
    /// Commits of a submodule that neither its remote nor the workspace has, each after its path.
    pub in_submodules: Vec<String>,
}

impl Worktree {
    /// What removing it would lose, or leave behind.
    pub fn leftovers(&self, workspace: &Git) -> Result<Leftovers> {
        let git = self.git(workspace)?;
        let mut found = Leftovers {
            unmerged: only_in(&git, &self.branch_ref(), &format!("--exclude={}", self.branch))?,
            detached: only_in(&git, "HEAD", "--branches")?,
            ..Leftovers::default()
        };
        found.gather(&git, Some(&workspace.top()?), Path::new(""))?;
        if !found.uncommitted.is_empty() {
            // One that is not among them may be under a name that the workspace has given it.
            let all: BTreeSet<_> = found.uncommitted.iter().cloned().collect();
            let lacking = self.lacking(workspace).filter(|it| it.is_subset(&all));
            let is_lost = |file: &&String| lacking.as_ref().is_none_or(|it| it.contains(*file));
            found.unlanded = found.uncommitted.iter().filter(is_lost).cloned().collect();
        }
        Ok(found)
    }

    /// The files that landing would change. Nothing if that cannot be told.
    fn lacking(&self, workspace: &Git) -> Option<BTreeSet<String>> {
        let plan = self.plan(workspace).ok()?;
        let files = plan.files.into_iter().map(|file| file.path).chain(plan.conflicts);
        (plan.refusals.is_empty() && plan.unsettled.is_empty()).then(|| files.collect())
    }

    /// Refuses if it holds anything but the leftovers that were `named` to the user.
    pub fn remove(&self, workspace: &Git, named: &Leftovers) -> Result<()> {
        if self.leftovers(workspace)? != *named {
            let reason = "Nothing was removed, because the worktree has changed since you looked. Close this, and look again.";
            return Err(GitError::Other(reason.into()));
        }
        let (git, own) = (workspace.top()?, self.git(workspace)?);
        let keeps_branch = !named.unmerged.is_empty();
        let keeps_modules =
            keeps_branch && !named.in_submodules.is_empty() && self.set_modules_aside(&git)?;
        if let Err(error) =
            git.run(&["worktree", "remove", "--force", &self.folder.to_string_lossy()])
        {
            if keeps_modules {
                self.take_modules_back(&own)?;
            }
            return Err(error);
        }
        self.forget_applied(&git)?;
        if !keeps_branch
            && let Err(error) = git.run(&["branch", "--delete", "--force", &self.branch])
        {
            tracing::info!(%error, "a worktree's branch was renamed, or is in use elsewhere");
        }
        Ok(())
    }

    /// Forgets what it had in common with the workspace, beyond their commits.
    pub(super) fn forget_transfers(&self, git: &Git) -> Result<()> {
        let deletions = format!("delete {}\ndelete {}\n", self.applied_ref(), self.updated_ref());
        git.feed(&["update-ref", "--stdin"], deletions.as_bytes()).map(drop)
    }

    fn forget_applied(&self, git: &Git) -> Result<()> {
        self.forget_transfers(git)?;
        let mut filled = git.submodules()?.into_iter().filter_map(|it| it.open_in(git));
        filled.try_for_each(|inner| self.forget_applied(&inner))
    }
}

impl Leftovers {
    /// Adds those of a checkout that lies at `prefix`, and which the workspace has as `model`.
    fn gather(&mut self, git: &Git, model: Option<&Git>, prefix: &Path) -> Result<()> {
        let name = |file: &Path| prefix.join(file).to_string_lossy().into_owned();
        let all = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules=none"];
        let status = [&["status", "--porcelain", "-z", "--no-renames"], &all[..]].concat();
        for entry in fields(&git.with_scratch_index()?.run(&status)?) {
            let is_ignored = entry.starts_with(b"!!");
            let list = if is_ignored { &mut self.ignored } else { &mut self.uncommitted };
            list.push(name(path(entry.get(3..).unwrap_or_default())));
        }
        for submodule in git.submodules()? {
            let label = name(&submodule.path);
            if let Some(inner) = submodule.open_in(git) {
                let model = model.and_then(|model| submodule.open_in(model));
                let commits = unshared(&inner, model.as_ref())?;
                self.in_submodules.extend(commits.lines().map(|it| format!("{label}: {it}")));
                self.gather(&inner, model.as_ref(), &prefix.join(&submodule.path))?;
            } else if submodule.has_stray_files(git) {
                self.uncommitted.push(format!("{label}/"));
            }
        }
        Ok(())
    }
}

/// The commits of `tip` that no branch or tag has. `selection` can leave a branch out.
fn only_in(git: &Git, tip: &str, selection: &str) -> Result<Vec<String>> {
    let Some(tip) = git.commit(tip) else { return Ok(Vec::new()) };
    let others = ["--not", selection, "--branches", "--remotes", "--tags", "--"];
    let commits = git.line(&[&["rev-list", "--oneline", &tip], &others[..]].concat())?;
    Ok(commits.lines().map(str::to_owned).collect())
}

/// A submodule's commits, a line each, that neither its remotes nor `model` can reach.
fn unshared(git: &Git, model: Option<&Git>) -> Result<String> {
    let list = ["rev-list", "--oneline", "--all", "--stdin", "--not", "--remotes"];
    let Some(model) = model else { return git.line(&list) };
    let tips = model.line(&["rev-list", "--no-walk", "--all"])?;
    let known: String = tips.lines().map(|tip| format!("^{tip}\n")).collect();
    Ok(text(&git.clone().borrowing_from(model)?.feed(&list, known.as_bytes())?))
}
