//! What the page is told, through its one channel.

mod renderer;
mod ssh;

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lectern_config::{SettingMistake, Settings};
use lectern_model::{
    Attached, Block, BlockId, Error, HostId, PageSpan, RawFrame, Result, SessionId, Update,
};
use lectern_text::markdown::Edit;
use serde::Serialize;
use ts_rs::TS;

pub use self::ssh::{ForwardedPort, SshAsks, SshQuestion};
use crate::remote_link::{LinkState, Unsent};

/// Updates to apply together, in order. The first frame holds the settings, workspaces and tabs.
/// The transcript and the other sessions follow once that is acknowledged.
#[derive(Debug, Serialize, TS)]
pub struct Frame {
    /// When set, call `acknowledge` once the frame is applied. Until then, later changes merge.
    pub acknowledge: bool,
    pub updates: Vec<ScreenUpdate>,
}

#[derive(Debug, Serialize, TS)]
#[serde(untagged)]
#[ts(rename = "Update")]
#[allow(clippy::large_enum_variant, reason = "most updates are rows")]
pub enum ScreenUpdate {
    Engine(Update),
    Window(WindowUpdate),
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum WindowUpdate {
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
    /// Files were dropped on the window.
    Dropped {
        session: SessionId,
        attached: Attached,
    },
    /// All that wait for the user, the oldest first.
    SshQuestions {
        questions: Vec<SshQuestion>,
    },
    ForwardedPorts {
        ports: Vec<ForwardedPort>,
    },
    /// All the remote ones.
    Hosts {
        hosts: Vec<Host>,
    },
    /// A launch has asked for this folder. The page calls `open_remote`, and shows how that goes.
    OpenRemote {
        url: String,
    },
    /// As they are at launch.
    Settings {
        report: SettingsReport,
    },
    /// The settings file was written, by the window or by hand.
    SettingsChanged,
    /// Show the question before quitting.
    AskToQuit,
}

/// A remote host that has a workspace in the window.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Host {
    pub id: HostId,
    /// `[USER@]HOST[:PORT]`.
    pub name: String,
    pub state: LinkState,
    pub unsent: Vec<Unsent>,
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

/// The state of the settings file.
#[derive(Debug, Serialize, TS)]
pub struct SettingsReport {
    pub path: String,
    /// Absent while the file cannot be parsed.
    pub settings: Option<Settings>,
    pub mistakes: Vec<SettingMistake>,
}

/// The page that is loaded, if one is.
#[derive(Clone, Default)]
pub struct Screen(Arc<Mutex<Option<Attachment>>>);

struct Attachment {
    renderer: Sender<renderer::Work>,
    /// What goes with the engine's first frame, until that has come.
    early: Option<Vec<ScreenUpdate>>,
}

impl Screen {
    /// Replaces any earlier page. It is sent nothing until the engine's frames begin again.
    pub fn attach(&self, page: impl Fn(Frame) + Send + 'static) -> Result<()> {
        *self.page() =
            Some(Attachment { renderer: renderer::start(page)?, early: Some(Vec::new()) });
        Ok(())
    }

    pub fn is_attached(&self) -> bool {
        self.page().is_some()
    }

    pub fn show(&self, frame: RawFrame) {
        let mut page = self.page();
        if let Some(page) = page.as_mut().filter(|page| page.early.is_none() || frame.number == 0) {
            let ready = page.early.take().unwrap_or_default();
            page.render(renderer::Work { ready, frame: Some(frame) });
        }
    }

    pub fn tell(&self, update: WindowUpdate) {
        self.send(ScreenUpdate::Window(update));
    }

    /// Tells the user of a failure that no command is waiting for.
    pub fn report(&self, outcome: Result<()>) {
        if let Err(Error { code, message }) = outcome {
            tracing::warn!(?code, "{message}");
            self.say(message);
        }
    }

    pub fn say(&self, message: String) {
        self.send(ScreenUpdate::Engine(Update::Toast { message }));
    }

    pub fn send(&self, update: ScreenUpdate) {
        match self.page().as_mut() {
            Some(Attachment { early: Some(early), .. }) => early.push(update),
            Some(page) => page.render(renderer::Work { ready: vec![update], frame: None }),
            None => {}
        }
    }

    fn page(&self) -> MutexGuard<'_, Option<Attachment>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Attachment {
    fn render(&self, work: renderer::Work) {
        if self.renderer.send(work).is_err() {
            tracing::error!("the renderer has stopped");
        }
    }
}
