//! Codex's threads, forks and exports.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::composer::Draft;
use crate::ids::{BlockId, SessionId};
use crate::session::Session;
use crate::workspace::Workspace;

/// Newest first. A thread can come again on a later page.
#[derive(Debug, Default, Serialize, Deserialize, TS)]
pub struct ListedThreads {
    pub threads: Vec<ListedThread>,
    /// The cursor of the next page.
    pub next: Option<String>,
}

/// A thread that has no session yet.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ListedThread {
    pub id: String,
    pub title: Option<String>,
    pub updated_at: f64,
}

/// Where a fork leaves its origin.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ForkPoint {
    End,
    /// After the turn that has this block.
    After {
        block: BlockId,
    },
    /// Before this message of the user's.
    Before {
        block: BlockId,
    },
    BeforeLastMessage,
}

/// What a fork leaves behind.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ForkPlan {
    pub last_kept: BlockId,
    /// The message that it is before, as it was typed.
    pub message: Option<Draft>,
    /// How many of the turns after `last_kept` changed files.
    pub changing_turns: u32,
}

/// The forms that a session can be exported in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ExportFormat {
    Markdown,
    Json,
}

/// A session's document.
#[derive(Debug, Serialize, Deserialize)]
pub struct Export {
    pub text: String,
    /// Says that the store has lost part of it.
    pub warning: Option<String>,
}

/// A session, as scripts see it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub id: SessionId,
    pub title: Option<String>,
    /// The workspace's folder.
    pub workspace: String,
    /// Codex's id for the conversation.
    pub thread: Option<String>,
    pub closed: bool,
    /// In milliseconds since the Unix epoch.
    pub updated_at: u64,
}

impl Listed {
    pub fn new(session: &Session, workspace: &Workspace) -> Self {
        Self {
            id: session.id,
            title: session.title.clone(),
            workspace: workspace.path.clone(),
            thread: session.thread.clone(),
            closed: session.closed,
            updated_at: session.updated_at as u64,
        }
    }

    /// Its title, or what the window calls a session without one.
    pub fn name(&self) -> &str {
        self.title.as_deref().unwrap_or("Untitled")
    }

    pub fn file_name(&self, format: ExportFormat) -> String {
        let words = self.name().split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
        let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
        let stem: String = stem.chars().take(FILE_NAME_CHARS).collect();
        let stem = if stem.is_empty() { "session" } else { &stem };
        match format {
            ExportFormat::Markdown => format!("{stem}.md"),
            ExportFormat::Json => format!("{stem}.json"),
        }
    }
}

pub const FILE_NAME_CHARS: usize = 60;

/// A session that cannot be read whole.
#[derive(Debug, Serialize, Deserialize)]
pub struct Damage {
    pub session: SessionId,
    pub blocks: usize,
}
