//! What each turn changed on disk: snapshots around it, its diffs, comments on them, and undo.
//!
//! Work on a root's snapshots waits in one line, in the order that the hub asked for it. So a turn
//! cannot start during an undo, nor before the last turn's closing snapshot.

mod closing;
mod comments;
mod diffs;
mod ledger;
mod lists;
mod patches;
mod tree;
mod turns;
mod undo;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

pub use comments::{CommentedLines, LineComment};
pub use diffs::{DiffRequest, DiffShape};
use lectern_files::snapshot::{SnapshotError, SnapshotLimits, Snapshots};
pub use ledger::{Checkout, Ledger, TurnChanges, UndoReport};
pub use lists::{ChangeList, ChangeScope, ChangingTurn};
use tokio::sync::{OnceCell, oneshot};
pub use tree::FirstChange;
pub use undo::{UndoPreview, UndoTarget};

use crate::error::{Code, Error, Result};
use crate::hub::Hub;
use crate::session::{Conversation, SessionId};
use crate::transcript::{BlockState, Content};
use crate::{Lectern, blocking};

/// Starts what is added to a message for the agent alone.
pub(crate) const NOTE: &str = "\n\n<note from=\"Lectern\">";

/// The hub's part of this feature. What outlasts a launch is in each session's [`Ledger`].
#[derive(Default)]
pub(crate) struct Tracker {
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
pub(crate) struct Place {
    ahead: Option<oneshot::Receiver<()>>,
    _behind: oneshot::Sender<()>,
}

impl Place {
    async fn reached(mut self) -> Self {
        if let Some(ahead) = self.ahead.take() {
            // Nothing is ever sent: the place ahead is only dropped.
            ahead.await.ok();
        }
        self
    }
}

impl Tracker {
    fn join_line(&mut self, root: &Path) -> Place {
        let (behind, end) = oneshot::channel();
        Place { ahead: self.lines.insert(root.into(), end), _behind: behind }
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

impl Lectern {
    /// Runs `work` away from the hub.
    async fn with_snapshots<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Snapshots) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let opened = self.with(|hub| Ok(hub.changes.snapshots.clone())).await?;
        let open = async || {
            let (data, limits) = (self.home.data.clone(), SnapshotLimits::default());
            let git = self.environment.git(&data).await;
            blocking(move || Ok(Arc::new(Snapshots::open(&data, limits)?.with_git(git)))).await
        };
        let store = opened.get_or_try_init(open).await?.clone();
        blocking(move || work(&store)).await
    }

    /// Takes a place in the line of a session's root, and waits for it.
    pub(crate) async fn in_line(&self, id: SessionId) -> Result<Place> {
        let place = self.with(move |hub| {
            hub.resume_changes(id)?;
            hub.join_line(id)
        });
        Ok(place.await?.reached().await)
    }
}

impl Hub {
    fn join_line(&mut self, id: SessionId) -> Result<Place> {
        let root = self.root(id)?;
        Ok(self.changes.join_line(&root))
    }

    fn ledger(&mut self, id: SessionId) -> Result<&Ledger> {
        Ok(&self.conversation(id)?.notes.changes)
    }

    fn edit_ledger<T>(&mut self, id: SessionId, edit: impl FnOnce(&mut Ledger) -> T) -> Result<T> {
        self.converse(id, |conversation| edit(&mut conversation.notes.changes))
    }

    /// The sessions in use, this one included, whose roots share any file with this one's.
    fn neighbours(&self, id: SessionId) -> Result<Vec<(SessionId, &Conversation)>> {
        let root = self.root(id)?;
        let overlaps = |other: PathBuf| other.starts_with(&root) || root.starts_with(other);
        let all = self.conversations.iter().map(|(&id, conversation)| (id, conversation));
        Ok(all.filter(|(id, _)| self.root(*id).is_ok_and(overlaps)).collect())
    }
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

impl From<SnapshotError> for Error {
    fn from(error: SnapshotError) -> Self {
        let code = match error {
            SnapshotError::RootTooLarge(_) => Code::RootTooLarge,
            SnapshotError::Gone | SnapshotError::RootGone(_) => Code::NotFound,
            SnapshotError::NotCaptured(_) | SnapshotError::NoSuchHunk(_) => Code::BadRequest,
            SnapshotError::Git(_) | SnapshotError::Io { .. } => Code::ExecFailed,
        };
        code.because(error)
    }
}
