//! The account, which all workspaces share.

use lectern_codex::setup::{AccountChoice, AccountReport, DeviceCode};
use lectern_model::{Result, WorkspaceId};

use super::every_codex;
use crate::backend;
use crate::hub::Engine;

pub async fn account_report(engine: &Engine, workspace: WorkspaceId) -> Result<AccountReport> {
    Ok(backend::codex(engine, workspace).await?.account_report().await?)
}

pub async fn sign_in_with_code(engine: &Engine, workspace: WorkspaceId) -> Result<DeviceCode> {
    Ok(backend::codex(engine, workspace).await?.sign_in_with_code().await?)
}

/// A process keeps the account that it has read, so the others end if nothing needs them.
pub async fn switch_account(
    engine: &Engine,
    workspace: WorkspaceId,
    to: AccountChoice,
) -> Result<()> {
    backend::codex(engine, workspace).await?.switch_account(&to).await?;
    engine
        .with(move |hub| {
            let mut others = backend::running(hub);
            others.retain(|&(id, _)| id != workspace && !backend::is_needed(hub, id, None));
            others.into_iter().try_for_each(|(id, _)| backend::stop(hub, id))
        })
        .await
}

/// Likewise, each process has to be told.
pub async fn sign_out(engine: &Engine, workspace: WorkspaceId) -> Result<()> {
    let own = backend::codex(engine, workspace).await?;
    own.sign_out().await?;
    for other in every_codex(engine).await?.iter().filter(|it| it.pid() != own.pid()) {
        other.sign_out().await?;
    }
    Ok(())
}
