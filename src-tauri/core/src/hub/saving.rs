//! Writes what changed to the store, on a debounce. A change counts as unsaved until it is on disk.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::Hub;
use crate::contract::Update;
use crate::error::Result;
use crate::session::SessionId;
use crate::store::{Batch, Key};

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
    pub rebuilt: Option<String>,
}

impl Unsaved {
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
    /// Saves now. After a failure the session goes on in memory, under a warning.
    pub fn save(&mut self) {
        let trouble = self.write_unsaved().err().map(|error| error.message);
        self.unsaved.due = trouble.is_some().then(|| Instant::now() + RETRY);
        if trouble != self.unsaved.trouble {
            tracing::warn!(?trouble, "the store's state changed");
            self.unsaved.trouble = trouble;
            self.viewer.tell(self.unsaved.warning());
        }
        self.release_conversations();
    }

    pub(super) fn write_unsaved(&mut self) -> Result<()> {
        if self.unsaved.due.is_none() {
            return Ok(());
        }
        let revised = self.revise(self.unsaved.sessions.clone())?;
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
        self.index_saved(revised);
        self.unsaved.outline = false;
        for id in std::mem::take(&mut self.unsaved.sessions) {
            if let Some(conversation) = self.conversations.get_mut(&id) {
                conversation.mark_saved();
            }
        }
        Ok(())
    }

    /// Keeps memory in step with what is going on, not with what has been looked at.
    fn release_conversations(&mut self) {
        let in_use = |id| {
            self.layout.active == Some(id)
                || self.unsaved.sessions.contains(&id)
                || self.backends.values().any(|backend| backend.serves(id))
        };
        self.conversations.retain(|&id, conversation| {
            conversation.release(|block| self.viewer.awaits(id, block));
            in_use(id) || conversation.is_busy()
        });
    }
}
