//! Writes what changed to the store, on a debounce. A change counts as unsaved until it is on disk.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use lectern_model::{Result, SessionId, Update};
use lectern_store::{Batch, Key};

use super::Hub;
use super::events::HubEvent;

const DEBOUNCE: Duration = Duration::from_millis(500);
const RETRY: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Unsaved {
    due: Option<Instant>,
    /// The workspaces and the layout.
    outline: bool,
    sessions: BTreeSet<SessionId>,
    /// Why the last save failed.
    trouble: Option<String>,
    /// What happened to the store, if this run began by rebuilding it.
    rebuilt: Option<String>,
}

impl Unsaved {
    pub fn new(rebuilt: Option<String>) -> Self {
        Self { rebuilt, ..Self::default() }
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    pub fn warning(&self) -> Update {
        Update::StoreTrouble { message: self.trouble.clone().or_else(|| self.rebuilt.clone()) }
    }

    pub fn outline(&mut self) {
        self.outline = true;
        self.schedule();
    }

    pub fn session(&mut self, id: SessionId) {
        self.sessions.insert(id);
        self.schedule();
    }

    /// For a session that has been deleted.
    pub fn forget(&mut self, id: SessionId) {
        self.sessions.remove(&id);
    }

    fn schedule(&mut self) {
        self.due.get_or_insert_with(|| Instant::now() + DEBOUNCE);
    }
}

impl Hub {
    /// Has the next save write a session, though nothing that it can see has changed.
    pub fn touch(&mut self, id: SessionId) {
        self.unsaved.session(id);
    }

    /// Saves now. After a failure the session goes on in memory, under a warning.
    pub fn save(&mut self) {
        let trouble = self.write_unsaved().err().map(|error| error.message);
        self.unsaved.due = trouble.is_some().then(|| Instant::now() + RETRY);
        if trouble != self.unsaved.trouble {
            tracing::warn!(?trouble, "the store's state changed");
            self.unsaved.trouble = trouble;
            self.tell(self.unsaved.warning());
        }
        self.attempt(|hub| hub.emit(&HubEvent::SaveEnded));
    }

    pub(super) fn write_unsaved(&mut self) -> Result<()> {
        if self.unsaved.due.is_none() {
            return Ok(());
        }
        self.emit(&HubEvent::Saving(self.unsaved.sessions.clone()))?;
        let mut batch = Batch::default();
        if self.unsaved.outline {
            batch.put(Key::Layout, &self.layout)?;
            for workspace in self.workspaces.values() {
                batch.put(Key::Workspace(workspace.id), workspace)?;
            }
        }
        for &id in &self.unsaved.sessions {
            batch.put(Key::Session(id), self.session(id)?)?;
            if let Some(conversation) = self.conversations.get(&id) {
                conversation.write(&self.store, &mut batch)?;
            }
        }
        self.store.commit(batch)?;
        self.attempt(|hub| hub.emit(&HubEvent::Saved));
        self.unsaved.outline = false;
        for id in std::mem::take(&mut self.unsaved.sessions) {
            if let Some(conversation) = self.conversations.get_mut(&id) {
                conversation.mark_saved();
            }
        }
        Ok(())
    }

    /// Keeps memory in step with what is going on, not with what has been looked at.
    pub fn release_conversations(&mut self, in_use: &BTreeSet<SessionId>) {
        let shown = self.shown_sessions();
        self.conversations.retain(|id, conversation| {
            conversation.release(|block| self.clients.values().any(|it| it.awaits(*id, block)));
            [in_use, &shown, &self.unsaved.sessions].iter().any(|ids| ids.contains(id))
                || conversation.is_busy()
        });
    }
}
