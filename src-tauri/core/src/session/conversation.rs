//! The part of a session that is in memory only while it is in use.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::turn::Turn;
use super::{Activity, Queue, SessionId, ViewState};
use crate::composer::Draft;
use crate::contract::Update;
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::store::{Batch, Key, Store};
use crate::transcript::{BlockId, BlockRef, BlockState, Bookmark, Entry, Patches, Transcript};

pub struct Conversation {
    id: SessionId,
    pub transcript: Transcript,
    pub notes: Notes,
    pub turn: Option<Turn>,
    /// Held while its thread is started or resumed, so that this happens once.
    pub connecting: Arc<tokio::sync::Mutex<()>>,
    /// Newer versions of Codex leave this out when they announce a thread.
    pub git_origin: Option<String>,
    /// Its goal was paused only so that its thread could be loaded, and goes on with the next turn.
    pub goal_waits: bool,
    pub unsaved_diff: Option<String>,
    /// Only after a failure to write it.
    pub unsaved_draft: Option<Draft>,
    unsaved: Patches,
}

/// Stored beside a session's blocks.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub view: ViewState,
    pub queue: Queue,
    /// Codex forgets a thread that never had a turn, and then a new one loses nothing.
    pub had_turn: bool,
    pub synced: crate::history::Synced,
    /// Its thread has had a turn elsewhere since we last found it free.
    pub is_shared: bool,
    /// The last turn failed, and nothing has been sent since.
    pub failed: bool,
    pub changes: crate::changes::Ledger,
    /// The files that the agent last changed, from the root.
    pub touched: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    notes: Notes,
    bookmark: Bookmark,
}

/// A stored [`Record`] after damage. What describes the blocks has to be as old as they are, so it
/// is `salvaged` with them or lost. The rest is the backup's, which is up to date.
pub fn rebuilt_record(backed_up: &Value, salvaged: Option<Value>) -> Value {
    let salvaged = salvaged.filter(|record| record["notes"].is_object());
    let mut record = salvaged.unwrap_or_else(|| json!({"notes": {}, "bookmark": {}}));
    for field in ["queue", "had_turn"] {
        if let Some(value) = backed_up["notes"].get(field) {
            record["notes"][field] = value.clone();
        }
    }
    record
}

impl Conversation {
    fn load(store: &Store, id: SessionId, root: std::path::PathBuf) -> Result<Self> {
        let Record { mut notes, bookmark } = store.get(Key::Notes(id))?.unwrap_or_default();
        let read = |(parent, block)| store.unread(BlockRef { session: id, parent, id: block });
        let needed = bookmark.needs().filter_map(|at| read(at).transpose());
        let entries = needed.map(|unread| Ok(unread?.salvage().entry)).collect::<Result<_>>()?;
        notes.queue.pause();
        let mut transcript = Transcript::restore(root, bookmark, entries);
        let unsaved = transcript.take_patches();
        Ok(Self {
            id,
            transcript,
            notes,
            turn: None,
            connecting: Arc::default(),
            git_origin: None,
            goal_waits: false,
            unsaved_diff: None,
            unsaved_draft: None,
            unsaved,
        })
    }

    pub fn write(&self, store: &Store, batch: &mut Batch) -> Result<()> {
        for (&id, &patch) in &self.unsaved.0 {
            if let Some(entry) = self.transcript.entry(id) {
                store.put_entry(batch, self.id, entry, patch)?;
            }
        }
        if let Some(diff) = &self.unsaved_diff {
            store.put_diff(self.id, diff)?;
        }
        if let Some(draft) = &self.unsaved_draft {
            draft.write(&store.session_folder(self.id))?;
        }
        let record = Record { notes: self.notes.clone(), bookmark: self.transcript.bookmark() };
        batch.put(Key::Notes(self.id), &record)
    }

