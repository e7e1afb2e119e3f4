//! A turn that is running, or on its way to Codex, and the check that follows it.

use lectern_model::{BlockId, Ending, now};
use tokio_util::sync::{CancellationToken, DropGuard};

#[derive(Debug)]
pub struct Turn {
    pub started_at: f64,
    pub phase: Phase,
    /// The user block that began it.
    pub message: Option<BlockId>,
    pub stopping: bool,
    end: DropGuard,
}

impl Turn {
    pub fn new(phase: Phase, message: Option<BlockId>) -> Self {
        let end = CancellationToken::new().drop_guard();
        Self { started_at: now(), phase, message, stopping: false, end }
    }

    /// Cancelled when the turn is dropped, which tells its flows that they are no longer wanted.
    pub fn ended(&self) -> CancellationToken {
        self.end.token().clone()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Codex has not been asked yet.
    Preparing,
    Asked,
    Started,
}

/// The session's check runs, or is about to. No turn of ours starts meanwhile.
#[derive(Debug)]
pub struct Checking {
    /// How the session's work ends, whatever the verdict.
    pub ending: Ending,
    pub stop: CancellationToken,
    end: DropGuard,
}

impl Checking {
    pub fn new(ending: Ending) -> Self {
        Self { ending, stop: CancellationToken::new(), end: CancellationToken::new().drop_guard() }
    }

    pub fn ended(&self) -> CancellationToken {
        self.end.token().clone()
    }
}
