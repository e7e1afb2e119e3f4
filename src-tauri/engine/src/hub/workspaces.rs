//! Every workspace, removed ones too.

use lectern_model::{Code, Result, Update, Workspace, WorkspaceId};

use super::Hub;

impl Hub {
    pub fn workspace(&self, id: WorkspaceId) -> Result<&Workspace> {
        self.workspaces.get(&id).ok_or_else(|| Code::NotFound.because("No such workspace."))
    }

    pub fn workspaces(&self) -> impl DoubleEndedIterator<Item = &Workspace> {
        self.workspaces.values()
    }

    /// Adds or replaces it, and tells the store and the clients.
    pub fn put_workspace(&mut self, workspace: Workspace) {
        self.workspaces.insert(workspace.id, workspace);
        self.unsaved.outline();
        self.tell(self.workspaces_update());
    }

    pub fn edit_workspace(
        &mut self,
        id: WorkspaceId,
        change: impl FnOnce(&mut Workspace),
    ) -> Result<()> {
        let mut workspace = self.workspace(id)?.clone();
        change(&mut workspace);
        self.put_workspace(workspace);
        Ok(())
    }

    pub(super) fn workspaces_update(&self) -> Update {
        let shown = self.workspaces().filter(|workspace| !workspace.removed);
        Update::Workspaces { workspaces: shown.cloned().collect() }
    }
}
