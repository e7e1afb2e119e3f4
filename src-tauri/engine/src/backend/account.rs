//! Signing in and trusting a folder. Both are Codex's to keep: Lectern stores no secret.

use lectern_codex::Codex;
use lectern_config::blocking;
use lectern_model::{
    BackendState, BlockRef, BlockState, Code, Content, Notice, Result, SessionId, Workspace,
    WorkspaceId,
};

use super::{Backends, FolderId, codex, get, is_needed, set_state, stop};
use crate::hub::{Engine, Hub};

/// Like [`codex`], and refuses what Codex would fail only after all its retries.
pub async fn signed_in_codex(engine: &Engine, session: SessionId) -> Result<Codex> {
    let look = move |hub: &mut Hub| hub.workspace(hub.session(session)?.workspace).cloned();
    let Workspace { id, path, .. } = engine.with(look).await?;
    let folder = blocking(move || Ok(FolderId::of(&path))).await?;
    engine
        .with(move |hub| {
            let backend = get(hub, id);
            // Codex reads its configuration again only in a new process.
            let broken = matches!(backend.state, BackendState::BadConfig { .. });
            // A process stays in its folder when that is moved away and another takes its name.
            let displaced = backend.folder.zip(folder).is_some_and(|(its, now)| its != now);
            if (broken || displaced) && !is_needed(hub, id, Some(session)) {
                stop(hub, id)?;
            }
            Ok(())
        })
        .await?;
    let codex = codex(engine, id).await?;
    engine
        .with(move |hub| match get(hub, id).state {
            BackendState::SignedOut { .. } => {
                Err(Code::SignedOut.because("Sign in to Codex first."))
            }
            _ => Ok(codex),
        })
        .await
}

/// Sets the state of a running backend. `error` is why a sign-in has just failed.
pub(super) async fn check_account(
    engine: &Engine,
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
    engine
        .with(move |hub| {
            if get(hub, id).process.as_ref().map(Codex::pid) == Some(pid) {
                set_state(hub, id, state);
            }
            Ok(())
        })
        .await
}

pub async fn sign_in_with_browser(engine: &Engine, workspace: WorkspaceId) -> Result<String> {
    Ok(codex(engine, workspace).await?.sign_in_with_browser().await?)
}

pub async fn sign_in_with_key(engine: &Engine, workspace: WorkspaceId, key: String) -> Result<()> {
    if key.trim().is_empty() {
        return Err(Code::BadRequest.because("Paste an API key first."));
    }
    let codex = codex(engine, workspace).await?;
    codex.sign_in_with_key(&key).await?;
    check_account(engine, workspace, &codex, None).await
}

pub async fn cancel_sign_in(engine: &Engine, workspace: WorkspaceId) -> Result<()> {
    Ok(codex(engine, workspace).await?.cancel_sign_in().await?)
}

pub async fn trust_folder(engine: &Engine, at: BlockRef) -> Result<()> {
    let offer = Content::Notice { notice: Notice::Untrusted };
    let Workspace { id: workspace, path, .. } = engine
        .with(move |hub| match hub.unread(at)?.block.content == offer {
            // Codex trusts a worktree as it does its repository.
            true => hub.workspace(hub.session(at.session)?.workspace).cloned(),
            false => Err(Code::BadRequest.because("That block does not offer trust.")),
        })
        .await?;
    let codex = codex(engine, workspace).await?;
    codex.trust(path.as_ref()).await?;
    codex.outdate_threads();
    engine
        .with(move |hub| {
            hub.recall(at)?;
            hub.edit_conversation(at.session, |c| c.transcript.set_state(at.id, BlockState::Done))?;
            get(hub, workspace).gained_trust();
            if is_needed(hub, workspace, None) { Ok(()) } else { stop(hub, workspace) }
        })
        .await
}

pub(super) fn account_changed(hub: &mut Hub, id: WorkspaceId, error: Option<String>) {
    let backend = get(hub, id);
    let Some(codex) = backend.process.clone() else { return };
    hub.engine().spawn(|engine| async move {
        check_account(&engine, id, &codex, error).await?;
        engine.with(move |hub| share_sign_in(hub, id)).await
    });
}

/// All workspaces share one account, but a process that started signed out stays so.
fn share_sign_in(hub: &mut Hub, id: WorkspaceId) -> Result<()> {
    if get(hub, id).is_in_trouble() {
        return Ok(());
    }
    let backends = hub.state::<Backends>().0.iter();
    let signed_out = backends.filter(|(_, b)| matches!(b.state, BackendState::SignedOut { .. }));
    let others: Vec<_> = signed_out.map(|(id, _)| *id).collect();
    others.into_iter().try_for_each(|other| stop(hub, other))
}
