//! The turn to make worktrees of a repository. `git worktree add` can fail on the half-written
//! record of another, so all of a repository's workspaces take turns.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lectern_config::{blocking, create_private};
use lectern_git::worktree::{self, Warnings, Worktree};
use lectern_git::{Git, Watcher};
use lectern_model::{Code, Result, WorkspaceId};
use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio_util::sync::CancellationToken;

use super::{denials, parent_folder};
use crate::cancelling;
use crate::hub::Engine;

/// The hub's part: a lock for each repository.
#[derive(Default)]
struct Locks(HashMap<PathBuf, Arc<Mutex<()>>>);

/// A workspace, while nobody else makes a worktree of its repository.
pub struct Site {
    pub git: Git,
    pub is_denied: Box<dyn Fn(&Path) -> bool + Send + Sync>,
    parent: PathBuf,
    _alone: OwnedMutexGuard<()>,
}

impl Site {
    pub async fn open(
        engine: &Engine,
        id: WorkspaceId,
        cancel: &CancellationToken,
    ) -> Result<Self> {
        let folder = engine.with(move |hub| Ok(hub.workspace(id)?.path.clone())).await?;
        let git = engine.environment.git(folder).await;
        let is_denied = Box::new(denials(engine, id).await?);
        let (repository, git) = blocking(move || Ok((worktree::repository(&git)?, git))).await?;
        let lock = engine
            .with(move |hub| Ok(hub.state::<Locks>().0.entry(repository).or_default().clone()));
        let alone = cancel.run_until_cancelled(lock.await?.lock_owned()).await;
        let _alone = alone.ok_or_else(cancelling::cancelled)?;
        Ok(Self { git, is_denied, parent: parent_folder(engine), _alone })
    }

    /// Checks `base` out on a new `branch`. It blocks.
    pub fn create(
        &self,
        branch: &str,
        base: &str,
        watcher: &dyn Watcher,
    ) -> Result<(Worktree, Warnings)> {
        create_private(&self.parent).map_err(|error| Code::Store.because(error))?;
        Ok(Worktree::create(&self.git, &self.parent, branch, base, &*self.is_denied, watcher)?)
    }

    /// Checks out a worktree that is gone, and lets the next one be made. It blocks.
    pub fn restore(self, worktree: &Worktree, watcher: &dyn Watcher) -> Result<Warnings> {
        Ok(worktree.check_out(&self.git, &*self.is_denied, watcher)?)
    }
}
