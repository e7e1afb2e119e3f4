//! Adding, moving and removing the folders that the user works in.

use lectern_config::blocking;
use lectern_git::worktree::Worktree;
use lectern_model::{Code, Result, SessionId, Workspace, WorkspaceId};

use crate::hub::{Engine, Hub, HubEvent};
use crate::{backend, terminals, turns, user_commands};

pub async fn move_workspace(engine: &Engine, workspace: WorkspaceId, folder: String) -> Result<()> {
    let git = engine.environment.git(&folder).await;
    let worktrees = engine.with(move |hub| relocate(hub, workspace, folder)).await?;
    blocking(move || {
        let mut left = worktrees.iter().filter(|worktree| worktree.folder.is_dir());
        Ok(left.try_for_each(|worktree| worktree.repair(&git))?)
    })
    .await
}

pub fn add_workspace(hub: &mut Hub, folder: String) -> Result<WorkspaceId> {
    let known = hub.workspaces().find(|workspace| workspace.path == folder).cloned();
    let id = hub.workspaces().next_back().map_or(WorkspaceId::MIN, |last| last.id).next();
    let workspace = placed(known.unwrap_or(Workspace { id, ..Workspace::default() }), folder);
    let id = workspace.id;
    hub.put_workspace(workspace);
    Ok(id)
}

pub fn remove_workspace(hub: &mut Hub, workspace: WorkspaceId) -> Result<Option<WorkspaceId>> {
    backend::stop(hub, workspace)?;
    for session in sessions_of(hub, workspace)? {
        // Its check, or a turn that is in line, needs no Codex yet and so has outlived it.
        if hub.loaded(session).is_some_and(|it| it.is_busy()) {
            turns::stop(hub, session)?;
        }
        user_commands::stop_all(hub, session);
        terminals::close_where(hub, |it| it.session == session);
    }
    hub.edit_workspace(workspace, |workspace| workspace.removed = true)?;
    Ok(hub.workspaces().find(|other| !other.removed).map(|other| other.id))
}

pub fn sessions_of(hub: &mut Hub, workspace: WorkspaceId) -> Result<Vec<SessionId>> {
    hub.workspace(workspace)?;
    Ok(hub.sessions().filter(|it| it.workspace == workspace).map(|it| it.id).collect())
}

pub fn lists_session(hub: &mut Hub, session: SessionId) -> Result<bool> {
    let workspace = hub.session(session).and_then(|it| hub.workspace(it.workspace));
    Ok(workspace.is_ok_and(|it| !it.removed))
}

pub fn last_session(hub: &mut Hub, workspace: WorkspaceId) -> Result<Option<SessionId>> {
    let shown = hub.shown_sessions();
    let open = hub.sessions().filter(|it| it.workspace == workspace && !it.closed);
    Ok(open.max_by_key(|it| (shown.contains(&it.id), it.updated_at as u64)).map(|it| it.id))
}

/// Gives the worktrees of its sessions. A workspace that is at `path` already is merged in.
fn relocate(hub: &mut Hub, id: WorkspaceId, path: String) -> Result<Vec<Worktree>> {
    let mut workspace = hub.workspace(id)?.clone();
    let twin = hub.workspaces().find(|it| it.path == path && it.id != id).cloned();
    let both = [id, twin.as_ref().map_or(id, |twin| twin.id)];
    if both.into_iter().any(|id| backend::is_needed(hub, id, None)) {
        return Err(Code::BadRequest.because("Stop what is running in the workspace first."));
    }
    both.into_iter().try_for_each(|id| backend::stop(hub, id))?;
    let own = hub.sessions().filter(|session| both.contains(&session.workspace));
    let own: Vec<_> = own.map(|session| (session.id, session.worktree.clone())).collect();
    for (session, worktree) in &own {
        hub.edit_session(*session, |it| it.workspace = id)?;
        if worktree.is_none() && hub.loaded(*session).is_some() {
            hub.edit_conversation(*session, |c| c.transcript.move_to(path.clone().into()))?;
        }
    }
    if let Some(twin) = twin {
        absorb(&mut workspace, twin.clone());
        hub.put_workspace(Workspace { id: twin.id, removed: true, ..Workspace::default() });
        hub.emit(&HubEvent::WorkspacesMerged { from: twin.id, into: id })?;
    }
    hub.put_workspace(placed(workspace, path));
    hub.emit(&HubEvent::ViewsChanged)?;
    for session in hub.shown_sessions() {
        hub.emit(&HubEvent::Visited { session, is_return: false })?;
        hub.present_again(session)?;
    }
    Ok(own.into_iter().filter_map(|(_, worktree)| worktree).collect())
}

/// Where both have something of one name, the older workspace's stays.
fn absorb(workspace: &mut Workspace, mut twin: Workspace) {
    twin.actions.retain(|new| workspace.actions.iter().all(|own| own.name != new.name));
    workspace.actions.extend(twin.actions);
    if workspace.setup_line.is_empty() && workspace.setup_command.is_empty() {
        (workspace.setup_line, workspace.setup_command) = (twin.setup_line, twin.setup_command);
    }
    workspace.ports = twin.ports.into_iter().chain(std::mem::take(&mut workspace.ports)).collect();
    workspace.deleted_threads.extend(twin.deleted_threads);
    workspace.landings.extend(twin.landings);
}

fn placed(workspace: Workspace, path: String) -> Workspace {
    let name = path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(&path).to_owned();
    Workspace { path, name, removed: false, ..workspace }
}
