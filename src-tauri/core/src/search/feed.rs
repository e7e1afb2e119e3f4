//! The hub's side of the index.
//!
//! A session's revision changes whenever its blocks are saved, in the same batch. The index notes
//! the revision that it is complete for, so whatever it missed shows as a difference.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;

use super::SearchFilter;
use super::indexer::{self, Message, Saved};
use super::results::Titles;
use crate::error::{Code, Result};
use crate::hub::{Hub, now};
use crate::session::{Conversation, Session, SessionId};

#[derive(Default)]
pub struct Feed {
    /// Started by the first search or saved block, so that a launch does not pay for it.
    indexer: Option<(Sender<Message>, JoinHandle<()>)>,
    /// Sessions whose blocks reached the store in bulk since the last save.
    rewritten: BTreeSet<SessionId>,
}

impl Drop for Feed {
    fn drop(&mut self) {
        let Some((messages, thread)) = self.indexer.take() else { return };
        drop(messages);
        if thread.join().is_err() {
            tracing::error!("the indexer had panicked");
        }
    }
}

impl Hub {
    /// Removes a session from the index, for when it is deleted.
    pub fn unindex_session(&mut self, session: SessionId) -> Result<()> {
        self.search.rewritten.remove(&session);
        self.tell_indexer(Message::Forget(session))
    }

    /// Has the index read a session again in the background, for when its blocks were put in the
    /// store, or taken out, without passing through its transcript.
    pub fn reindex_session(&mut self, session: SessionId) {
        self.search.rewritten.insert(session);
        self.unsaved.session(session);
    }

    /// Gives a new revision to each of these sessions whose blocks are about to be saved.
    pub fn revise(&mut self, sessions: BTreeSet<SessionId>) -> Result<Vec<Saved>> {
        let mut revised = Vec::new();
        for id in sessions {
            let blocks = self.conversations.get(&id).into_iter();
            let blocks: Vec<_> = blocks.flat_map(Conversation::unsaved_blocks).collect();
            let is_rewritten = self.search.rewritten.contains(&id);
            if blocks.is_empty() && !is_rewritten {
                continue;
            }
            // It has to start from the revisions that the store still has.
            self.indexer()?;
            let Some(session) = self.sessions.get_mut(&id) else { continue };
            // A time, since a count would repeat in a store that was restored or begun afresh.
            session.revision = now().max(session.revision + 1.0);
            revised.push(Saved { session: id, revision: session.revision, blocks, is_rewritten });
        }
        Ok(revised)
    }

    /// Tells the index what is now on disk. A save does not fail for the index's sake.
    pub fn index_saved(&mut self, saved: Vec<Saved>) {
        for saved in saved {
            self.search.rewritten.remove(&saved.session);
            if let Err(error) = self.tell_indexer(Message::Saved(saved)) {
                tracing::warn!(%error, "the index missed a save");
            }
        }
    }

    pub(super) fn titles_within(&self, filter: SearchFilter) -> Titles {
        let is_within = |session: &&Session| {
            self.workspace(session.workspace).is_ok_and(|workspace| !workspace.removed)
                && filter.workspace.is_none_or(|id| id == session.workspace)
                && filter.session.is_none_or(|id| id == session.id)
        };
        let sessions = self.sessions.values().filter(is_within);
        sessions.map(|session| (session.id, session.title.clone().unwrap_or_default())).collect()
    }

    pub(super) fn tell_indexer(&mut self, message: Message) -> Result<()> {
        self.indexer()?.send(message).map_err(|_| stopped())
    }

    fn indexer(&mut self) -> Result<&Sender<Message>> {
        let running = match self.search.indexer.take() {
            Some(running) => running,
            None => {
                let revisions = self.sessions.values().map(|s| (s.id, s.revision));
                indexer::start(self.app.clone(), BTreeMap::from_iter(revisions))?
            }
        };
        Ok(&self.search.indexer.insert(running).0)
    }
}

pub(super) fn stopped() -> crate::Error {
    Code::Internal.because("Search has stopped. Restart Lectern.")
}
