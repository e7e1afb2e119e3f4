//! What the window asks of a search, and what it gets.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::ids::{BlockId, SessionId, WorkspaceId};

/// Each field that is set narrows a search.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SearchFilter {
    pub workspace: Option<WorkspaceId>,
    pub session: Option<SessionId>,
    pub kind: Option<SearchKind>,
}

/// What a piece of text is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum SearchKind {
    Title,
    /// The user's or the agent's.
    Message,
    /// Reasoning and plans.
    Reasoning,
    Command,
    Output,
    /// Changed paths and their diffs.
    Change,
    /// Tool calls, requests, notices and errors.
    Other,
}

/// Where in its block a piece of text shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum BlockPart {
    /// What shows while the block is folded.
    Face,
    /// What shows once it is unfolded.
    Body,
    /// A command's output, which shows by the line.
    Output,
    /// One file's diff, which shows by the line.
    Diff { file: u32 },
}

/// One occurrence, told so that the window can find it in what it renders.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Spot {
    /// The agent blocks that it nests under, outermost first, then its own block.
    pub path: Vec<BlockId>,
    pub part: BlockPart,
    /// From 0, in a part that shows by the line.
    pub line: Option<u32>,
    /// How many occurrences come before it in its line, or else in its part.
    pub nth: u32,
}

/// How far an index that is behind has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Indexing {
    pub sessions_done: u32,
    pub sessions: u32,
    pub blocks_done: u32,
}

/// The occurrences in one session.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Finds {
    pub spots: Vec<Spot>,
    /// There are too many, and these are the latest.
    pub more: bool,
    /// While this is set, some may be missing: ask again.
    pub indexing: Option<Indexing>,
}

/// The hits in all sessions.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct SearchResults {
    pub groups: Vec<SearchGroup>,
    /// A higher limit would give more.
    pub more: bool,
    /// While this is set, some may be missing: ask again.
    pub indexing: Option<Indexing>,
}

/// One session's hits, latest first.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct SearchGroup {
    pub session: SessionId,
    /// Set if the title is a hit.
    pub title: Option<Snippet>,
    pub hits: Vec<SearchHit>,
    /// Filtering by this session would give more.
    pub more: bool,
}

/// A block's first occurrence.
#[derive(Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SearchHit {
    pub kind: SearchKind,
    pub spot: Spot,
    pub snippet: Snippet,
}

/// Plain text in pieces. Those at odd places are the matches.
pub type Snippet = Vec<String>;
