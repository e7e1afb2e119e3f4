//! The branch that a session's work is compared with.

use lectern_config::blocking;
use lectern_git::worktree;
use lectern_model::{Code, Result, SessionId};

use super::{edit_ledger, ledger};
use crate::hub::Engine;

const SHORT_HASH: usize = 10;

/// The one that the user chose. Failing that, what a worktree began from, or the default branch.
pub(super) async fn base_branch(engine: &Engine, id: SessionId) -> Result<String> {
    let found = engine.with(move |hub| {
        let session = hub.session(id)?;
        let start = session.worktree.as_ref().map(|worktree| worktree.start.clone());
        let folder = hub.workspace(session.workspace)?.path.clone();
        Ok((ledger(hub, id)?.base.clone(), start, folder))
    });
    let (chosen, start, folder) = found.await?;
    if let Some(chosen) = chosen {
        return Ok(chosen);
    }
    let git = engine.environment.git(folder).await;
    blocking(move || {
        git.top()?;
        let Some(start) = start else {
            let none = "This repository has no main branch. Choose a base branch.";
            return git.base_branch().ok_or_else(|| Code::BadRequest.because(none));
        };
        let current = git.head().and_then(|(_, branch)| branch);
        let mut branches = current.into_iter().chain(git.base_branch());
        let found = branches.find(|branch| git.is_on_branch(&start, branch));
        Ok(found.unwrap_or_else(|| start.chars().take(SHORT_HASH).collect()))
    })
    .await
}

/// Local branches, then remote ones, each with the latest first.
pub async fn base_branches(engine: &Engine, session: SessionId) -> Result<Vec<String>> {
    let git = engine.environment.git(engine.with(move |hub| hub.root(session)).await?).await;
    blocking(move || Ok(worktree::bases(&git)?.branches)).await
}

pub async fn set_base_branch(engine: &Engine, session: SessionId, branch: String) -> Result<()> {
    let git = engine.environment.git(engine.with(move |hub| hub.root(session)).await?).await;
    let branch = blocking(move || Ok(git.fork_point(&branch).map(|_| branch)?)).await?;
    engine.with(move |hub| edit_ledger(hub, session, |ledger| ledger.base = Some(branch))).await
}
