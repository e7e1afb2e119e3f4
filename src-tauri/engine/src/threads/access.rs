//! What a session's thread may read and write.

use lectern_codex::{AccessOffer, Choices, Codex, ThreadOptions, WorktreePaths};
use lectern_model::{Result, Session, SessionId};

use crate::backend;
use crate::hub::Engine;
use crate::hub::Hub;
use crate::ports;
use lectern_model::WorkspaceId;

pub async fn choices(engine: &Engine, session: SessionId) -> Result<Choices> {
    engine.with(move |hub| Ok(hub.session(session)?.choices.clone())).await
}

/// Starts the workspace's Codex if need be.
pub async fn access_offer(engine: &Engine, session: SessionId) -> Result<AccessOffer> {
    let Session { workspace, choices, .. } =
        engine.with(move |hub| hub.session(session).cloned()).await?;
    Ok(backend::codex(engine, workspace).await?.access_offer(&choices).await?)
}

/// Likewise, for a session that has chosen nothing.
pub async fn workspace_access_offer(
    engine: &Engine,
    workspace: WorkspaceId,
) -> Result<AccessOffer> {
    Ok(backend::codex(engine, workspace).await?.access_offer(&Choices::default()).await?)
}

/// The absolute paths and glob patterns in and around a session's root that any session of its
/// workspace is denied. They all can read Lectern's data folder, so no copy of these may go there.
/// Starts the workspace's Codex if need be.
pub async fn denied_paths(engine: &Engine, session: SessionId) -> Result<Vec<String>> {
    let workspace = engine.with(move |hub| Ok(hub.session(session)?.workspace)).await?;
    let all = engine.with(move |hub| choices_in(hub, workspace)).await?;
    let worktree = thread_options(engine, session).await?.worktree;
    Ok(backend::codex(engine, workspace).await?.denied(&all, worktree.as_ref()).await?)
}

/// Those of a workspace's open sessions, and those that a new one gets.
pub fn choices_in(hub: &Hub, workspace: WorkspaceId) -> Result<Vec<Choices>> {
    let open = hub.sessions().filter(|it| it.workspace == workspace && !it.closed);
    Ok(open.map(|it| &it.choices).chain([&hub.workspace(workspace)?.defaults]).cloned().collect())
}

pub async fn thread_options(engine: &Engine, id: SessionId) -> Result<ThreadOptions> {
    engine
        .with(move |hub| {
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
            let choices = choices.clone();
            let variables =
                if worktree.is_some() { ports::variables(hub, id)? } else { Vec::new() };
            Ok(ThreadOptions { choices, worktree, variables })
        })
        .await
}

/// A thread from another program that had less access than is configured goes on with that.
pub async fn keep_imported_access(
    engine: &Engine,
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
    engine.with(move |hub| hub.edit_session(id, keep)).await.map(Ok)
}
