//! A turn that is running, or on its way to Codex.

use lectern_model::{BlockId, now};
use tokio::sync::watch;

#[derive(Debug)]
pub struct Turn {
    pub started_at: f64,
    pub phase: Phase,
    /// The user block that began it.
    pub message: Option<BlockId>,
    pub stopping: bool,
    /// Dropped with the turn, which tells its flows that they are no longer wanted.
    pub alive: tokio::sync::watch::Sender<()>,
}

impl Turn {
    pub fn new(phase: Phase, message: Option<BlockId>) -> Self {
        let alive = tokio::sync::watch::Sender::new(());
        Self { started_at: now(), phase, message, stopping: false, alive }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Codex has not been asked yet.
    Preparing,
    Asked,
    Started,
}

pub fn is_alive(turn: &watch::Receiver<()>) -> bool {
    turn.has_changed().is_ok()
}
