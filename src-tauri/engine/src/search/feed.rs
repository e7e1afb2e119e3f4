//! The hub's side of the index.
//!
//! A session's revision changes whenever its blocks are saved, in the same batch. The index notes
//! the revision that it is complete for, so whatever it missed shows as a difference.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;

use lectern_model::{Code, Error, Result, SearchFilter, Session, SessionId, now};

use super::indexer;
use super::indexer::{Message, Saved};
use super::results::Titles;
use crate::hub::{Conversation, Hub, HubEvent};

#[derive(Default)]
struct Feed {
    /// What the save that is under way will have written.
    saving: Vec<Saved>,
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

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match event {
        HubEvent::Saving(sessions) => hub.state::<Feed>().saving = revise(hub, sessions.clone())?,
        HubEvent::SaveEnded(on_disk) => index_saved(hub, on_disk),
        HubEvent::Deleted(session) => unindex_session(hub, *session)?,
        _ => {}
    }
    Ok(())
}

/// Removes a session from the index, for when it is deleted.
pub fn unindex_session(hub: &mut Hub, session: SessionId) -> Result<()> {
    hub.state::<Feed>().rewritten.remove(&session);
    tell_indexer(hub, Message::Forget(session))
}

/// Has the index read a session again in the background, for when its blocks were put in the
/// store, or taken out, without passing through its transcript.
pub fn reindex_session(hub: &mut Hub, session: SessionId) {
    hub.state::<Feed>().rewritten.insert(session);
    hub.touch(session);
}

/// Gives a new revision to each of these sessions whose blocks are about to be saved.
pub fn revise(hub: &mut Hub, sessions: BTreeSet<SessionId>) -> Result<Vec<Saved>> {
    let mut revised = Vec::new();
    for id in sessions {
        let blocks = hub.loaded(id).into_iter();
        let blocks: Vec<_> = blocks.flat_map(Conversation::unsaved_blocks).collect();
        let is_rewritten = hub.state::<Feed>().rewritten.remove(&id);
        if blocks.is_empty() && !is_rewritten {
            continue;
        }
        // It has to start from the revisions that the store still has.
        indexer(hub)?;
        let Ok(session) = hub.session(id) else { continue };
        // A time, since a count would repeat in a store that was restored or begun afresh.
        let revision = now().max(session.revision + 1.0);
        hub.set_revision(id, revision);
        revised.push(Saved { session: id, revision, blocks, is_rewritten });
    }
    Ok(revised)
}

/// Tells the index what is now on disk. A save does not fail for the index's sake.
fn index_saved(hub: &mut Hub, on_disk: &BTreeSet<SessionId>) {
    for saved in std::mem::take(&mut hub.state::<Feed>().saving) {
        if !on_disk.contains(&saved.session) {
            hub.state::<Feed>().rewritten.extend(saved.is_rewritten.then_some(saved.session));
        } else if let Err(error) = tell_indexer(hub, Message::Saved(saved)) {
            tracing::warn!(%error, "the index missed a save");
        }
    }
}

pub(super) fn titles_within(hub: &Hub, filter: SearchFilter) -> Titles {
    let is_within = |session: &&Session| {
        hub.workspace(session.workspace).is_ok_and(|workspace| !workspace.removed)
            && filter.workspace.is_none_or(|id| id == session.workspace)
            && filter.session.is_none_or(|id| id == session.id)
    };
    let sessions = hub.sessions().filter(is_within);
    sessions.map(|session| (session.id, session.title.clone().unwrap_or_default())).collect()
}

pub(super) fn tell_indexer(hub: &mut Hub, message: Message) -> Result<()> {
    indexer(hub)?.send(message).map_err(|_| stopped())
}

fn indexer(hub: &mut Hub) -> Result<&Sender<Message>> {
    let running = match hub.state::<Feed>().indexer.take() {
        Some(running) => running,
        None => {
            let revisions = hub.sessions().map(|s| (s.id, s.revision));
            indexer::start(hub.engine().clone(), BTreeMap::from_iter(revisions))?
        }
    };
    Ok(&hub.state::<Feed>().indexer.insert(running).0)
}

pub(super) fn stopped() -> Error {
    Code::Internal.because("Search has stopped. Restart Lectern.")
}
