//! All worktrees at once: how they stand to each other, and what removing each would lose.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lectern_config::blocking;
use lectern_git::Git;
use lectern_git::worktree::{self, Leftovers, Standing, Worktree};
use lectern_model::{Code, ListedWorktree, Result, SessionId, WorkspaceId, WorktreeContents};

use crate::hub::{Engine, Hub};
use crate::{changes, worktrees};

/// Of the worktrees that a workspace's open sessions have.
pub async fn worktree_standings(engine: &Engine, workspace: WorkspaceId) -> Result<Vec<Standing>> {
    let open = engine.with(move |hub| {
        let open = hub.sessions().filter(|it| it.workspace == workspace && !it.closed);
        let open = Vec::from_iter(open.filter_map(|it| Some((it.worktree.clone()?, it.group()))));
        let groups = open.iter().filter_map(|(it, group)| Some((it.folder.clone(), (*group)?)));
        let groups = BTreeMap::from_iter(groups);
        let open = open.into_iter().map(|(it, _)| (it.folder.clone(), it));
        let open = Vec::from_iter(open.collect::<BTreeMap<_, _>>().into_values());
        Ok((open, groups, PathBuf::from(&hub.workspace(workspace)?.path)))
    });
    let ((open, groups, folder), git) = (open.await?, git_in(engine, workspace).await?);
    changes::with_snapshots(engine, move |store| {
        // As Codex last told them, since this is no reason to start it.
        let roots = || open.iter().map(|it| &it.root).chain([&folder]);
        let is_denied = |file: &Path| roots().any(|root| store.is_denied(root, file));
        // Only one of a group's attempts is meant to land.
        let are_rivals = |one: &Path, other: &Path| {
            groups.get(one).is_some_and(|group| groups.get(other) == Some(group))
        };
        Ok(worktree::survey(&git, &open, &is_denied, are_rivals)?)
    })
    .await
}

/// Those that are on disk, even if their sessions have been deleted.
pub async fn list_worktrees(engine: &Engine) -> Result<Vec<ListedWorktree>> {
    let look = engine.with(|hub| {
        let mut known = BTreeMap::<PathBuf, ListedWorktree>::new();
        for session in hub.sessions() {
            let Some(worktree) = session.worktree.clone() else { continue };
            let (folder, workspace) = (worktree.folder.clone(), session.workspace);
            let sessions = sessions_in(hub, &folder);
            known.insert(folder, ListedWorktree { workspace, worktree, sessions });
        }
        Ok((known, hub.workspaces().map(|it| it.id).collect::<Vec<_>>()))
    });
    let (mut all, workspaces) = look.await?;
    for workspace in workspaces {
        let (git, parent) = (git_in(engine, workspace).await?, worktrees::parent_folder(engine));
        // A workspace need not be a repository.
        let found = blocking(move || Ok(worktree::worktrees_under(&git, &parent)?)).await;
        for worktree in found.unwrap_or_default() {
            let folder = worktree.folder.clone();
            all.entry(folder).or_insert(ListedWorktree { workspace, worktree, sessions: vec![] });
        }
    }
    blocking(move || Ok(all.into_values().filter(|it| it.worktree.folder.is_dir()).collect())).await
}

pub async fn inspect_worktree(
    engine: &Engine,
    workspace: WorkspaceId,
    folder: PathBuf,
) -> Result<WorktreeContents> {
    let (worktree, git, _) = find(engine, workspace, &folder).await?;
    blocking(move || {
        Ok(WorktreeContents { leftovers: worktree.leftovers(&git)?, bytes: worktree.size() as f64 })
    })
    .await
}

/// Refuses if the worktree holds any work but what was `named` to the user.
pub async fn discard_worktree(
    engine: &Engine,
    workspace: WorkspaceId,
    folder: PathBuf,
    named: Leftovers,
) -> Result<()> {
    match find(engine, workspace, &folder).await? {
        (_, _, Some(session)) => worktrees::remove_worktree(engine, session, named).await,
        (worktree, git, None) => blocking(move || Ok(worktree.remove(&git, &named)?)).await,
    }
}

/// The open ones first.
pub fn sessions_in(hub: &Hub, folder: &Path) -> Vec<SessionId> {
    let own =
        hub.sessions().filter(|it| it.worktree.as_ref().is_some_and(|it| it.folder == folder));
    let mut own: Vec<_> = own.map(|it| (it.closed, it.id)).collect();
    own.sort();
    own.into_iter().map(|(_, id)| id).collect()
}

/// A listed worktree, git in its workspace, and a session that has it.
async fn find(
    engine: &Engine,
    workspace: WorkspaceId,
    folder: &Path,
) -> Result<(Worktree, Git, Option<SessionId>)> {
    let sought = folder.to_owned();
    let session = engine.with(move |hub| Ok(sessions_in(hub, &sought).first().copied())).await?;
    if let Some(session) = session {
        let (worktree, git) = worktrees::worktree_and_git(engine, session).await?;
        return Ok((worktree, git, Some(session)));
    }
    let listed = list_worktrees(engine)
        .await?
        .into_iter()
        .find(|it| it.workspace == workspace && it.worktree.folder == folder);
    let listed = listed.ok_or_else(|| Code::NotFound.because("That worktree is gone already."))?;
    Ok((listed.worktree, git_in(engine, workspace).await?, None))
}

async fn git_in(engine: &Engine, workspace: WorkspaceId) -> Result<Git> {
    let folder = engine.with(move |hub| Ok(hub.workspace(workspace)?.path.clone())).await?;
    Ok(engine.environment.git(folder).await)
}
