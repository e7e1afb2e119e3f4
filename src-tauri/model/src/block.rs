//! The blocks that a transcript is made of. They are stored as they are, so a change here is a
//! change of format.

use std::collections::BTreeMap;

use lectern_codex::event::{AutoReview, Cause, Command, Hook, PatchKind, Plan, ThreadFacts};
use lectern_codex::request::{Answer, Request};
use lectern_files::snapshot::Span;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::changes::{TurnChanges, UndoReport};
use crate::ids::{BlockId, SessionId};
use crate::queue::Outgoing;
use lectern_codex::event::Status;

/// Where a block is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct BlockRef {
    pub session: SessionId,
    pub parent: Option<BlockId>,
    pub id: BlockId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Block {
    pub id: BlockId,
    /// For a sub-agent's work, the `agent` block that it nests under.
    pub parent: Option<BlockId>,
    /// Codex's id for the turn of the session's own thread that made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub turn: Option<String>,
    pub state: BlockState,
    pub content: Content,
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
    Assistant,
    Reasoning {
        heading: String,
    },
    /// `lines` counts the whole output.
    Command {
        command: Command,
        lines: u32,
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
}

impl Content {
    /// The names of the images that the store keeps for it.
    pub fn images(&self) -> &[String] {
        match self {
            Self::User { images, .. } => images,
            Self::Image { name, .. } => name.as_slice(),
            _ => &[],
        }
    }

    pub fn is_markdown(&self) -> bool {
        matches!(
            self,
            Self::User { .. }
                | Self::Assistant
                | Self::Reasoning { .. }
                | Self::Plan { plan: None }
        )
    }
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
    /// What is above is a copy from another session.
    Forked {
        from: SessionId,
    },
    /// The worktree's changes went to the workspace.
    Applied {
        files: u32,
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
