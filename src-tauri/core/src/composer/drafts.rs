//! What a session has written and not sent, and what it has sent, for recall.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Code, Result};
use crate::session::SessionId;
use crate::store::replace_file;
use crate::transcript::{BlockId, Content};
use crate::{Lectern, blocking};

const FILE: &str = "draft.json";

/// A message as it is typed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Draft {
    pub text: String,
    /// The names that `attach_image` gave.
    pub images: Vec<String>,
}

/// A message of the transcript, as it was typed.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct SentMessage {
    pub block: BlockId,
    pub text: String,
}

impl Draft {
    /// Empty if the session's `folder` has none.
    fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let read = std::fs::read(&path).and_then(|json| Ok(serde_json::from_slice(&json)?));
        read.or_else(|error| match error.kind() {
            ErrorKind::NotFound => Ok(Self::default()),
            _ => Err(Code::Store.because(format!(
                "Cannot read {}: {error}. Check its permissions.",
                path.display()
            ))),
        })
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        let json = serde_json::to_vec(self).map_err(|error| Code::Internal.because(error))?;
        replace_file(&folder.join(FILE), &json)
    }
}

impl Lectern {
    /// Empty if none was saved.
    pub async fn draft(&self, session: SessionId) -> Result<Draft> {
        let folder = self.session_folder(session).await?;
        match self.with(move |hub| Ok(hub.conversation(session)?.unsaved_draft.clone())).await? {
            Some(draft) => Ok(draft),
            None => blocking(move || Draft::read(&folder)).await,
        }
    }

    /// Returns once it is on disk. A draft can be huge, so it stays out of the hub and of sled,
    /// unless it cannot be written: then the hub warns, and keeps trying as with any other change.
    pub async fn save_draft(&self, session: SessionId, draft: Draft) -> Result<()> {
        let folder = self.session_folder(session).await?;
        let hub_has_it =
            self.with(move |hub| Ok(hub.conversation(session)?.unsaved_draft.is_some())).await?;
        let write = move || Ok((hub_has_it || draft.write(&folder).is_err()).then_some(draft));
        let Some(unsaved) = blocking(write).await? else { return Ok(()) };
        self.with(move |hub| hub.converse(session, |c| c.unsaved_draft = Some(unsaved))).await
    }

    /// The user's last message above the block `before`, or else the last of all.
    pub async fn message_before(
        &self,
        session: SessionId,
        before: Option<BlockId>,
    ) -> Result<Option<SentMessage>> {
        let last = before.map_or(BlockId::MAX, |block| block.saturating_sub(1));
        self.with(move |hub| {
            for stored in hub.store.blocks(hub.session(session)?.id, None, 0..=last)?.rev() {
                let (block, text) = stored?;
                if let Content::User { .. } = block.content {
                    return Ok(Some(SentMessage { block: block.id, text: text.read()? }));
                }
            }
            Ok(None)
        })
        .await
    }

    pub(super) async fn session_folder(&self, id: SessionId) -> Result<PathBuf> {
        self.with(move |hub| Ok(hub.store.session_folder(hub.session(id)?.id))).await
    }
}
