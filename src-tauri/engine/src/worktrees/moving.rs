//! A worktree for a session that was made before it.

use lectern_config::blocking;
use lectern_git::Watcher;
use lectern_model::{Result, SessionId};
use tokio_util::sync::CancellationToken;

use super::{Site, setup, warn_of_checkout};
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
    let site = Site::open(engine, session.workspace, &cancel).await?;
    let base = base.unwrap_or_else(|| "HEAD".into());
    let made = blocking(move || site.create(&branch, &base, &Unwatched(cancel)));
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
