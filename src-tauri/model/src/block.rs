//! The blocks that a transcript is made of. They are stored and exported under these names, which
//! the store's `samples.json` holds still.

use std::collections::BTreeMap;

use lectern_codex::event::{AutoReview, Cause, Command, Hook, PatchKind, Plan, ThreadFacts};
use lectern_codex::request::{Answer, Request};
use lectern_codex::review::Finding;
use lectern_files::snapshot::Span;
use lectern_git::worktree::Summary;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};
use ts_rs::TS;

use crate::changes::{TurnChanges, UndoReport};
use crate::ids::{BlockId, SessionId};
use crate::queue::Outgoing;
use crate::steps::Fold;
use lectern_codex::event::Status;

/// Where a block is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct BlockRef {
    pub session: SessionId,
    pub parent: Option<BlockId>,
    pub id: BlockId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Block {
    pub id: BlockId,
    /// For a sub-agent's work, the `agent` block that it nests under.
    pub parent: Option<BlockId>,
    /// Codex's id for the turn of the session's own thread that made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub turn: Option<String>,
    pub state: BlockState,
    #[serde(deserialize_with = "Content::known_or_not")]
    pub content: Content,
    /// When it began, in milliseconds since the Unix epoch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub time: Option<f64>,
    /// For a step on the way to an answer, its turn's first step. A message that has this is
    /// commentary.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub step_of: Option<BlockId>,
    /// On the first step of a finished turn that had many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub fold: Option<Box<Fold>>,
}

impl Block {
    /// One of the session's own thread, and of no turn.
    pub fn new(id: BlockId, state: BlockState, content: Content) -> Self {
        Self { id, parent: None, turn: None, state, content, time: None, step_of: None, fold: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum BlockState {
    /// Streaming, running, being sent or being retried.
    Running,
    /// A request that the user has not answered.
    Waiting,
    Done,
    Failed,
    Declined,
    /// Cut short; for a request, void.
    Interrupted,
}

/// What a block shows besides its text, which is markdown or a command's output.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Content {
    /// `failure` says why a failed message was not sent. The text is as it was typed; if it was
    /// `expanded`, the detail is what was sent.
    User {
        failure: Option<String>,
        #[serde(default)]
        images: Vec<String>,
        #[serde(default)]
        expanded: bool,
        /// A sentence for each image of an imported message that could not be kept.
        #[serde(default)]
        lost_images: Vec<String>,
    },
    /// For a review with findings, the text is the verdict and the detail is the whole message.
    Assistant,
    /// One of a review's, which its text explains.
    Finding {
        finding: Finding,
    },
    Reasoning {
        heading: String,
    },
    /// `lines` counts the whole output.
    Command {
        command: Command,
        lines: u32,
        /// The user ran it, as `!command`.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        by_user: bool,
        /// It is a run of the session's check.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        #[ts(as = "Option<bool>", optional)]
        check: bool,
    },
    /// Detail `n` holds the hunks of file `n`.
    Changes {
        files: Vec<PatchedFile>,
    },
    /// Closes a turn with all that it changed on disk. Without a span, the detail is Codex's diff.
    TurnChanges {
        changes: TurnChanges,
    },
    Undo {
        report: UndoReport,
    },
    WebSearch {
        query: String,
    },
    /// The details are the arguments, then the result or error, which `summary` begins.
    Mcp {
        server: String,
        tool: String,
        summary: Option<String>,
    },
    /// Without `plan`, the text is a plan document.
    Plan {
        plan: Option<Plan>,
    },
    /// A request to change files has `files` and details like a `changes` block.
    Approval {
        request: Request,
        files: Vec<PatchedFile>,
        from_agent: bool,
        answer: Option<Answer>,
    },
    /// A turn's `runs` of a hook that came out alike.
    Hook {
        hook: Hook,
        runs: u32,
    },
    AutoReview {
        review: AutoReview,
    },
    /// A generated image. `name` is that of our copy, and `path` that of Codex's.
    Image {
        prompt: Option<String>,
        name: Option<String>,
        path: Option<String>,
        failure: Option<String>,
    },
    /// `children` counts the blocks nested under it.
    Agent {
        title: String,
        prompt: Option<String>,
        children: u32,
    },
    Notice {
        notice: Notice,
    },
    Error {
        message: String,
        detail: Option<String>,
        cause: Option<Cause>,
        remedy: Option<Remedy>,
    },
    /// The details are the latest of the `count` events that we do not know.
    Debug {
        count: u32,
    },
    /// What a later release stored, and this one cannot read. It is kept as it was.
    Unknown {
        #[ts(type = "unknown")]
        stored: Value,
    },
}

/// What a block's text is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    Markdown,
    /// What a terminal would get.
    Output,
    /// It shows none.
    None,
}

#[deny(clippy::wildcard_enum_match_arm, reason = "a new kind has to be asked")]
impl Content {
    fn known_or_not<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Value::deserialize(deserializer)?;
        Ok(Self::deserialize(&stored).unwrap_or(Self::Unknown { stored }))
    }

