//! The folders that the user works in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use lectern_codex::Choices;
use lectern_git::worktree::Worktree;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Lectern;
use crate::contract::Update;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;

pub type WorkspaceId = u32;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Workspace {
    pub id: WorkspaceId,
    /// Canonical, so that one folder is one workspace.
    pub path: String,
    pub name: String,
    #[serde(default)]
    #[ts(skip)]
    pub removed: bool,
    /// What its new sessions start with.
    #[serde(default)]
    #[ts(skip)]
    pub defaults: Choices,
    /// Runs in each new worktree.
    #[serde(default)]
    #[ts(skip)]
    pub setup_command: String,
    /// The threads of deleted sessions, which Codex still lists.
    #[serde(default)]
    #[ts(skip)]
    pub deleted_threads: BTreeSet<String>,
}

impl Lectern {
    /// Adds a folder, or finds it, and shows its last session or a new one.
    pub async fn open_folder(&self, folder: PathBuf) -> Result<SessionId> {
        let path = crate::blocking(move || canonical_folder(&folder)).await?;
        self.with(move |hub| {
            let workspace = hub.add_workspace(path);
            match hub.last_session(workspace) {
                Some(session) => hub.show(Some(session)).map(|()| session),
                None => hub.new_session(workspace),
            }
        })
        .await
    }

    pub async fn choose_workspace(&self) -> Result<()> {
        match self.desktop(|desktop| Ok(desktop.pick_folder("Add a workspace"))).await? {
            Some(folder) => self.open_folder(folder).await.map(drop),
            None => Ok(()),
        }
    }

    pub async fn locate_workspace(&self, workspace: WorkspaceId) -> Result<()> {
        self.with(move |hub| hub.workspace(workspace).map(drop)).await?;
        match self.desktop(|desktop| Ok(desktop.pick_folder("Locate the folder"))).await? {
            Some(folder) => self.move_workspace(workspace, folder).await,
            None => Ok(()),
        }
    }

    /// Points a workspace, its threads and its worktrees at the new place of its folder.
    pub async fn move_workspace(&self, workspace: WorkspaceId, folder: PathBuf) -> Result<()> {
        let path = crate::blocking(move || canonical_folder(&folder)).await?;
        let git = self.environment.git(&path).await;
        let worktrees = self.with(move |hub| hub.move_workspace(workspace, path)).await?;
        crate::blocking(move || {
            let mut left = worktrees.iter().filter(|worktree| worktree.folder.is_dir());
            Ok(left.try_for_each(|worktree| worktree.repair(&git))?)
        })
        .await
    }

    pub async fn select_workspace(&self, workspace: WorkspaceId) -> Result<()> {
        self.with(move |hub| {
            hub.layout.workspace = Some(hub.workspace(workspace)?.id);
            hub.layout_changed();
            Ok(())
        })
        .await
    }

    pub async fn remove_workspace(&self, workspace: WorkspaceId) -> Result<()> {
        self.with(move |hub| hub.remove_workspace(workspace)).await
    }
}

impl Hub {
    pub fn workspace(&self, id: WorkspaceId) -> Result<&Workspace> {
        self.workspaces.get(&id).ok_or_else(|| Code::NotFound.because("No such workspace."))
    }

    pub fn workspaces_update(&self) -> Update {
        let shown = self.workspaces.values().filter(|workspace| !workspace.removed);
        Update::Workspaces { workspaces: shown.cloned().collect() }
    }

    fn add_workspace(&mut self, path: String) -> WorkspaceId {
        let known = self.workspaces.values().find(|workspace| workspace.path == path);
        let next = || self.workspaces.keys().last().map_or(1, |last| last + 1);
        let id = known.map_or_else(next, |workspace| workspace.id);
        self.put_workspace(Workspace { id, ..known.cloned().unwrap_or_default() }, path);
        id
    }

