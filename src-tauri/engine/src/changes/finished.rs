//! What a session's finished turns did, kept so that each turn is read and compared only once.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use lectern_files::snapshot::{Authorship, History, SnapshotId, Snapshots, Span};
use lectern_model::{BlockId, BlockRef, ChangeSize, Content, Entry, LineOrigin, Result, SessionId};
use lru::LruCache;
use tokio::sync::Mutex;

use super::{ledger, with_snapshots};
use crate::hub::Engine;

const KEPT_SESSIONS: NonZeroUsize = NonZeroUsize::new(32).unwrap();

struct Kept(LruCache<SessionId, Arc<Mutex<Finished>>>);

impl Default for Kept {
    fn default() -> Self {
        Self(LruCache::new(KEPT_SESSIONS))
    }
}

#[derive(Default)]
pub(super) struct Finished {
    /// The closing blocks that have been read.
    blocks: Vec<BlockId>,
    /// Oldest first, each with its closing block.
    pub spans: Vec<(Span, Option<BlockId>)>,
    /// The sum of the turns that have no snapshots.
    without_spans: ChangeSize,
    /// Each of these two says how many of the spans it has taken in.
    paths: (HashSet<PathBuf>, usize),
    history: (Arc<History<LineOrigin>>, usize),
}

/// Runs `work` away from the hub, once the turns that are new have been read.
pub(super) async fn with_finished<T: Send + 'static>(
    engine: &Engine,
    session: SessionId,
    work: impl FnOnce(&mut Finished, &Snapshots) -> Result<T> + Send + 'static,
) -> Result<T> {
    let kept = engine
        .with(move |hub| Ok(hub.state::<Kept>().0.get_or_insert(session, Arc::default).clone()));
    let mut finished = kept.await?.lock_owned().await;
    // Snapshots are pruned oldest first.
    if let Some(oldest) = finished.spans.first().map(|(span, _)| span.clone())
        && !with_snapshots(engine, move |store| Ok(store.keeps(&oldest))).await?
    {
        *finished = Finished::default();
    }
    let (mut finished, blocks, unread) = engine
        .with(move |hub| {
            let blocks = ledger(hub, session)?.turns.clone();
            if !blocks.starts_with(&finished.blocks) {
                *finished = Finished::default();
            }
            let new = &blocks[finished.blocks.len()..];
            // A block that is damaged is named where it is shown.
            let read = |&id: &BlockId| hub.unread(BlockRef { session, parent: None, id }).ok();
            let unread: Vec<_> = new.iter().filter_map(read).collect();
            Ok((finished, blocks, unread))
        })
        .await?;
    with_snapshots(engine, move |store| {
        for block in unread {
            finished.add(store, block.salvage().entry);
        }
        finished.blocks = blocks;
        work(&mut finished, store)
    })
    .await
}

pub(super) fn origin(block: &Option<BlockId>, authorship: Authorship) -> LineOrigin {
    LineOrigin { block: *block, authorship }
}

impl Finished {
    fn add(&mut self, store: &Snapshots, entry: Entry) {
        if let Some(span) = entry.extras.span.filter(|span| store.keeps(span)) {
            self.spans.push((span, Some(entry.block.id)));
        } else if let Content::TurnChanges { changes } = entry.block.content {
            self.without_spans.add(changes.count, changes.added, changes.removed);
        }
    }

    /// What is left of the changes at `now`, or else after the last turn.
    pub fn size(&mut self, store: &Snapshots, now: Option<SnapshotId>) -> Result<ChangeSize> {
        let (paths, taken) = &mut self.paths;
        for (span, _) in &self.spans[*taken..] {
            paths.extend(store.changed_paths(span)?);
            *taken += 1;
        }
        let mut size = self.without_spans;
        if let Some(((first, _), (last, _))) = self.spans.first().zip(self.spans.last()) {
            let whole = Span::between(first.before, now.unwrap_or(last.after));
            for file in store.changes_among(&whole, paths)? {
                size.add(1, file.added, file.removed);
            }
        }
        Ok(size)
    }

    pub fn history(&mut self, store: &Snapshots) -> Result<Arc<History<LineOrigin>>> {
        let (history, taken) = &mut self.history;
        for turn in self.spans[*taken..].chunks(1) {
            store.extend_history(Arc::make_mut(history), turn, origin)?;
            *taken += 1;
        }
        Ok(history.clone())
    }
}
