//! What each turn changed on disk: snapshots around it, its diffs, comments on them, and undo.

mod added;
mod base;
mod closing;
mod diffs;
mod finished;
mod foreign;
mod history;
mod listed;
mod lists;
mod patches;
mod reviewing;
mod size;
mod tree;
mod turns;
mod undo;

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

pub use base::{base_branches, set_base_branch};
pub use diffs::{diff_rows, diff_shapes};
pub use foreign::{disown_since, have_changed, set_apart, snapshot_folders};
pub use history::{history, turn_spans};
use lectern_config::blocking;
use lectern_files::snapshot::{SnapshotLimits, Snapshots};
use lectern_model::{Code, Result, SessionId};
use lectern_store::Ledger;
pub use lists::{changed_files, changing_turns, open_changes};
use lru::LruCache;
pub use patches::applied_patches;
pub use reviewing::{hunk_origins, image_sides, set_viewed, undone_changes};
use tokio::sync::OnceCell;
pub use tree::{filter_files, first_change, list_folder};
pub use turns::{
    before_turn, close_turns, learn_denials, resume, share_root, tell_agent, turn_ended,
    turn_started,
};
pub use undo::{can_undo, confirm_undo, preview_undo};

use crate::hub::{Engine, Hub, HubEvent};
use crate::roots::{self, RootLock};

/// The hub's part of this feature. What outlasts a launch is in each session's [`Ledger`].
#[derive(Default)]
struct Tracker {
    /// Opened on first need, away from the hub. After a failure, the next need tries again.
    snapshots: Arc<OnceCell<Arc<Snapshots>>>,
    /// The roots whose first snapshot has been arranged.
    warmed: HashSet<PathBuf>,
    /// What each root's permission profile denies, as Codex last said.
    denied: HashMap<PathBuf, Vec<String>>,
    /// The sessions whose unfinished work from the last launch has been taken up.
    resumed: HashSet<SessionId>,
    pruned_at: Option<Instant>,
    lists: lists::OpenLists,
    previews: Views<Arc<undo::PlannedUndo>, 4>,
}

/// The last few things that a client was given a number for.
struct Views<T, const KEPT: usize> {
    last: u32,
    kept: LruCache<u32, T>,
}

impl<T, const KEPT: usize> Default for Views<T, KEPT> {
    fn default() -> Self {
        Self { last: 0, kept: LruCache::new(const { NonZeroUsize::new(KEPT).unwrap() }) }
    }
}

impl<T: Clone, const KEPT: usize> Views<T, KEPT> {
    fn keep(&mut self, value: T) -> u32 {
        self.last += 1;
        self.kept.put(self.last, value);
        self.last
    }

    fn get(&mut self, id: u32) -> Result<T> {
        let found = self.kept.get(&id).cloned();
        found.ok_or_else(|| Code::NotFound.because("That view is out of date. Open it again."))
    }
}

/// Runs `work` away from the hub.
pub async fn with_snapshots<T: Send + 'static>(
    engine: &Engine,
    work: impl FnOnce(&Snapshots) -> Result<T> + Send + 'static,
) -> Result<T> {
    let store = snapshots(engine).await?;
    blocking(move || work(&store)).await
}

/// Its calls block.
pub async fn snapshots(engine: &Engine) -> Result<Arc<Snapshots>> {
    let opened = engine.with(|hub| Ok(hub.state::<Tracker>().snapshots.clone())).await?;
    let open = async || {
        let (data, limits) = (engine.home.data.clone(), SnapshotLimits::default());
        let git = engine.environment.git(&data).await;
        blocking(move || Ok(Arc::new(Snapshots::open(&data, limits)?.with_git(git)))).await
    };
    opened.get_or_try_init(open).await.cloned()
}

/// Locks a session's root, behind all the snapshots that the session still needs.
async fn lock_root(engine: &Engine, id: SessionId) -> Result<RootLock> {
    let lock = engine.with(move |hub| {
        resume(hub, id)?;
        roots::lock(hub, id)
    });
    Ok(lock.await?.granted().await)
}

/// Waits for any snapshot, closing block or undo that is on its way in a session's root.
pub async fn settled(engine: &Engine, id: SessionId) -> Result<()> {
    lock_root(engine, id).await.map(drop)
}

/// Frees all that is kept for a worktree that has been removed, unless a session still has it.
pub async fn forget_root(engine: &Engine, root: PathBuf) -> Result<()> {
    let unused = engine.with(move |hub| {
        if hub.sessions().flat_map(|it| &it.worktree).any(|it| it.root == root) {
            return Ok(None);
        }
        let Tracker { warmed, denied, .. } = hub.state();
        warmed.remove(&root);
        denied.remove(&root);
        Ok(Some(root))
    });
    let Some(root) = unused.await? else { return Ok(()) };
    with_snapshots(engine, move |store| Ok(store.forget(&root)?)).await
}

pub fn ledger(hub: &mut Hub, id: SessionId) -> Result<&Ledger> {
    Ok(&hub.conversation(id)?.notes.changes)
}

pub fn edit_ledger<T>(
    hub: &mut Hub,
    id: SessionId,
    edit: impl FnOnce(&mut Ledger) -> T,
) -> Result<T> {
    hub.edit_conversation(id, |conversation| edit(&mut conversation.notes.changes))
}

/// A block names this many files at most, so that it stays small. The rest are read on demand.
const FILES_IN_BLOCK: usize = 50;

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::Presented(session) => {
            size::measure_if_unknown(hub, session)?;
            resume(hub, session)
        }
        _ => Ok(()),
    }
}
