//! What is stored about a session beside its summary and its blocks, and read only once it is used.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use lectern_files::snapshot::SnapshotId;
use lectern_model::{BlockId, Layout, LineComment, Parent, Queue, SessionId, ViewState};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct NotesRecord {
    pub notes: Notes,
    pub bookmark: Bookmark,
}

/// What a transcript needs from one run of Lectern to the next.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    pub last_id: BlockId,
    pub debug: Option<BlockId>,
    /// Notices that a session shows only once.
    pub announced: BTreeSet<String>,
    /// A question that outlives its turn was asked after the user's last message.
    pub asked: bool,
    /// The errors since a turn last began. Only these can offer a remedy.
    pub remedies: BTreeSet<BlockId>,
    /// The latest web searches that found sources.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub searches: BTreeMap<BlockId, Parent>,
    /// The findings of the latest review.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<BlockId>,
    /// Blocks that the next run has to settle if this one is killed.
    pub unsettled: Vec<(Parent, BlockId)>,
}

impl Bookmark {
    /// The blocks that a transcript is restored with.
    pub fn needs(&self) -> impl Iterator<Item = (Parent, BlockId)> {
        let own = self.debug.iter().chain(&self.remedies);
        let searches = self.searches.iter().map(|(&id, &parent)| (parent, id));
        self.unsettled.iter().copied().chain(own.map(|&id| (None, id))).chain(searches)
    }
}

/// Stored beside a session's blocks.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub view: ViewState,
    pub queue: Queue,
    /// Codex forgets a thread that never had a turn, and then a new one loses nothing.
    pub had_turn: bool,
    pub synced: Synced,
    /// Its thread has had a turn elsewhere since we last found it free.
    pub is_shared: bool,
    /// The last turn failed, and nothing has been sent since.
    pub failed: bool,
    pub changes: Ledger,
    /// The files that the agent last changed, from the root.
    pub touched: Vec<String>,
    /// The keys of the latest messages that came with one, so that none is taken twice.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sent_keys: Vec<String>,
}

/// A session's stored notes after damage. What describes the blocks has to be as old as they are, so it
/// is `salvaged` with them or lost. The rest is the backup's, which is up to date.
pub fn rebuilt_record(backed_up: &Value, salvaged: Option<Value>) -> Value {
    let salvaged = salvaged.filter(|record| record["notes"].is_object());
    let mut record = salvaged.unwrap_or_else(|| json!({"notes": {}, "bookmark": {}}));
    for field in ["queue", "had_turn"] {
        if let Some(value) = backed_up["notes"].get(field) {
            record["notes"][field] = value.clone();
        }
    }
    record
}

/// Kept in a session's notes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    /// The turns that have no closing snapshot yet, oldest first. Only the last can be running.
    pub open: VecDeque<OpenTurn>,
    /// The closing blocks of the turns that changed anything.
    pub turns: Vec<BlockId>,
    /// The latest closing block that is not among those, and yet tells of changed files: those of
    /// an added folder, or of a checkout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_change: Option<BlockId>,
    /// The root before the first turn, and after the last.
    pub first: Option<SnapshotId>,
    pub last: Option<SnapshotId>,
    /// Why the last turn had no snapshot, so that the same cause is said once.
    pub trouble: Option<String>,
    /// Set while an undo writes, so that the next launch looks for one that was cut off.
    pub undoing: bool,
    /// That undo is a redo.
    pub redoing: bool,
    /// The added folder that it writes in, if not the root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoing_in: Option<String>,
    /// Notes on undos and on the user's own commands, for the agent's next message.
    #[serde(rename = "untold")]
    pub unreported: Vec<String>,
    pub comments: Vec<LineComment>,
    /// The fingerprints of the changes that the user has marked as viewed, oldest first.
    pub viewed: Vec<String>,
    /// The base branch, if the user has chosen one.
    pub base: Option<String>,
}

impl Ledger {
    /// For a fork that has the blocks up to `last`.
    pub fn up_to(&self, last: BlockId) -> Self {
        let turns = self.turns.iter().copied().filter(|&turn| turn <= last).collect();
        Self { turns, ..Self::default() }
    }

    /// The latest closing block that tells of any changed file.
    pub fn latest_change(&self) -> Option<BlockId> {
        self.turns.last().copied().max(self.other_change)
    }

    pub fn running(&mut self) -> Option<&mut OpenTurn> {
        self.open.back_mut().filter(|turn| turn.closing_block.is_none())
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OpenTurn {
    pub before: Option<SnapshotId>,
    pub message: Option<BlockId>,
    /// The blocks from here on are this turn's.
    pub first_block: BlockId,
    /// Kept free for the closing block, from the moment that the turn ends.
    pub closing_block: Option<BlockId>,
    pub shared: bool,
    /// Its message carries the ledger's `unreported` sentences.
    pub tells: bool,
    pub late: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub folders: Vec<OpenFolder>,
}

/// A folder that was added to the session, as a turn found it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OpenFolder {
    pub path: String,
    pub before: SnapshotId,
    /// Another session was running there.
    pub shared: bool,
}

/// How far a transcript is known to agree with Codex's history, so that only the rest is compared.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Synced {
    /// The last turn, by its id in the history.
    pub turn: Option<String>,
    pub block: BlockId,
    /// The items that we have of that turn, if it ran elsewhere and may not have been over.
    pub items: Option<HashSet<String>>,
}

impl Synced {
    /// For a thread that begins after `block`.
    pub fn after(block: BlockId) -> Self {
        Self { block, ..Self::default() }
    }
}

/// The window's tabs, and what keeps an id from being used twice.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredLayout {
    #[serde(flatten)]
    pub layout: Layout,
    pub highest_deleted: SessionId,
}
