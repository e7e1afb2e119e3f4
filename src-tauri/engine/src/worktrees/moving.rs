//! A worktree for a session that was made before it.

use lectern_config::{blocking, create_private};
use lectern_git::Watcher;
use lectern_git::worktree::Worktree;
use lectern_model::{Code, Error, Result, SessionId};
use tokio_util::sync::CancellationToken;

use super::{denials, lock_making, parent_folder, setup, warn_of_checkout};
use crate::hub::Engine;
use crate::threads;

/// Git's progress goes nowhere, and it does without whatever needs a password.
struct Unwatched(CancellationToken);

impl Watcher for Unwatched {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }

    fn progress(&self, _: &str) {}
}

/// For a session that has no thread yet. A message that it gets meanwhile waits. Without a `base`,
/// the worktree starts from what the workspace has checked out.
pub async fn move_into_worktree(
    engine: &Engine,
    id: SessionId,
    branch: String,
    base: Option<String>,
    cancel: CancellationToken,
) -> Result<()> {
    let (alone, session) = threads::hold_thread(engine, id).await?;
    let is_denied = denials(engine, session.workspace).await?;
    let folder = engine.with(move |hub| hub.root(id)).await?;
    let (git, parent) = (engine.environment.git(folder).await, parent_folder(engine));
    let making = lock_making(engine, session.workspace, &cancel).await?;
    let made = blocking(move || {
        let _making = making;
        create_private(&parent).map_err(|error| Code::Store.because(error))?;
        let base = base.as_deref().unwrap_or("HEAD");
        Worktree::create(&git, &parent, &branch, base, &is_denied, &Unwatched(cancel))
            .map_err(Error::from)
    });
    let (worktree, warnings) = made.await?;
    engine
        .with(move |hub| {
            let root = worktree.root.clone();
            hub.edit_session(id, |it| it.worktree = Some(worktree))?;
            hub.edit_conversation(id, |it| it.transcript.move_to(root))?;
            warn_of_checkout(hub, id, warnings)?;
            hub.save();
            hub.root_changed(id)
        })
        .await?;
    drop(alone);
    setup::set_up(engine, id).await
}