    /// The blocks that [`Self::write`] would write.
    pub fn unsaved_blocks(&self) -> impl Iterator<Item = (BlockRef, BlockState)> {
        let entries = self.unsaved.0.keys().filter_map(|&id| self.transcript.entry(id));
        entries.map(|Entry { block, .. }| {
            (BlockRef { session: self.id, parent: block.parent, id: block.id }, block.state)
        })
    }

    pub fn mark_saved(&mut self) {
        (self.unsaved, self.unsaved_diff, self.unsaved_draft) = Default::default();
    }

    /// Forgets the blocks that are finished, saved and not `wanted`.
    pub fn release(&mut self, wanted: impl Fn(BlockId) -> bool) {
        self.transcript.release(|id| self.unsaved.0.contains_key(&id) || wanted(id));
    }

    pub fn is_busy(&self) -> bool {
        self.turn.is_some() || self.transcript.is_busy() || Arc::strong_count(&self.connecting) > 1
    }

    fn activity(&self) -> Activity {
        match self.turn {
            _ if self.transcript.is_waiting() => Activity::Waiting,
            Some(_) => Activity::Running,
            None if self.notes.failed => Activity::Failed,
            None => Activity::Idle,
        }
    }
}

impl Hub {
    /// For reading. Changes go through [`Self::converse`].
    pub fn conversation(&mut self, id: SessionId) -> Result<&Conversation> {
        self.load_conversation(id).map(|conversation| &*conversation)
    }

    fn load_conversation(&mut self, id: SessionId) -> Result<&mut Conversation> {
        if !self.conversations.contains_key(&id) {
            let conversation = Conversation::load(&self.store, id, self.root(id)?)?;
            self.conversations.insert(id, conversation);
        }
        self.conversations.get_mut(&id).ok_or_else(|| Code::Internal.because("A session vanished."))
    }

    /// Changes a conversation, then tells the store and the window what changed.
    pub fn converse<T>(
        &mut self,
        id: SessionId,
        change: impl FnOnce(&mut Conversation) -> T,
    ) -> Result<T> {
        let conversation = self.load_conversation(id)?;
        let result = change(conversation);
        let patches = conversation.transcript.take_patches();
        conversation.unsaved.merge(&patches);
        let activity = conversation.activity();
        let started_at = conversation.turn.as_ref().map(|turn| turn.started_at);
        self.unsaved.session(id);
        self.viewer.blocks_changed(id, &patches);
        self.list_leftovers(id);
        let session = self.session(id)?;
        let begins_to_wait = activity == Activity::Waiting && session.activity != activity;
        if (session.activity, session.turn_started_at) != (activity, started_at) {
            self.edit_session(id, |s| (s.activity, s.turn_started_at) = (activity, started_at))?;
        }
        if begins_to_wait {
            self.notify(id)?;
        }
        Ok(result)
    }

    pub fn edit_queue<T>(
        &mut self,
        id: SessionId,
        change: impl FnOnce(&mut Queue) -> T,
    ) -> Result<T> {
        let (result, queue) = self.converse(id, |conversation| {
            let queue = &mut conversation.notes.queue;
            let result = change(queue);
            queue.paused &= !queue.messages.is_empty();
            (result, queue.clone())
        })?;
        if self.layout.active == Some(id) {
            self.viewer.tell(Update::Queue { session: id, queue });
        }
        Ok(result)
    }

    pub fn entry(&mut self, at: BlockRef) -> Result<Entry> {
        let entry = match self.conversation(at.session)?.transcript.entry(at.id) {
            Some(entry) => Some(entry.clone()),
            None => self.store.entry(at).inspect_err(|error| self.app.note_loss(at, error))?,
        };
        entry.ok_or_else(|| Code::NotFound.because("That block is not in the session."))
    }

    /// Like [`Self::entry`], and leaves it in the transcript to be changed within this job.
    pub fn recall(&mut self, at: BlockRef) -> Result<Entry> {
        let entry = self.entry(at)?;
        self.load_conversation(at.session)?.transcript.recall(entry.clone());
        Ok(entry)
    }
}
