//! What is stored about a session's changes.

use std::collections::VecDeque;

use lectern_files::snapshot::{ChangedFile, HeadMove, SnapshotId, UntouchedFile};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::LineComment;
use crate::transcript::BlockId;

/// A block names this many files at most, so that it stays small. The rest are read on demand.
pub(super) const FILES_IN_BLOCK: usize = 50;

/// Kept in a session's notes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// The turns that have no closing snapshot yet, oldest first. Only the last can be running.
    pub(super) open: VecDeque<OpenTurn>,
    /// The closing blocks of the turns that changed anything.
    pub(super) turns: Vec<BlockId>,
    /// The root before the first turn, and after the last.
    pub(super) first: Option<SnapshotId>,
    pub(super) last: Option<SnapshotId>,
    /// Why the last turn had no snapshot, so that the same cause is said once.
    pub(super) trouble: Option<String>,
    /// Set while an undo writes, so that the next launch looks for one that was cut off.
    pub(super) undoing: bool,
    /// That undo is a redo.
    pub(super) redoing: bool,
    /// Sentences about undos, for the agent's next message.
    pub(super) untold: Vec<String>,
    pub(super) comments: Vec<LineComment>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct OpenTurn {
    pub before: Option<SnapshotId>,
    pub message: Option<BlockId>,
    /// The blocks from here on are this turn's.
    pub first_block: BlockId,
    /// Kept free for the closing block, from the moment that the turn ends.
    pub closing_block: Option<BlockId>,
    pub shared: bool,
    /// Its message carries the ledger's `untold` sentences.
    pub tells: bool,
    pub late: bool,
}

impl Ledger {
    /// For a fork that has the blocks up to `last`.
    pub fn up_to(&self, last: BlockId) -> Self {
        let turns = self.turns.iter().copied().filter(|&turn| turn <= last).collect();
        Self { turns, ..Self::default() }
    }

    pub(super) fn running(&mut self) -> Option<&mut OpenTurn> {
        self.open.back_mut().filter(|turn| turn.closing_block.is_none())
    }
}

/// The block that closes a turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TurnChanges {
    /// The start of the turn's message.
    pub title: Option<String>,
    /// The first of `count`.
    pub files: Vec<ChangedFile>,
    pub count: u32,
    pub added: u32,
    pub removed: u32,
    /// Another session was running in the root.
    pub shared: bool,
    /// Lectern ended during the turn, so this reaches to its next launch.
    pub late: bool,
    /// There is no snapshot: this is Codex's own diff, which knows only its patches.
    pub patches_only: bool,
    #[serde(default)]
    pub checkout: Option<Checkout>,
}

/// Where `HEAD` moved in a turn, and the files that git changed for that, which undo leaves alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Checkout {
    pub moves: Vec<HeadMove>,
    /// The first of `count`.
    pub files: Vec<ChangedFile>,
    pub count: u32,
}

/// The block that records an undo or a redo.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct UndoReport {
    pub is_redo: bool,
    /// Lectern ended in the middle, so only some of the files may have changed.
    pub cut: bool,
    /// The first of `count`.
    pub files: Vec<String>,
    pub count: u32,
    /// The first of `untouched_count`.
    pub untouched: Vec<UntouchedFile>,
    pub untouched_count: u32,
    /// The first of `gone_count` files that are not there, and did not come back.
    #[serde(default)]
    pub gone: Vec<UntouchedFile>,
    #[serde(default)]
    pub gone_count: u32,
}
