//! What is stored about a session, besides its blocks.

use std::collections::BTreeSet;

use lectern_codex::event::{Goal, Usage};
use lectern_codex::{Choices, GoalStatus, Setup};
use lectern_git::worktree::Worktree;
use lectern_text::topic;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::attempts::Attempt;
use crate::checks::{Check, Verdict};
use crate::ids::{BlockId, ScheduleId, SessionId, WorkspaceId};

/// What the tree, the tabs and the status line show. Every session's is in memory.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
pub struct Session {
    pub id: SessionId,
    pub workspace: WorkspaceId,
    /// Absent until the first message, or a rename.
    pub title: Option<String>,
    #[ts(skip)]
    pub title_source: TitleSource,
    /// Codex's id for the conversation.
    pub thread: Option<String>,
    /// It has a title of the user's that Codex has yet to be told.
    #[ts(skip)]
    pub renamed: bool,
    pub hindrance: Option<Hindrance>,
    /// Until the history of a thread from another program has first been read.
    pub importing: Option<Import>,
    /// Its root, where that is not the workspace's folder.
    pub worktree: Option<Worktree>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub attempt: Option<Attempt>,
    /// The worktree's set-up command is running.
    pub setting_up: bool,
    /// Its last run has not succeeded: it runs, was cut short, or failed.
    pub setup_unfinished: bool,
    /// The schedule that it is a run of, until the user goes on with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub schedule: Option<ScheduleId>,
    pub pinned: bool,
    pub closed: bool,
    /// Its thread is in Codex's archive.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(skip)]
    pub archived: bool,
    pub activity: Activity,
    pub unread: bool,
    /// Times are in milliseconds since the Unix epoch.
    pub updated_at: f64,
    /// Set exactly while a turn runs.
    pub turn_started_at: Option<f64>,
    /// How long the last turn took.
    pub worked_ms: Option<f64>,
    pub usage: Option<Usage>,
    /// What is left of its turns' changes. Absent until it has made any.
    pub changed: Option<ChangeSize>,
    /// Its thread's, as Codex last told it.
    pub goal: Option<Goal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub limit_wait: Option<LimitWait>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub check: Option<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub verdict: Option<Verdict>,
    /// From 1, while its turn or its check waits for the limit on what runs at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub place_in_line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub waiting_message: Option<WaitingMessage>,
    /// Sent with every message.
    pub choices: Choices,
    /// What Codex last said that the thread uses.
    pub setup: Option<Setup>,
    /// Changes whenever its blocks are saved, so that the search index can tell that it is behind.
    #[ts(skip)]
    pub revision: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Activity {
    #[default]
    Idle,
    Running,
    /// A request waits for the user.
    Waiting,
    Failed,
}

/// Where a title came from, and so what may replace it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TitleSource {
    /// A message with no topic, such as a greeting. The first that has one replaces it.
    Placeholder,
    /// A message's topic. Codex's suggestion replaces it, if the user has turned those on.
    Message,
    /// Only the user replaces it.
    #[default]
    Chosen,
}

/// Files, and the lines added to and removed from them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ChangeSize {
    pub files: u32,
    pub added: u32,
    pub removed: u32,
}

impl ChangeSize {
    pub fn add(&mut self, files: u32, added: u32, removed: u32) {
        self.files = self.files.saturating_add(files);
        self.added = self.added.saturating_add(added);
        self.removed = self.removed.saturating_add(removed);
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Layout {
    pub tabs: Vec<SessionId>,
    pub active: Option<SessionId>,
    /// Where a new session goes.
    pub workspace: Option<WorkspaceId>,
    /// The tabs that can be reopened, the latest last.
    pub hidden: Vec<SessionId>,
}

/// The user has asked a session to go on when its usage limit resets.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct LimitWait {
    /// The block that told of the limit.
    pub error: BlockId,
    pub until: f64,
}

/// A message that waits for the limit on what runs at once, or did so when the last launch ended.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct WaitingMessage {
    pub block: BlockId,
    pub since: f64,
}

/// How the user left a transcript.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ViewState {
    pub open: BTreeSet<String>,
    pub place: Option<ScrollPosition>,
}

/// The block at the top of the view, and how many of its pixels lie above.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct ScrollPosition {
    pub block: BlockId,
    pub offset: f64,
}

/// The first line that has any text.
pub fn title_of(text: &str) -> Option<String> {
    let text = lectern_text::markdown::unmarked(text);
    let line = text.lines().map(str::trim).find(|line| !line.is_empty())?;
    Some(line.chars().take(TITLE_CHARS).collect())
}

/// A title for a conversation that begins with this message.
pub fn title_from(message: &str) -> Option<(String, TitleSource)> {
    match topic::topic(message).as_deref().and_then(title_of) {
        Some(title) => Some((title, TitleSource::Message)),
        None => {
            let title = title_of(topic::command_name(message).as_deref().unwrap_or(message))?;
            Some((title, TitleSource::Placeholder))
        }
    }
}

pub const TITLE_CHARS: usize = 200;

/// Why a session can be read, but cannot go on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Hindrance {
    ThreadHeld,
    ThreadGone,
    /// Its workspace's folder, or its worktree.
    RootGone,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Import {
    Reading,
    Failed { message: String },
}

impl Session {
    /// Takes a title from a message, unless it has one that says as much.
    pub fn take_title_from(&mut self, message: &str) {
        let is_wanted = self.title.is_none() || self.title_source == TitleSource::Placeholder;
        if let Some((title, source)) = is_wanted.then(|| title_from(message)).flatten()
            && (self.title.is_none() || source == TitleSource::Message)
        {
            (self.title, self.title_source) = (Some(title), source);
        }
    }

    /// The group of attempts that it belongs to.
    pub fn group(&self) -> Option<SessionId> {
        self.attempt.as_ref().map(|attempt| attempt.group)
    }

    pub fn pursues_goal(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.status == GoalStatus::Active)
    }
}

impl Layout {
    /// Drops every mention of a session.
    pub fn forget(&mut self, session: SessionId) {
        self.tabs.retain(|&tab| tab != session);
        self.hidden.retain(|&tab| tab != session);
        self.active.take_if(|active| *active == session);
    }
}
