//! The folders that the user works in.

use std::path::{Path, PathBuf};

use lectern_codex::Choices;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Lectern;
use crate::contract::Update;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;

pub type WorkspaceId = u32;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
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
        match self.desktop(|desktop| Ok(desktop.pick_folder())).await? {
            Some(folder) => self.open_folder(folder).await.map(drop),
            None => Ok(()),
        }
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
        let name = path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(&path).to_owned();
        let defaults = known.map(|workspace| workspace.defaults.clone()).unwrap_or_default();
        self.workspaces.insert(id, Workspace { id, path, name, removed: false, defaults });
        self.workspaces_changed();
        id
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
        if self.layout.workspace == Some(id) {
            let mut others = self.workspaces.values().filter(|workspace| !workspace.removed);
            self.layout.workspace = others.next().map(|workspace| workspace.id);
            self.layout_changed();
        }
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
        Code::BadRequest.because(format!("Cannot open {}: {cause}.", folder.display()))
    };
    let path = folder.canonicalize().map_err(|error| refuse(&error))?;
    if !path.is_dir() {
        return Err(refuse(&"it is not a folder"));
    }
    path.into_os_string()
        .into_string()
        .map_err(|_| refuse(&"its name is not UTF-8, as Codex needs"))
}
