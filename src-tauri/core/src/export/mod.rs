//! A session as Markdown or JSON, and the list of sessions, for the window and the command line.

mod damage;
mod markdown;
mod outside;

use std::collections::{BTreeMap, BTreeSet};

pub use damage::Damage;
use lectern_text::ansi;
pub use outside::{damage, export, list};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::attention::{Cancel, Cancellable};
use crate::error::{Code, Result};
use crate::hub::Hub;
use crate::session::{Session, SessionId};
use crate::store::Unread;
use crate::transcript::{Block, BlockId, Entry};
use crate::workspace::Workspace;
use crate::{Lectern, blocking};

const JSON_VERSION: u32 = 1;
/// How many blocks the hub reads in one job.
const STEP: usize = 256;
const FILE_NAME_CHARS: usize = 60;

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
    fn new(session: &Session, workspace: &Workspace) -> Self {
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

    fn file_name(&self, format: ExportFormat) -> String {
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

impl Lectern {
    /// Saves a session where the user chooses, and gives that path.
    pub async fn export_session(
        &self,
        session: SessionId,
        format: ExportFormat,
    ) -> Result<Option<String>> {
        let cancel = self.begin_cancellable(Cancellable::Export { session }).await?;
        let name = self.with(move |hub| hub.listed(session)).await?.file_name(format);
        let chosen = self.desktop(move |desktop| Ok(desktop.pick_save_path(&name))).await?;
        let Some(path) = chosen else { return Ok(None) };
        let text = self.exported_unless(&cancel, session, format).await?;
        blocking(move || {
            let shown = path.display().to_string();
            crate::home::replace_users_file(&path, &text, 0o666).map_err(|e| {
                Code::BadRequest
                    .because(format!("Could not write {shown}: {e}. Choose another place."))
            })?;
            Ok(Some(shown))
        })
        .await
    }

    /// Puts a session's Markdown on the clipboard.
    pub async fn copy_session(&self, session: SessionId) -> Result<()> {
        let cancel = self.begin_cancellable(Cancellable::Export { session }).await?;
        self.copy_text(self.exported_unless(&cancel, session, ExportFormat::Markdown).await?).await
    }

    async fn exported_unless(
        &self,
        cancel: &Cancel,
        id: SessionId,
        format: ExportFormat,
    ) -> Result<String> {
        let app = self.clone();
        let export = cancel.or_finish(async move { app.exported(id, format).await }).await?;
        if let Some(warning) = export.warning {
            self.post(|_| Err(Code::StoreDamaged.because(warning)));
        }
        Ok(export.text)
    }

    pub(crate) async fn listed_sessions(&self) -> Result<Vec<Listed>> {
        self.with(|hub| hub.sessions.keys().map(|&id| hub.listed(id)).collect()).await
    }

    /// Asks Codex for whatever the store turns out to have lost.
    pub(crate) async fn exported(&self, id: SessionId, format: ExportFormat) -> Result<Export> {
        let export = self.as_it_is(id, format).await?;
        if export.warning.is_none() {
            return Ok(export);
        }
        self.repair(id, None).await;
        self.as_it_is(id, format).await
    }

    /// Includes what is not saved yet, so it rescues a session when the store cannot be written.
    async fn as_it_is(&self, id: SessionId, format: ExportFormat) -> Result<Export> {
        let begin = move |hub: &mut Hub| {
            let resident = hub.conversations.get(&id).into_iter();
            let resident = resident.flat_map(|conversation| conversation.transcript.entries());
            Ok((hub.listed(id)?, resident.cloned().collect()))
        };
        let (session, resident) = self.with(begin).await?;
        let stored = self.all_stored(id).await?;
        blocking(move || Ok(render(&session, stored, resident, format))).await
    }

    async fn all_stored(&self, id: SessionId) -> Result<Vec<Unread>> {
        let mut stored: Vec<Unread> = Vec::new();
        loop {
            let after = stored.last().map(|block| block.at);
            let read = move |hub: &mut Hub| hub.store.walk(id, after)?.take(STEP).collect();
            let step: Vec<_> = self.with(read).await?;
            if step.is_empty() {
                return Ok(stored);
            }
            stored.extend(step);
        }
    }
}

impl Hub {
    fn listed(&self, id: SessionId) -> Result<Listed> {
        let session = self.sessions.get(&id).ok_or_else(|| no_session(id))?;
        Ok(Listed::new(session, self.workspace(session.workspace)?))
    }
}

fn no_session(id: SessionId) -> crate::Error {
    Code::NotFound.because(format!("No session has the id {id}. `lectern sessions` lists them."))
}

fn render(
    session: &Listed,
    stored: Vec<Unread>,
    resident: Vec<Entry>,
    format: ExportFormat,
) -> Export {
    let mut entries: BTreeMap<BlockId, _> = resident.into_iter().map(|e| (e.block.id, e)).collect();
    let mut incomplete = BTreeSet::new();
    for unread in stored {
        if let std::collections::btree_map::Entry::Vacant(place) = entries.entry(unread.at.id) {
            let salvaged = unread.salvage();
            incomplete.extend((!salvaged.is_whole()).then_some(unread.at.id));
            place.insert(salvaged.entry);
        }
    }
    let warning = (!incomplete.is_empty()).then(|| {
        format!(
            "This export is incomplete: Lectern's store has lost part of {} of its blocks. Run `lectern doctor`.",
            incomplete.len()
        )
    });
    let text = match format {
        ExportFormat::Markdown => markdown::document(session, warning.as_deref(), entries.values()),
        ExportFormat::Json => {
            let blocks: Vec<_> = entries.into_values().map(Exported::from).collect();
            let mut document =
                json!({ "version": JSON_VERSION, "session": session, "blocks": blocks });
            if !incomplete.is_empty() {
                document["incomplete"] = json!(incomplete);
            }
            format!("{document:#}\n")
        }
    };
    Export { text, warning }
}

#[derive(Serialize)]
struct Exported {
    #[serde(flatten)]
    block: Block,
    text: String,
    details: Vec<String>,
}

impl From<Entry> for Exported {
    fn from(Entry { block, text, extras }: Entry) -> Self {
        let text = if block.content.is_markdown() { text } else { ansi::strip(&text) };
        Self { block, text, details: extras.details }
    }
}
