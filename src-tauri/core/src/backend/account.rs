//! Signing in and trusting a folder. Both are Codex's to keep: Lectern stores no secret.

use lectern_codex::Codex;
use lectern_codex::event::Event;

use super::{BackendState, FolderId};
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::transcript::{BlockRef, BlockState, Content, Notice};
use crate::workspace::{Workspace, WorkspaceId};
use crate::{Lectern, blocking};

impl Lectern {
    /// Like [`Self::codex`], and refuses what Codex would fail only after all its retries.
    pub(crate) async fn signed_in_codex(&self, session: SessionId) -> Result<Codex> {
        let look = move |hub: &mut Hub| hub.workspace(hub.session(session)?.workspace).cloned();
        let Workspace { id, path, .. } = self.with(look).await?;
        let folder = blocking(move || Ok(FolderId::of(&path))).await?;
        self.with(move |hub| {
            let backend = hub.backend(id);
            // Codex reads its configuration again only in a new process.
            let broken = matches!(backend.state, BackendState::BadConfig { .. });
            // A process stays in its folder when that is moved away and another takes its name.
            let displaced = backend.folder.zip(folder).is_some_and(|(its, now)| its != now);
            if (broken || displaced) && !hub.is_busy(id, Some(session)) {
                hub.stop_backend(id)?;
            }
            Ok(())
        })
        .await?;
        let codex = self.codex(id).await?;
        self.with(move |hub| match hub.backend(id).state {
            BackendState::SignedOut { .. } => {
                Err(Code::SignedOut.because("Sign in to Codex first."))
            }
            _ => Ok(codex),
        })
        .await
    }

    /// Sets the state of a running backend. `error` is why a sign-in has just failed.
    pub(super) async fn check_account(
        &self,
        id: WorkspaceId,
        codex: &Codex,
        error: Option<String>,
    ) -> Result<()> {
        let state = match codex.account().await {
            Ok(account) if account.needs_sign_in => BackendState::SignedOut { error },
            Err(lectern_codex::Error::BadConfig(detail)) => BackendState::BadConfig { detail },
            account => {
                if let Err(error) = account {
                    tracing::warn!(%error, "could not read the account, so a turn will have to tell");
                }
                BackendState::Ready { version: codex.version() }
            }
        };
        let pid = codex.pid();
        self.with(move |hub| {
            if hub.backend(id).process.as_ref().map(Codex::pid) == Some(pid) {
                hub.set_backend_state(id, state);
            }
            Ok(())
        })
        .await
    }

    pub async fn sign_in_with_browser(&self, workspace: WorkspaceId) -> Result<String> {
        let url = self.codex(workspace).await?.sign_in_with_browser().await?;
        let address = url.clone();
        self.spawn(|app| async move { app.open_url(address).await });
        Ok(url)
    }

    pub async fn sign_in_with_key(&self, workspace: WorkspaceId, key: String) -> Result<()> {
        if key.trim().is_empty() {
            return Err(Code::BadRequest.because("Paste an API key first."));
        }
        let codex = self.codex(workspace).await?;
        codex.sign_in_with_key(&key).await?;
        self.check_account(workspace, &codex, None).await
    }

    pub async fn cancel_sign_in(&self, workspace: WorkspaceId) -> Result<()> {
        Ok(self.codex(workspace).await?.cancel_sign_in().await?)
    }

    pub async fn trust_folder(&self, at: BlockRef) -> Result<()> {
        let offer = Content::Notice { notice: Notice::Untrusted };
        let Workspace { id: workspace, path, .. } = self
            .with(move |hub| match hub.entry(at)?.block.content == offer {
                // Codex trusts a worktree as it does its repository.
                true => hub.workspace(hub.session(at.session)?.workspace).cloned(),
                false => Err(Code::BadRequest.because("That block does not offer trust.")),
            })
            .await?;
        self.codex(workspace).await?.trust(path.as_ref()).await?;
        self.with(move |hub| {
            hub.recall(at)?;
            hub.converse(at.session, |c| c.transcript.set_state(at.id, BlockState::Done))?;
            hub.backend(workspace).notices.retain(|notice| *notice != Event::UntrustedProject);
            // Threads that are loaded keep the configuration that they started with.
            if hub.is_busy(workspace, None) { Ok(()) } else { hub.stop_backend(workspace) }
        })
        .await
    }
}

impl Hub {
    pub(super) fn account_changed(&mut self, id: WorkspaceId, error: Option<String>) {
        let backend = self.backend(id);
        let Some(codex) = backend.process.clone() else { return };
        self.app.spawn(|app| async move {
            app.check_account(id, &codex, error).await?;
            app.with(move |hub| hub.share_sign_in(id)).await
        });
    }

    /// All workspaces share one account, but a process that started signed out stays so.
    fn share_sign_in(&mut self, id: WorkspaceId) -> Result<()> {
        if self.backend(id).is_in_trouble() {
            return Ok(());
        }
        let backends = self.backends.iter();
        let signed_out =
            backends.filter(|(_, b)| matches!(b.state, BackendState::SignedOut { .. }));
        let others: Vec<_> = signed_out.map(|(id, _)| *id).collect();
        others.into_iter().try_for_each(|other| self.stop_backend(other))
    }
}
