//! What the window is told, through its one channel.

use lectern_codex::RateLimit;
use lectern_files::index::DiskChanges;
use lectern_text::markdown::Edit;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::attention::{Cancellable, Leftover};
use crate::backend::BackendState;
use crate::composer::Attached;
use crate::session::{Layout, Queue, Session, SessionId, ViewState};
use crate::settings::SettingsReport;
use crate::transcript::{Block, BlockId};
use crate::workspace::{Workspace, WorkspaceId};

/// Updates to apply together, in order. The first frame holds the settings, workspaces and tabs.
/// The transcript and the other sessions follow once that is acknowledged.
#[derive(Debug, Serialize, TS)]
pub struct Frame {
    /// When set, call `acknowledge` once the frame is applied. Until then, later changes merge.
    pub acknowledge: bool,
    pub updates: Vec<Update>,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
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
    /// Comes when a session becomes the active one, before its first page.
    Shown {
        session: SessionId,
        view: ViewState,
    },
    Queue {
        session: SessionId,
        queue: Queue,
    },
    /// Files were dropped on the window.
    Dropped {
        session: SessionId,
        attached: Attached,
    },
    RateLimits {
        workspace: WorkspaceId,
        limits: Vec<RateLimit>,
    },
    Page {
        session: SessionId,
        page: Page,
    },
    /// A block of the active session is new or changed. A turn's closing block can come after
    /// blocks that follow it. A row outside the window's pages can be ignored.
    Row {
        session: SessionId,
        row: Row,
    },
    /// Files changed in the active session's root. Nothing is said of the others' roots.
    Disk {
        session: SessionId,
        changes: DiskChanges,
    },
    /// As they are at launch.
    Settings {
        report: SettingsReport,
    },
    /// The settings file was written, by the window or by hand.
    SettingsChanged,
    /// All that runs on by itself, and whether to show the question before quitting.
    Attention {
        leftovers: Vec<Leftover>,
        asking_to_quit: bool,
    },
    /// The latest line of slow work's progress, or nothing once the work is over.
    Progress {
        work: Cancellable,
        line: Option<String>,
    },
    /// A lasting warning about the store, or its end.
    StoreTrouble {
        message: Option<String>,
    },
    /// Something to say once, such as the failure of work in the background.
    Toast {
        message: String,
    },
}

#[derive(Debug, Serialize, TS)]
pub struct Row {
    pub block: Block,
    /// Changes to the block's HTML chunks: its markdown, or one chunk for each of the last lines
    /// of a command's output. In a page they start from nothing.
    pub edits: Vec<Edit>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    pub parent: Option<BlockId>,
    /// `before` and `after` extend the rows that the window has; the others replace them.
    pub span: PageSpan,
    pub rows: Vec<Row>,
    /// Each speaks only for an end that this page sets.
    pub has_older: bool,
    pub has_newer: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PageSpan {
    End,
    Before { id: BlockId },
    After { id: BlockId },
    Around { id: BlockId },
}
