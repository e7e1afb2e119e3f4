//! What a worktree and its workspace last had in common, from which each merge starts.
//!
//! That is their last common commit, until an update or a landing passes on what no commit holds.
//! Either side can throw that away again, and must not then be taken to have deleted it.

use super::Worktree;
use super::merge::{is_ancestor, merge};
use super::trees::{changed_paths, overlay, tree_of};
use crate::error::Result;
use crate::run::Git;

pub struct Base {
    /// The tree that has none of the worktree's own work.
    pub first: String,
    /// What the workspace had committed at that time.
    committed: String,
    /// The commit that holds `first`, where an update made it.
    pub updated: Option<String>,
    /// The tree that was last passed on whole.
    pub applied: Option<String>,
}

impl Base {
    pub fn at(git: &Git, commit: &str, applied: Option<String>) -> Result<Self> {
        let first = tree_of(git, commit)?;
        Ok(Self { committed: first.clone(), first, updated: None, applied })
    }

    /// The first, with as much of what was applied before as the `receiver` still has.
    pub fn tree(&self, git: &Git, receiver: &str) -> Result<String> {
        let Some(applied) = &self.applied else { return Ok(self.first.clone()) };
        let again = merge(git, &self.first, receiver, applied)?;
        // What applying it again would bring back is what the receiver has thrown away.
        let kept = merge(git, &again.settled_by(git, receiver)?, applied, receiver)?;
        let mut lost = &kept.conflicts | &kept.asides;
        if !again.conflicts.is_empty() {
            // Such a file was edited further, unless it is back as it was committed.
            lost.extend(&again.conflicts - &changed_paths(git, &self.committed, receiver)?);
        }
        overlay(git, &kept.tree, &self.first, &lost)
    }
}

impl Worktree {
    /// `tree` is the worktree as it is now.
    ///
    /// It may have begun on commits that the workspace lacks. Those count as its own work only
    /// `with_history`, which is for joining the two branches.
    pub(super) fn base(
        &self,
        workspace: &Git,
        own: &Git,
        tree: &str,
        with_history: bool,
    ) -> Result<Base> {
        let shared = own.commit("HEAD");
        let shared = shared.and_then(|head| workspace.line(&["merge-base", "HEAD", &head]).ok());
        let (updated, applied) = (own.commit(&self.updated_ref()), own.object(&self.applied_ref()));
        let counts = |shared: &String| {
            with_history || updated.is_some() || is_ancestor(own, &self.start, shared)
        };
        let shared = shared.filter(counts).unwrap_or_else(|| self.start.clone());
        // An update's commit has the workspace's `HEAD` of that time as its parent.
        let Some(updated) = updated.filter(|it| is_ancestor(own, &shared, it)) else {
            return Base::at(own, &shared, applied);
        };
        let brought = changed_paths(own, &shared, &updated)?;
        if !brought.is_empty() && brought.is_disjoint(&changed_paths(own, &shared, tree)?) {
            return Base::at(own, &shared, None);
        }
        let (first, committed) = (tree_of(own, &updated)?, tree_of(own, &format!("{updated}^"))?);
        Ok(Base { first, committed, updated: Some(updated), applied })
    }
}
