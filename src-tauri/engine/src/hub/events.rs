//! How a feature hears of those that it must not import.

use std::collections::BTreeSet;
use std::path::PathBuf;

use lectern_model::{BlockRef, Ending, Parent, Result, SessionId, WorkspaceId};

use super::Hub;
use super::clients::ClientId;
use crate::transcript::Effect;

/// Listeners run at once, in the job that emits the event.
pub type Listener = fn(&mut Hub, &HubEvent) -> Result<()>;

#[derive(Debug)]
pub enum HubEvent {
    /// The store has been read, and no client has come yet.
    Started,
    /// A command has asked for all of a session's work to stop, begun or not.
    Stopping(SessionId),
    /// A client's first frame is being made.
    Subscribed(ClientId),
    /// A client has applied its first frame, so slow work no longer holds that up.
    ClientReady(ClientId),
    /// The sessions that clients have open, or show, have changed.
    ViewsChanged,
    /// A session's transcript is being sent to a client.
    Presented(SessionId),
    /// The user has turned to a session, or has come back to one that was on show.
    Visited {
        session: SessionId,
        is_return: bool,
    },
    ConversationChanged(SessionId),
    /// A request of the session's waits for the user, and none did before.
    BeganWaiting(SessionId),
    /// Codex has said something of a session's thread, or of a sub-agent's under `parent`.
    Codex {
        session: SessionId,
        parent: Parent,
        event: lectern_codex::Event,
    },
    /// The process that had the session's thread is gone. `crash` has its reason and stderr.
    BackendGone {
        session: SessionId,
        crash: Option<(String, String)>,
    },
    /// Turns from Codex's history have been added to a transcript, with these effects.
    Replayed {
        session: SessionId,
        effects: Vec<Effect>,
    },
    /// Files have changed in this root, which has an index.
    FilesChanged(PathBuf),
    /// An operation, such as an undo or an Apply, has ended in this folder.
    Operated(PathBuf),
    /// A block's file is missing or damaged.
    BlockLost(BlockRef),
    /// A turn has ended, in any way. Its closing block has a place, and the queue has yet to go on.
    TurnEnded {
        session: SessionId,
        ending: Ending,
    },
    /// The check that held a session after its turn is over, with all its rounds of repair. The
    /// queue has yet to go on.
    Checked {
        session: SessionId,
        ending: Ending,
    },
    /// A session's turn, check, queue and goal are all over. `ending` is that of the last turn.
    Settled {
        session: SessionId,
        ending: Ending,
    },
    /// A turn and its check have ended by themselves, and nothing of them waits for the user.
    Finished(SessionId),
    /// These sessions are about to be written.
    Saving(BTreeSet<SessionId>),
    /// A save is over, and these of its sessions are on disk. Memory can be let go of.
    SaveEnded(BTreeSet<SessionId>),
    Deleted(SessionId),
    /// A workspace has moved to the folder of another, and has taken that one's sessions.
    WorkspacesMerged {
        from: WorkspaceId,
        into: WorkspaceId,
    },
}

impl Hub {
    pub fn emit(&mut self, event: &HubEvent) -> Result<()> {
        self.listeners.iter().try_for_each(|listener| listener(self, event))
    }
}
