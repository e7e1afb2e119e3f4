//! Sessions: their place in the tree and the tabs, and the conversation in each.

mod access;
mod answers;
mod conversation;
mod goal;
mod model;
mod queue;
mod sending;
mod stalls;
mod steering;
mod stopping;
mod tabs;
mod thread;
mod turn;

pub(crate) use conversation::{Conversation, rebuilt_record};
pub use model::*;
pub(crate) use sending::check_length;
pub(crate) use turn::Phase;

use crate::Lectern;
use crate::contract::Update;
use crate::error::{Code, Result};
use crate::hub::{Hub, now};
use crate::workspace::WorkspaceId;

const TITLE_CHARS: usize = 200;
const REOPENABLE_TABS: usize = 20;

impl Lectern {
    pub async fn new_session(&self, workspace: WorkspaceId) -> Result<SessionId> {
        self.with(move |hub| hub.new_session(workspace)).await
    }

    pub async fn show_session(&self, session: SessionId) -> Result<()> {
        self.with(move |hub| hub.show(Some(session))).await
    }

    pub async fn rename_session(&self, session: SessionId, title: String) -> Result<()> {
        let title = title_of(&title).ok_or_else(|| Code::BadRequest.because("Type a title."))?;
        self.with(move |hub| {
            hub.edit_session(session, |it| (it.title, it.renamed) = (Some(title), true))?;
            let workspace = hub.session(session)?.workspace;
            // Without a process, Codex hears of it when the thread is next resumed.
            if let Some(codex) = hub.backend(workspace).process.clone() {
                hub.app.spawn(|app| async move {
                    app.share_title(session, &codex).await;
                    Ok(())
                });
            }
            Ok(())
        })
        .await
    }

    pub async fn hide_tab(&self, session: SessionId) -> Result<()> {
        self.with(move |hub| hub.hide_tab(session)).await
    }

    /// Stops its turn, since nobody could see it wait or fail.
    pub async fn close_session(&self, session: SessionId) -> Result<()> {
        self.with(move |hub| {
            hub.stop(session)?;
            hub.stop_setup(session)?;
            hub.edit_session(session, |session| session.closed = true)?;
            hub.hide_tab(session)
        })
        .await
    }
}

impl Hub {
    pub fn session(&self, id: SessionId) -> Result<&Session> {
        self.sessions.get(&id).ok_or_else(|| Code::NotFound.because(format!("No session {id}.")))
    }

    /// Changes a session, and tells the store and the window if that made a difference.
    pub fn edit_session(&mut self, id: SessionId, change: impl FnOnce(&mut Session)) -> Result<()> {
        let mut session = self.session(id)?.clone();
        change(&mut session);
        if self.session(id)? != &session {
            self.put_session(session);
        }
        Ok(())
    }

    fn put_session(&mut self, session: Session) {
        self.unsaved.session(session.id);
        self.viewer.session_changed(session.id);
        self.sessions.insert(session.id, session);
    }

    /// Gives a session its id.
    pub fn add_session(&mut self, session: Session) -> SessionId {
        let last = self.sessions.keys().last().copied().unwrap_or(0);
        let id = last.max(self.layout.highest_deleted) + 1;
        self.put_session(Session { id, ..session });
        // Its draft goes straight to disk, and must not be there before the session is.
        self.app.post(|hub| {
            hub.save();
            Ok(())
        });
        id
    }

    pub fn new_session(&mut self, workspace: WorkspaceId) -> Result<SessionId> {
        let choices = self.workspace(workspace)?.defaults.clone();
        let id = self.add_session(Session {
            workspace,
            choices,
            updated_at: now(),
            ..Session::default()
        });
        self.show(Some(id))?;
        self.app.spawn(|app| app.prepare(id));
        Ok(id)
    }

    /// Makes a session the active one, or none.
    pub fn show(&mut self, active: Option<SessionId>) -> Result<()> {
        if let Some(id) = active {
            self.conversation(id)?;
            self.edit_session(id, |session| (session.closed, session.unread) = (false, false))?;
            self.layout.workspace = Some(self.session(id)?.workspace);
            if !self.layout.tabs.contains(&id) {
                self.layout.tabs.push(id);
                self.layout.hidden.retain(|&hidden| hidden != id);
            }
        }
        let before = std::mem::replace(&mut self.layout.active, active);
        self.layout_changed();
        if before == active {
            return Ok(());
        }
        self.visit_active(true);
        self.present()
    }

    pub fn hide_tab(&mut self, id: SessionId) -> Result<()> {
        let tabs = &mut self.layout.tabs;
        let Some(index) = tabs.iter().position(|&tab| tab == id) else { return Ok(()) };
        tabs.remove(index);
        let neighbour = tabs.get(index).or(tabs.last()).copied();
        let hidden = &mut self.layout.hidden;
        hidden.push(id);
        hidden.drain(..hidden.len().saturating_sub(REOPENABLE_TABS));
        if self.layout.active == Some(id) {
            return self.show(neighbour);
        }
        self.layout_changed();
        Ok(())
    }

    pub fn layout_changed(&mut self) {
        self.release_indexes();
        self.release_idle_threads();
        self.unsaved.outline();
        self.viewer.tell(Update::Layout { layout: self.layout.clone() });
    }
}

/// The first line that has any text.
pub(crate) fn title_of(text: &str) -> Option<String> {
    let text = lectern_text::markdown::unmarked(text);
    let line = text.lines().map(str::trim).find(|line| !line.is_empty())?;
    Some(line.chars().take(TITLE_CHARS).collect())
}
