//! The part of a session that is in memory only while it is in use.

use std::sync::Arc;

use lectern_model::{
    Activity, BlockId, BlockRef, BlockState, Code, Draft, Entry, Queue, Result, SessionId, Update,
    now,
};
use lectern_store::{BlockWrite, Notes, NotesRecord, SessionSave, Store, Unread};

use super::Hub;
use super::events::HubEvent;
use super::turn::{Checking, Turn};
use crate::transcript::{Patches, Transcript};

pub struct Conversation {
    id: SessionId,
    pub transcript: Transcript,
    pub notes: Notes,
    pub turn: Option<Turn>,
    pub checking: Option<Checking>,
    /// The permission profile that was chosen when we last began a turn. Those that Codex begins
    /// by itself have it too.
    pub profile: Option<String>,
    /// Held while its thread is started or resumed, so that this happens once.
    pub connecting: Arc<tokio::sync::Mutex<()>>,
    /// Newer versions of Codex leave this out when they announce a thread.
    pub git_origin: Option<String>,
    /// Its goal was paused only so that its thread could be loaded, and goes on with the next turn.
    pub goal_waits: bool,
    pub unsaved_diff: Option<Arc<str>>,
    /// Only after a failure to write it.
    pub unsaved_draft: Option<Arc<Draft>>,
    unsaved: Patches,
    writing: Writing,
    /// The last save failed, so the files of its blocks may be in any state.
    is_retry: bool,
}

/// What the store's thread has been given.
#[derive(Default)]
struct Writing {
    blocks: Patches,
    diff: Option<Arc<str>>,
    draft: Option<Arc<Draft>>,
}

impl Conversation {
    fn load(store: &Store, id: SessionId, root: std::path::PathBuf) -> Result<Self> {
        let NotesRecord { mut notes, bookmark } = store.notes(id)?;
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
            checking: None,
            profile: None,
            connecting: Arc::default(),
            git_origin: None,
            goal_waits: false,
            unsaved_diff: None,
            unsaved_draft: None,
            unsaved,
            writing: Writing::default(),
            is_retry: false,
        })
    }

    /// Copies what has changed.
    pub(super) fn begin_save(&mut self) -> SessionSave {
        let (diff, draft) = (self.unsaved_diff.clone(), self.unsaved_draft.clone());
        let blocks = std::mem::take(&mut self.unsaved);
        self.writing = Writing { blocks, diff: diff.clone(), draft: draft.clone() };
        let copy = if self.is_retry { BlockWrite::whole } else { BlockWrite::of };
        let blocks = self.writing.blocks.0.iter();
        let blocks =
            blocks.filter_map(|(&id, &patch)| Some(copy(self.transcript.entry(id)?, patch)));
        let notes = NotesRecord { notes: self.notes.clone(), bookmark: self.transcript.bookmark() };
        SessionSave { notes, blocks: blocks.collect(), diff, draft }
    }

    pub(super) fn end_save(&mut self, is_saved: bool) {
        let Writing { blocks, diff, draft } = std::mem::take(&mut self.writing);
        self.is_retry = !is_saved;
        if is_saved {
            self.unsaved_diff.take_if(|latest| Some(&*latest) == diff.as_ref());
            self.unsaved_draft.take_if(|latest| Some(&*latest) == draft.as_ref());
        } else {
            self.unsaved.merge(&blocks);
        }
    }

    /// The blocks that the next save will write.
    pub fn unsaved_blocks(&self) -> impl Iterator<Item = (BlockRef, BlockState)> {
        let entries = self.unsaved.0.keys().filter_map(|&id| self.transcript.entry(id));
        entries.map(|Entry { block, .. }| {
            (BlockRef { session: self.id, parent: block.parent, id: block.id }, block.state)
        })
    }

    /// Forgets the blocks that are finished, saved and not `wanted`.
    pub fn release(&mut self, wanted: impl Fn(BlockId) -> bool) {
        let unsaved = [&self.unsaved, &self.writing.blocks];
        self.transcript.release(|id| unsaved.iter().any(|it| it.0.contains_key(&id)) || wanted(id));
    }

    /// Whether a turn or the check runs, so that a message has to wait.
    pub fn is_busy(&self) -> bool {
        self.turn.is_some() || self.checking.is_some()
    }

    /// Whether it is busy, or has anything that has outlived a turn.
    fn is_working(&self) -> bool {
        self.is_busy() || self.transcript.has_unsettled()
    }

    /// Whether it works, or a flow holds its thread.
    pub fn is_in_use(&self) -> bool {
        self.is_working() || Arc::strong_count(&self.connecting) > 1
    }

    fn activity(&self) -> Activity {
        match self.turn {
            _ if self.transcript.is_waiting() => Activity::Waiting,
            Some(_) => Activity::Running,
            None if self.checking.is_some() => Activity::Running,
            None if self.notes.failed => Activity::Failed,
            None => Activity::Idle,
        }
    }
}

