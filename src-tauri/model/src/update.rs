//! What an engine tells a client that has subscribed.

use std::path::PathBuf;

use lectern_codex::RateLimit;
use lectern_files::index::DiskChanges;
use lectern_git::branch::BranchStatus;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::attention::{AskpassRequest, Cancellable, Leftover, Notification, Operation};
use crate::block::{Block, Parent};
use crate::ids::{BlockId, HostId, SessionId, WorkspaceId};
use crate::queue::Queue;
use crate::session::{Layout, Session, ViewState};
use crate::steps::TurnStatus;
use crate::terminal::Terminal;
use crate::workspace::{BackendState, Workspace};

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[ts(rename = "EngineUpdate")]
pub enum Update {
    /// All of them, in order.
    Workspaces {
        workspaces: Vec<Workspace>,
    },
    Backend {
        workspace: WorkspaceId,
        state: BackendState,
    },
    /// Those that are new or changed.
    Sessions {
        sessions: Vec<Session>,
    },
    Deleted {
        session: SessionId,
    },
    Layout {
        layout: Layout,
    },
    /// Comes when a session becomes the shown one, before its first page.
    Shown {
        session: SessionId,
        view: ViewState,
        /// Its pages leave out the steps of each fold that is not open.
        folds: bool,
    },
    /// Of the shown session, whenever it changes. Nothing while no turn runs.
    TurnStatus {
        session: SessionId,
        status: Option<TurnStatus>,
    },
    Queue {
        session: SessionId,
        queue: Queue,
    },
    /// Whoever shows the workspace's schedules should ask for them again.
    SchedulesChanged {
        workspace: WorkspaceId,
    },
    RateLimits {
        workspace: WorkspaceId,
        limits: Vec<RateLimit>,
    },
    /// Files changed in the shown session's root. Nothing is said of the others' roots.
    Disk {
        session: SessionId,
        changes: DiskChanges,
    },
    /// How a root that the window has open stands. Nothing once it is in no repository.
    Checkout {
        #[serde(default)]
        host: HostId,
        root: PathBuf,
        status: Option<BranchStatus>,
    },
    /// All that runs on by itself.
    Attention {
        leftovers: Vec<Leftover>,
    },
    /// All of them, in the order that they were opened.
    Terminals {
        terminals: Vec<Terminal>,
    },
    /// All that have begun and not ended.
    Operations {
        operations: Vec<Operation>,
    },
    /// The latest line of slow work's progress, or nothing once the work is over.
    Progress {
        work: Cancellable,
        line: Option<String>,
    },
    /// All that wait, the oldest first.
    Askpass {
        requests: Vec<AskpassRequest>,
    },
    /// A lasting warning about the store, or its end.
    StoreTrouble {
        message: Option<String>,
        /// It is about work that quitting would lose.
        is_unsaved: bool,
    },
    /// Something to say once, such as the failure of work in the background.
    Toast {
        message: String,
    },
    /// A session that nobody is looking at calls for the user.
    Notify {
        notification: Notification,
    },
    /// From a later release.
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PageSpan {
    End,
    Before { id: BlockId },
    After { id: BlockId },
    Around { id: BlockId },
}

/// Changes to take together, in order. Text in it is as Codex gave it: markup is a client's work.
#[derive(Debug, Serialize, Deserialize)]
pub struct RawFrame {
    /// Counts from 0, which holds the workspaces and the client's own sessions. The transcript and
    /// the other sessions follow once that is acknowledged. After a gap, subscribe again.
    pub number: u64,
    /// When set, call `acknowledge` once the frame is applied. Until then, later changes merge.
    pub acknowledge: bool,
    pub parts: Vec<Part>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(clippy::large_enum_variant, reason = "most parts are rows")]
pub enum Part {
    Update(Update),
    Page(SessionId, RawPage),
    /// A block of the shown session is new or changed. A turn's closing block can come after
    /// blocks that follow it.
    Row(SessionId, RawRow),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RawPage {
    pub parent: Parent,
    pub span: PageSpan,
    pub rows: Vec<RawRow>,
    pub has_older: bool,
    pub has_newer: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RawRow {
    pub block: Block,
    pub text: RowText,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RowText {
    Unchanged,
    Markdown(String),
    /// Follows what the client has.
    MoreMarkdown(String),
    /// The end of a command's output.
    OutputTail(String),
}

impl RawRow {
    /// How much text it carries.
    pub fn bytes(&self) -> usize {
        match &self.text {
            RowText::Unchanged => 0,
            RowText::Markdown(text) | RowText::MoreMarkdown(text) | RowText::OutputTail(text) => {
                text.len()
            }
        }
    }
}