    fn put_workspace(&mut self, workspace: Workspace, path: String) {
        let name = path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(&path).to_owned();
        self.workspaces.insert(workspace.id, Workspace { path, name, removed: false, ..workspace });
        self.workspaces_changed();
    }

    pub fn edit_workspace(
        &mut self,
        id: WorkspaceId,
        change: impl FnOnce(&mut Workspace),
    ) -> Result<()> {
        self.workspace(id)?;
        self.workspaces.entry(id).and_modify(change);
        self.workspaces_changed();
        Ok(())
    }

    /// Gives the worktrees of its sessions. A workspace that is at `path` already is merged in.
    fn move_workspace(&mut self, id: WorkspaceId, path: String) -> Result<Vec<Worktree>> {
        let mut workspace = self.workspace(id)?.clone();
        let twin = self.workspaces.values().find(|it| it.path == path && it.id != id).cloned();
        let both = [id, twin.as_ref().map_or(id, |twin| twin.id)];
        if both.into_iter().any(|id| self.is_busy(id, None)) {
            return Err(Code::BadRequest.because("Stop what is running in the workspace first."));
        }
        both.into_iter().try_for_each(|id| self.stop_backend(id))?;
        let own = self.sessions.values().filter(|session| both.contains(&session.workspace));
        let own: Vec<_> = own.map(|session| (session.id, session.worktree.clone())).collect();
        for (session, worktree) in &own {
            self.edit_session(*session, |it| it.workspace = id)?;
            if worktree.is_none() && self.conversations.contains_key(session) {
                self.converse(*session, |c| c.transcript.move_to(path.clone().into()))?;
            }
        }
        if let Some(twin) = twin {
            workspace.deleted_threads.extend(twin.deleted_threads);
            self.workspaces
                .insert(twin.id, Workspace { id: twin.id, removed: true, ..<_>::default() });
        }
        self.put_workspace(workspace, path);
        self.layout.workspace = Some(id);
        self.layout_changed();
        self.visit_active(true);
        self.present()?;
        Ok(own.into_iter().filter_map(|(_, worktree)| worktree).collect())
    }

    fn remove_workspace(&mut self, id: WorkspaceId) -> Result<()> {
        let removed = Workspace { removed: true, ..self.workspace(id)?.clone() };
        self.stop_backend(id)?;
        for session in self.layout.tabs.clone() {
            if self.session(session)?.workspace == id {
                self.hide_tab(session)?;
            }
        }
        self.workspaces.insert(id, removed);
        let sessions = &self.sessions;
        self.layout.hidden.retain(|tab| sessions.get(tab).is_some_and(|it| it.workspace != id));
        if self.layout.workspace == Some(id) {
            let mut others = self.workspaces.values().filter(|workspace| !workspace.removed);
            self.layout.workspace = others.next().map(|workspace| workspace.id);
        }
        self.layout_changed();
        self.workspaces_changed();
        Ok(())
    }

    /// The active session if it is this workspace's, or else the one last worked in.
    fn last_session(&self, workspace: WorkspaceId) -> Option<SessionId> {
        let open = self.sessions.values().filter(|s| s.workspace == workspace && !s.closed);
        let last = open.max_by_key(|s| (self.layout.active == Some(s.id), s.updated_at as u64));
        last.map(|session| session.id)
    }

    fn workspaces_changed(&mut self) {
        self.unsaved.outline();
        self.viewer.tell(self.workspaces_update());
    }
}

/// The folder's one true name, or why it cannot be a workspace.
pub fn canonical_folder(folder: &Path) -> Result<String> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Code::BadRequest
            .because(format!("Cannot open {}: {cause}. Choose another folder.", folder.display()))
    };
    let path = folder.canonicalize().map_err(|error| refuse(&error))?;
    if !path.is_dir() {
        return Err(refuse(&"it is not a folder"));
    }
    path.into_os_string()
        .into_string()
        .map_err(|_| refuse(&"its name is not UTF-8, as Codex needs"))
}