    /// As the store and the JSON export have it.
    pub fn to_stored(&self) -> Value {
        if let Self::Unknown { stored } = self { stored.clone() } else { json!(self) }
    }

    /// The names of the images that the store keeps for it.
    pub fn images(&self) -> &[String] {
        match self {
            Self::User { images, .. } => images,
            Self::Image { name, .. } => name.as_slice(),
            Self::Assistant
            | Self::Finding { .. }
            | Self::Reasoning { .. }
            | Self::Command { .. }
            | Self::Changes { .. }
            | Self::TurnChanges { .. }
            | Self::Undo { .. }
            | Self::WebSearch { .. }
            | Self::Mcp { .. }
            | Self::Plan { .. }
            | Self::Approval { .. }
            | Self::Hook { .. }
            | Self::AutoReview { .. }
            | Self::Agent { .. }
            | Self::Notice { .. }
            | Self::Error { .. }
            | Self::Debug { .. }
            | Self::Unknown { .. } => &[],
        }
    }

    pub fn text_kind(&self) -> TextKind {
        match self {
            Self::User { .. }
            | Self::Assistant
            | Self::Finding { .. }
            | Self::Reasoning { .. }
            | Self::Plan { plan: None } => TextKind::Markdown,
            Self::Command { .. } => TextKind::Output,
            Self::Changes { .. }
            | Self::TurnChanges { .. }
            | Self::Undo { .. }
            | Self::WebSearch { .. }
            | Self::Mcp { .. }
            | Self::Plan { plan: Some(_) }
            | Self::Approval { .. }
            | Self::Hook { .. }
            | Self::AutoReview { .. }
            | Self::Image { .. }
            | Self::Agent { .. }
            | Self::Notice { .. }
            | Self::Error { .. }
            | Self::Debug { .. }
            | Self::Unknown { .. } => TextKind::None,
        }
    }

    pub fn is_markdown(&self) -> bool {
        self.text_kind() == TextKind::Markdown
    }
}

/// A finding, apart from the transcript. `body` is Markdown.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ListedFinding {
    pub block: BlockId,
    pub finding: Finding,
    pub body: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PatchedFile {
    /// Relative to the session's root, where it lies inside.
    pub path: String,
    pub moved_to: Option<String>,
    pub kind: PatchKind,
    pub added: u32,
    pub removed: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Notice {
    Thread {
        facts: ThreadFacts,
    },
    Warning {
        text: String,
    },
    /// Offers "Trust this folder" while the block is waiting.
    Untrusted,
    Compaction,
    ReviewStarted {
        subject: String,
    },
    ReviewEnded,
    ImageViewed {
        path: String,
    },
    /// Closes a turn that was stopped, or cut by Lectern's exit.
    Interrupted,
    /// The turns that follow ran in another program.
    ContinuedElsewhere,
    /// Codex lost the thread, so the agent knows nothing of what is above.
    NewThread,
    /// A scheduled run changed nothing, so its session has moved to the workspace's folder.
    WorktreeRemoved,
    /// What is above is a copy from another session.
    Forked {
        from: SessionId,
    },
    /// The worktree's changes went to the workspace.
    Applied {
        files: u32,
    },
    /// Any other passing of work between the worktree and the workspace, or the undo of one.
    Transferred {
        summary: Summary,
        undone: bool,
    },
}

/// The button that an error offers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Remedy {
    /// `retry_turn`
    Retry,
    /// `restart_backend`
    Restart,
    /// `start_new_thread`
    NewThread,
}

/// A block with the parts that the window gets only rendered, or on demand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub block: Block,
    pub text: String,
    pub extras: Extras,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Extras {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<String>,
    /// What a user block sends, kept so that it can be sent again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<Outgoing>,
    /// The snapshots around what a turn or an undo changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    /// The address of each page that a web search found, by the id that an answer cites.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sources: BTreeMap<String, String>,
    /// What a later release added.
    #[serde(flatten)]
    pub unknown: Map<String, Value>,
}

/// The agent block that a sub-agent's work nests under, or nothing for the session's own thread.
pub type Parent = Option<BlockId>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Patch {
    /// The text is new from this byte on.
    pub text_from: Option<usize>,
}

impl From<Status> for BlockState {
    fn from(status: Status) -> Self {
        match status {
            Status::Running => Self::Running,
            Status::Completed => Self::Done,
            Status::Failed => Self::Failed,
            Status::Declined => Self::Declined,
        }
    }
}
