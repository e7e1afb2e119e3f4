//! What a session's thread may read and write.

use lectern_codex::{AccessOffer, Codex, ThreadOptions, WorktreePaths};

use super::{Session, SessionId};
use crate::Lectern;
use crate::error::Result;

impl Lectern {
    /// Starts the workspace's Codex if need be.
    pub async fn access_offer(&self, session: SessionId) -> Result<AccessOffer> {
        let Session { workspace, choices, .. } =
            self.with(move |hub| hub.session(session).cloned()).await?;
        Ok(self.codex(workspace).await?.access_offer(&choices).await?)
    }

    /// The absolute paths and glob patterns that the user's configured profile denies to the
    /// session, whichever access it has chosen. Starts the workspace's Codex if need be.
    pub async fn denied_paths(&self, session: SessionId) -> Result<Vec<String>> {
        let workspace = self.with(move |hub| Ok(hub.session(session)?.workspace)).await?;
        let worktree = self.thread_options(session).await?.worktree;
        Ok(self.codex(workspace).await?.denied(worktree.as_ref()).await?)
    }

    pub(crate) async fn thread_options(&self, id: SessionId) -> Result<ThreadOptions> {
        self.with(move |hub| {
            let Session { choices, worktree, workspace, .. } = hub.session(id)?;
            let folder = std::path::Path::new(&hub.workspace(*workspace)?.path);
            let worktree = worktree.as_ref().map(|worktree| {
                let depth =
                    worktree.root.iter().count().saturating_sub(worktree.folder.iter().count());
                WorktreePaths {
                    root: worktree.root.clone(),
                    checkout: worktree.folder.clone(),
                    original: folder.ancestors().nth(depth).unwrap_or(folder).to_owned(),
                }
            });
            Ok(ThreadOptions { choices: choices.clone(), worktree })
        })
        .await
    }

    /// A thread from another program that had less access than is configured goes on with that.
    pub(crate) async fn keep_imported_access(
        &self,
        codex: &Codex,
        session: &Session,
    ) -> Result<std::result::Result<(), lectern_codex::Error>> {
        let is_new_here = session.setup.is_none() && session.choices.profile_id().is_none();
        let Some(thread) = session.thread.as_ref().filter(|_| is_new_here) else {
            return Ok(Ok(()));
        };
        let profile = match codex.narrower_profile(thread).await {
            Ok(Some(profile)) => profile,
            other => return Ok(other.map(drop)),
        };
        let id = session.id;
        let keep = move |session: &mut Session| {
            if session.choices.profile_id().is_none() {
                session.choices.set_profile(&profile, Vec::new());
            }
        };
        self.with(move |hub| hub.edit_session(id, keep)).await.map(Ok)
    }
}