impl Hub {
    /// For reading. Changes go through [`Self::edit_conversation`].
    pub fn conversation(&mut self, id: SessionId) -> Result<&Conversation> {
        self.load_conversation(id).map(|conversation| &*conversation)
    }

    /// Those that are in memory, as all are that have anything going.
    pub fn conversations(&self) -> impl Iterator<Item = (&SessionId, &Conversation)> {
        self.conversations.iter()
    }

    pub fn loaded(&self, id: SessionId) -> Option<&Conversation> {
        self.conversations.get(&id)
    }

    /// Whether letting go of the session's thread would cut anything short.
    pub fn is_working(&self, id: SessionId) -> bool {
        self.conversations.get(&id).is_some_and(Conversation::is_working)
    }

    pub(super) fn load_conversation(&mut self, id: SessionId) -> Result<&mut Conversation> {
        if !self.conversations.contains_key(&id) {
            let conversation = Conversation::load(&self.store, id, self.root(id)?)?;
            self.conversations.insert(id, conversation);
        }
        self.conversations.get_mut(&id).ok_or_else(|| Code::Internal.because("A session vanished."))
    }

    /// Changes a conversation, then tells the store and the clients what changed.
    pub fn edit_conversation<T>(
        &mut self,
        id: SessionId,
        change: impl FnOnce(&mut Conversation) -> T,
    ) -> Result<T> {
        let conversation = self.load_conversation(id)?;
        conversation.transcript.set_time(now());
        let result = change(conversation);
        let patches = conversation.transcript.take_patches();
        conversation.unsaved.merge(&patches);
        let activity = conversation.activity();
        let started_at = conversation.turn.as_ref().map(|turn| turn.started_at);
        self.unsaved.session(id);
        self.clients.values_mut().for_each(|viewer| viewer.blocks_changed(id, &patches));
        self.emit(&HubEvent::ConversationChanged(id))?;
        let session = self.session(id)?;
        let begins_to_wait = activity == Activity::Waiting && session.activity != activity;
        if (session.activity, session.turn_started_at) != (activity, started_at) {
            self.edit_session(id, |s| (s.activity, s.turn_started_at) = (activity, started_at))?;
        }
        if begins_to_wait {
            self.emit(&HubEvent::BeganWaiting(id))?;
        }
        Ok(result)
    }

    pub fn edit_queue<T>(
        &mut self,
        id: SessionId,
        change: impl FnOnce(&mut Queue) -> T,
    ) -> Result<T> {
        let (result, queue) = self.edit_conversation(id, |conversation| {
            let queue = &mut conversation.notes.queue;
            let result = change(queue);
            queue.paused &= !queue.messages.is_empty();
            (result, queue.clone())
        })?;
        self.tell_showing(id, Update::Queue { session: id, queue });
        Ok(result)
    }

    /// A block, without reading its files. [`super::Engine::entry`] reads them.
    pub fn unread(&mut self, at: BlockRef) -> Result<Unread> {
        let block = match self.conversation(at.session)?.transcript.entry(at.id) {
            Some(entry) => Some(Unread::of(at.session, entry.clone())),
            None => self.store.unread(at)?,
        };
        block.ok_or_else(|| Code::NotFound.because("That block is not in the session."))
    }

    /// Reads a short block, such as an error or a notice, and leaves it in the transcript to be
    /// changed within this job. [`super::Engine::with_recalled`] is for the others.
    pub fn recall(&mut self, at: BlockRef) -> Result<Entry> {
        let entry = self.unread(at)?.read().inspect_err(|it| self.engine.note_loss(at, it))?;
        self.load_conversation(at.session)?.transcript.recall(entry.clone());
        Ok(entry)
    }
}
