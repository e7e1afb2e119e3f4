//! Every session's summary.

use std::path::PathBuf;

use lectern_model::{Code, Result, Session, SessionId, Update};

use super::Hub;
use super::events::HubEvent;

impl Hub {
    pub fn session(&self, id: SessionId) -> Result<&Session> {
        self.sessions.get(&id).ok_or_else(|| Code::NotFound.because(format!("No session {id}.")))
    }

    pub fn sessions(&self) -> impl Iterator<Item = &Session> {
        self.sessions.values()
    }

    /// The folder that a session's paths are relative to.
    pub fn root(&self, id: SessionId) -> Result<PathBuf> {
        let session = self.session(id)?;
        match &session.worktree {
            Some(worktree) => Ok(worktree.root.clone()),
            None => Ok(self.workspace(session.workspace)?.path.clone().into()),
        }
    }

    /// Has whoever shows a session turn to its new root.
    pub fn root_changed(&mut self, id: SessionId) -> Result<()> {
        self.emit(&HubEvent::ViewsChanged)?;
        self.present_again(id)
    }

    /// Changes a session, and tells the store and the clients if that made a difference.
    pub fn edit_session(&mut self, id: SessionId, change: impl FnOnce(&mut Session)) -> Result<()> {
        let mut session = self.session(id)?.clone();
        change(&mut session);
        if self.session(id)? != &session {
            self.put_session(session);
        }
        Ok(())
    }

    /// Changes what no client is shown, for a session that is being saved.
    pub fn set_revision(&mut self, id: SessionId, revision: f64) {
        self.sessions.entry(id).and_modify(|session| session.revision = revision);
    }

    /// Gives a session its id.
    pub fn add_session(&mut self, session: Session) -> SessionId {
        let last = self.sessions.keys().last().copied().unwrap_or_default();
        let id = last.max(self.layout.highest_deleted).next();
        self.put_session(Session { id, ..session });
        self.unsaved.added(id);
        self.save();
        id
    }

    /// Forgets a session, and has the store remove it with its folder.
    pub fn remove_session(&mut self, id: SessionId) -> Result<()> {
        let Session { workspace, thread, .. } = self.session(id)?.clone();
        self.workspaces.entry(workspace).and_modify(|it| it.deleted_threads.extend(thread));
        self.layout.highest_deleted = self.layout.highest_deleted.max(id);
        self.layout.layout.forget(id);
        self.sessions.remove(&id);
        self.conversations.remove(&id);
        self.work.owners.remove(&id);
        self.unsaved.deleted(id);
        self.save_before_showing();
        for viewer in self.clients.values_mut() {
            viewer.open.retain(|&open| open != id);
            viewer.shown.take_if(|shown| *shown == id);
        }
        self.tell(Update::Deleted { session: id });
        self.emit(&HubEvent::Deleted(id))
    }

    fn put_session(&mut self, session: Session) {
        let id = session.id;
        let before = self.sessions.insert(id, session);
        self.note_work(id, before);
        self.unsaved.session(id);
        for viewer in self.clients.values_mut() {
            viewer.note(|stale| _ = stale.sessions.insert(id));
        }
    }
}
