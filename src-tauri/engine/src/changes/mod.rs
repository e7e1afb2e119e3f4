//! What each turn changed on disk: snapshots around it, its diffs, comments on them, and undo.
//!
//! Work on a root's snapshots waits in one line, in the order that the hub asked for it. So a turn
//! cannot start during an undo, nor before the last turn's closing snapshot.

mod closing;
mod diffs;
mod lists;
mod patches;
mod tree;
mod turns;
mod undo;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

pub use diffs::diff_rows;
pub use diffs::diff_shapes;
use lectern_config::blocking;
use lectern_files::snapshot::{SnapshotLimits, Snapshots};
use lectern_model::{BlockState, Code, Content, Result, SessionId};
use lectern_store::Ledger;
pub use lists::changed_files;
pub use lists::changing_turns;
pub use lists::open_changes;
use tokio::sync::{OnceCell, oneshot};
pub use tree::{filter_files, first_change, list_folder};
pub use turns::{before_turn, changes_begin, changes_end, close_turns, resume_changes};
pub use undo::{can_undo, confirm_undo, preview_undo};

use crate::hub::{Conversation, Engine, Hub, HubEvent};

/// The hub's part of this feature. What outlasts a launch is in each session's [`Ledger`].
#[derive(Default)]
struct Tracker {
    /// Opened on first need, away from the hub. After a failure, the next need tries again.
    snapshots: Arc<OnceCell<Arc<Snapshots>>>,
    /// For each root in use, the end of its line.
    lines: HashMap<PathBuf, oneshot::Receiver<()>>,
    /// What each root's permission profile denies, as Codex last said.
    denied: HashMap<PathBuf, Vec<String>>,
    /// The sessions whose unfinished work from the last launch has been taken up.
    resumed: HashSet<SessionId>,
    pruned_at: Option<Instant>,
    lists: Recent<Arc<lists::OpenList>>,
    previews: Recent<Arc<undo::PlannedUndo>>,
}

/// A place in a root's line. Dropping it lets the next one go.
pub struct RootLock {
    ahead: Option<oneshot::Receiver<()>>,
    _behind: oneshot::Sender<()>,
}

impl RootLock {
    async fn reached(mut self) -> Self {
        if let Some(ahead) = self.ahead.take() {
            // Nothing is ever sent: the place ahead is only dropped.
            ahead.await.ok();
        }
        self
    }
}

impl Tracker {
    fn join_line(&mut self, root: &Path) -> RootLock {
        let (behind, end) = oneshot::channel();
        RootLock { ahead: self.lines.insert(root.into(), end), _behind: behind }
    }
}

/// The last few things that the window was given a number for.
struct Recent<T> {
    last: u32,
    kept: Vec<(u32, T)>,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self { last: 0, kept: Vec::new() }
    }
}

impl<T: Clone> Recent<T> {
    const KEPT: usize = 4;

    fn keep(&mut self, value: T) -> u32 {
        self.last += 1;
        self.kept.truncate(Self::KEPT - 1);
        self.kept.insert(0, (self.last, value));
        self.last
    }

    fn get(&self, id: u32) -> Result<T> {
        let found = self.kept.iter().find(|(kept, _)| *kept == id).map(|(_, value)| value.clone());
        found.ok_or_else(|| Code::NotFound.because("That view is out of date. Open it again."))
    }
}

/// Runs `work` away from the hub.
async fn with_snapshots<T: Send + 'static>(
    engine: &Engine,
    work: impl FnOnce(&Snapshots) -> Result<T> + Send + 'static,
) -> Result<T> {
    let opened = engine.with(|hub| Ok(hub.state::<Tracker>().snapshots.clone())).await?;
    let open = async || {
        let (data, limits) = (engine.home.data.clone(), SnapshotLimits::default());
        let git = engine.environment.git(&data).await;
        blocking(move || Ok(Arc::new(Snapshots::open(&data, limits)?.with_git(git)))).await
    };
    let store = opened.get_or_try_init(open).await?.clone();
    blocking(move || work(&store)).await
}

/// Takes a place in the line of a session's root, and waits for it.
pub async fn lock_root(engine: &Engine, id: SessionId) -> Result<RootLock> {
    let place = engine.with(move |hub| {
        turns::resume_changes(hub, id)?;
        join_line(hub, id)
    });
    Ok(place.await?.reached().await)
}

fn join_line(hub: &mut Hub, id: SessionId) -> Result<RootLock> {
    let root = hub.root(id)?;
    Ok(hub.state::<Tracker>().join_line(&root))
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

/// The sessions in use, this one included, whose roots share any file with this one's.
fn neighbours(hub: &Hub, id: SessionId) -> Result<Vec<(SessionId, &Conversation)>> {
    let root = hub.root(id)?;
    let overlaps = |other: PathBuf| other.starts_with(&root) || root.starts_with(other);
    let all = hub.conversations().map(|(&id, conversation)| (id, conversation));
    Ok(all.filter(|(id, _)| hub.root(*id).is_ok_and(overlaps)).collect())
}

/// The commands that still run, and so may still write.
fn live_commands(conversation: &Conversation) -> impl Iterator<Item = String> {
    conversation.transcript.entries().filter_map(|entry| match &entry.block.content {
        Content::Command { command, .. } if entry.block.state == BlockState::Running => {
            Some(command.line.clone())
        }
        _ => None,
    })
}

/// A block names this many files at most, so that it stays small. The rest are read on demand.
const FILES_IN_BLOCK: usize = 50;

pub fn listen(hub: &mut Hub, event: &HubEvent) -> Result<()> {
    match *event {
        HubEvent::Presented(session) => turns::resume_changes(hub, session),
        _ => Ok(()),
    }
}
