//! Sessions over time, and the threads behind them, which Codex's other clients share.

mod catch_up;
mod deleting;
mod importing;
mod lending;
mod listing;
mod matching;
mod repair;

use std::collections::{HashMap, HashSet};

pub use catch_up::Synced;
pub use importing::Import;
pub use listing::{ListedThread, ListedThreads};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::SessionId;
use crate::store::Unread;
use crate::transcript::{BlockId, BlockRef};
use crate::workspace::WorkspaceId;
use crate::{Lectern, blocking};

/// The hub reads this many stored blocks in one job.
const READ_STRIDE: usize = 500;

/// The hub's part of this feature.
#[derive(Default)]
pub(crate) struct Threads {
    listings: HashMap<WorkspaceId, listing::Listing>,
    /// When each session that is not on show was first seen to have an idle thread.
    idle_since: HashMap<SessionId, std::time::Instant>,
    is_sweep_due: bool,
    /// The damaged blocks that Codex has been asked for since the launch.
    sought: HashSet<(SessionId, BlockId)>,
}

/// Why a session can be read, but cannot go on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Hindrance {
    ThreadHeld,
    ThreadGone,
    /// Its workspace's folder, or its worktree.
    RootGone,
}

impl Lectern {
    /// Catches a session up, and finds what hinders it. Reading resumes nothing, except that with
    /// `take` a thread that has been used elsewhere is probed.
    pub(crate) async fn visit(self, id: SessionId, take: bool) -> Result<()> {
        let visited = async {
            self.check_root(id).await?;
            let look = move |hub: &mut Hub| {
                Ok((hub.conversation(id)?.notes.had_turn, hub.session(id)?.hindrance))
            };
            match self.with(look).await? {
                (false, _) => Ok(()),
                (true, None) => {
                    let caught_up = self.catch_up_unloaded(id).await;
                    let is_shared = self.with(move |hub| Ok(hub.conversation(id)?.notes.is_shared));
                    let suspect = take && (caught_up.is_err() || is_shared.await?);
                    if suspect { self.probe(id).await } else { caught_up }
                }
                (true, Some(_)) => self.probe(id).await,
            }
        };
        // The session's hindrance, its import or its backend's state tells the user.
        if let Err(error) = visited.await {
            tracing::info!(session = id, %error, "a session that was opened cannot go on");
            self.note_import(id, Err(error));
        }
        Ok(())
    }

    /// Only resuming a thread tells whether another program holds it.
    async fn probe(&self, id: SessionId) -> Result<()> {
        // That would also set an active goal going, for someone who only came to read.
        if self.with(move |hub| Ok(hub.session(id)?.pursues_goal())).await? {
            return self.catch_up_unloaded(id).await;
        }
        match self.connect(id).await {
            Ok(_) => self.with(move |hub| hub.converse(id, |c| c.notes.is_shared = false)).await,
            Err(error) if error.code == Code::SignedOut => self.catch_up_unloaded(id).await,
            Err(error) => Err(error),
        }
    }

    /// Tries again what hinders a session, and fails if it still does.
    pub async fn reconnect(&self, session: SessionId) -> Result<()> {
        self.connect(session).await.map(drop)
    }

    /// Gives a session's root, or notes that it is gone.
    pub(crate) async fn check_root(&self, id: SessionId) -> Result<std::path::PathBuf> {
        let root = self.with(move |hub| hub.root(id)).await?;
        let (exists, root) = blocking(move || Ok((root.is_dir(), root))).await?;
        self.with(move |hub| {
            hub.edit_session(id, |session| match exists {
                true => drop(session.hindrance.take_if(|it| *it == Hindrance::RootGone)),
                false => session.hindrance = Some(Hindrance::RootGone),
            })
        })
        .await?;
        let gone = || {
            Code::NotFound.because(format!(
                "The folder {} is gone. Put it back, and try again.",
                root.display()
            ))
        };
        if exists { Ok(root) } else { Err(gone()) }
    }

    /// A session's own blocks after `after`, in order, and then all of its sub-agents'.
    pub(crate) async fn stored_blocks(&self, id: SessionId, after: BlockId) -> Result<Vec<Unread>> {
        let mut last = BlockRef { session: id, parent: None, id: after };
        let mut blocks = Vec::new();
        loop {
            let page = self.with(move |hub| {
                hub.save();
                hub.store.walk(id, Some(last))?.take(READ_STRIDE).collect::<Result<Vec<_>>>()
            });
            let page = page.await?;
            let Some(end) = page.last() else { return Ok(blocks) };
            last = end.at;
            blocks.extend(page);
        }
    }
}

impl Hub {
    /// The active session has come on show, or the user has come back to the window.
    pub fn visit_active(&mut self, take: bool) {
        if let Some(id) = self.layout.active {
            self.app.spawn(|app| app.visit(id, take));
        }
    }
}
