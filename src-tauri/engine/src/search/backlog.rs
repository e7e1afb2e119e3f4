//! What the store has and the index lacks, and the steps that move it across.

use std::collections::{BTreeMap, BTreeSet};

use lectern_model::BlockId;
use lectern_model::BlockRef;
use lectern_model::BlockState;
use lectern_model::Indexing;
use lectern_model::SessionId;
use lectern_store::{Store, Unread};

use super::index::Result;
use super::index::{Fault, Index};
use super::indexer::Saved;
use super::passages;
use crate::hub::Engine;

/// The blocks in a step: few enough that neither the hub nor a search waits long for one.
const STEP: usize = 128;

pub struct Backlog {
    engine: Engine,
    sessions: BTreeMap<SessionId, Pending>,
    /// Since the backlog was last empty.
    done: Indexing,
}

#[derive(Default)]
struct Pending {
    /// What the session will be complete for.
    revision: f64,
    blocks: BTreeMap<BlockId, BlockRef>,
    /// These change at every save, so they wait until they finish or somebody searches.
    streaming: BTreeMap<BlockId, BlockRef>,
    walk: Option<Walk>,
}

/// A pass over all of a session's blocks.
#[derive(Default)]
struct Walk {
    after: Option<BlockRef>,
    /// Indexed blocks that it has not met. Those left at the end are no longer in the store.
    unmet: BTreeSet<BlockId>,
}

impl Backlog {
    /// Compares the index with the store's `revisions`.
    pub fn of(index: &Index, revisions: &BTreeMap<SessionId, f64>, engine: Engine) -> Result<Self> {
        let indexed = index.revisions()?;
        for &gone in indexed.keys().filter(|session| !revisions.contains_key(session)) {
            index.forget(gone)?;
        }
        let behind = revisions.iter().filter(|&(id, revision)| indexed.get(id) != Some(revision));
        let pending =
            |revision| Pending { revision, walk: Some(Walk::default()), ..Pending::default() };
        let sessions = behind.map(|(&session, &revision)| (session, pending(revision))).collect();
        Ok(Self { engine, sessions, done: Indexing::default() })
    }

    pub fn add(&mut self, saved: &Saved) {
        let pending = self.sessions.entry(saved.session).or_default();
        pending.revision = saved.revision;
        if saved.is_rewritten {
            pending.walk = Some(Walk::default());
        }
        for &(at, state) in &saved.blocks {
            match state {
                BlockState::Running => pending.streaming.insert(at.id, at),
                _ => pending.blocks.insert(at.id, at).or(pending.streaming.remove(&at.id)),
            };
        }
    }

    pub fn forget(&mut self, session: SessionId) {
        self.sessions.remove(&session);
    }

    /// Stops waiting for the blocks that still stream, in one session or in all.
    pub fn include_streaming(&mut self, only: Option<SessionId>) {
        for (_, pending) in self.sessions.range_mut(within(only)) {
            pending.blocks.append(&mut pending.streaming);
        }
    }

    /// The newest session that has work to do.
    pub fn next(&self, only: Option<SessionId>) -> Option<SessionId> {
        let mut sessions = self.sessions.range(within(only));
        sessions.rfind(|(_, pending)| pending.has_work()).map(|(&session, _)| session)
    }

    pub fn progress(&self) -> Indexing {
        let left = self.sessions.values().filter(|pending| pending.has_work()).count() as u32;
        Indexing { sessions: self.done.sessions_done + left, ..self.done }
    }

    /// Indexes a few of a session's blocks, those just saved first.
    pub fn step(&mut self, index: &Index, session: SessionId) -> Result<()> {
        let Some(mut pending) = self.sessions.remove(&session) else { return Ok(()) };
        let is_complete = index.write(|| {
            self.done.blocks_done += pending.step(&self.engine, index, session)? as u32;
            let is_complete = !pending.has_work() && pending.streaming.is_empty();
            index.set_revision(session, is_complete.then_some(pending.revision))?;
            Ok(is_complete)
        })?;
        self.done.sessions_done += u32::from(!pending.has_work());
        if !is_complete {
            self.sessions.insert(session, pending);
        }
        if self.next(None).is_none() {
            self.done = Indexing::default();
        }
        Ok(())
    }
}

impl Pending {
    fn has_work(&self) -> bool {
        self.walk.is_some() || !self.blocks.is_empty()
    }

    /// Gives the number of blocks that it read.
    fn step(&mut self, engine: &Engine, index: &Index, session: SessionId) -> Result<usize> {
        let Some(mut walk) = self.walk.take_if(|_| self.blocks.is_empty()) else {
            let wanted = std::iter::from_fn(|| self.blocks.pop_first()).take(STEP);
            let wanted: Vec<_> = wanted.map(|(_, at)| at).collect();
            let read = move |store: &Store| {
                wanted.into_iter().filter_map(|at| store.unread(at).transpose()).collect()
            };
            return put(index, from_store(engine, read)?);
        };
        if walk.after.is_none() {
            walk.unmet = index.blocks(session)?;
        }
        let after = walk.after;
        let blocks =
            from_store(engine, move |store| store.walk(session, after)?.take(STEP).collect())?;
        for block in &blocks {
            walk.unmet.remove(&block.at.id);
            walk.after = Some(block.at);
        }
        if blocks.len() == STEP {
            self.walk = Some(walk);
        } else {
            let remove = |id| index.put(BlockRef { session, parent: None, id }, []);
            walk.unmet.into_iter().try_for_each(remove)?;
        }
        put(index, blocks)
    }
}

fn within(only: Option<SessionId>) -> std::ops::RangeInclusive<SessionId> {
    only.map_or(SessionId::MIN..=SessionId::MAX, |session| session..=session)
}

/// The hub reads only the small records. Long text is read here.
fn from_store(
    engine: &Engine,
    read: impl FnOnce(&Store) -> lectern_model::Result<Vec<Unread>> + Send + 'static,
) -> Result<Vec<Unread>> {
    let blocks = engine.runtime.block_on(engine.with(|hub| read(hub.store())));
    blocks.map_err(|error| Fault::Unavailable(error.message))
}

fn put(index: &Index, blocks: Vec<Unread>) -> Result<usize> {
    let count = blocks.len();
    for unread in blocks {
        index.put(unread.at, passages::of(&unread.salvage().entry))?;
    }
    Ok(count)
}
