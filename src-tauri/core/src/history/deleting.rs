//! Removes all that Lectern keeps of a session. Codex's own thread stays, and is no longer listed.

use std::io::ErrorKind;

use crate::contract::Update;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::store::{Batch, Key};
use crate::{Lectern, blocking};

impl Lectern {
    /// Refuses while the session works.
    pub async fn delete_session(&self, session: SessionId) -> Result<()> {
        self.with(move |hub| {
            hub.check_deletable(session)?;
            hub.hide_tab(session)
        })
        .await?;
        // Its last turn's closing block may still be on its way.
        self.in_line(session).await?;
        self.release_thread(session).await?;
        let _alone = self.hold_thread(session).await?;
        let folder = self.with(move |hub| hub.delete_session(session)).await?;
        blocking(move || match std::fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Code::Store.because(format!(
                "Could not remove {}: {error}. Delete it by hand.",
                folder.display()
            ))),
            _ => Ok(()),
        })
        .await
    }
}

impl Hub {
    fn check_deletable(&self, id: SessionId) -> Result<()> {
        match self.is_working(self.session(id)?.id) {
            true => Err(Code::BadRequest.because("Stop what the session is running first.")),
            false => Ok(()),
        }
    }

    /// Gives the folder of its long outputs and its attachments.
    fn delete_session(&mut self, id: SessionId) -> Result<std::path::PathBuf> {
        self.check_deletable(id)?;
        self.hide_tab(id)?;
        self.layout.hidden.retain(|&hidden| hidden != id);
        self.layout.highest_deleted = self.layout.highest_deleted.max(id);
        let session = self.session(id)?;
        let mut workspace = self.workspace(session.workspace)?.clone();
        workspace.deleted_threads.extend(session.thread.clone());

        let mut batch = Batch::default();
        batch.put(Key::Layout, &self.layout)?;
        batch.put(Key::Workspace(workspace.id), &workspace)?;
        self.store.remove_session(&mut batch, id)?;
        self.store.commit(batch)?;

        self.backend(workspace.id).release(id);
        self.workspaces.insert(workspace.id, workspace);
        self.sessions.remove(&id);
        self.conversations.remove(&id);
        self.unsaved.forget(id);
        self.layout_changed();
        self.viewer.tell(Update::Deleted { session: id });
        self.unindex_session(id)?;
        Ok(self.store.session_folder(id))
    }
}
