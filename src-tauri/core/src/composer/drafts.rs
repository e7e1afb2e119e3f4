//! What a session has written and not sent, and what it has sent, for recall.

use std::io::ErrorKind;
use std::path::PathBuf;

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

impl Lectern {
    /// Empty if none was saved.
    pub async fn draft(&self, session: SessionId) -> Result<Draft> {
        let path = self.session_file(session, FILE).await?;
        blocking(move || {
            let read = std::fs::read(&path).and_then(|json| Ok(serde_json::from_slice(&json)?));
            read.or_else(|error| match error.kind() {
                ErrorKind::NotFound => Ok(Draft::default()),
                _ => Err(Code::Store.because(format!(
                    "Cannot read {}: {error}. Check its permissions.",
                    path.display()
                ))),
            })
        })
        .await
    }

    /// Returns once it is on disk. A draft can be huge, so it stays out of the hub and of sled.
    pub async fn save_draft(&self, session: SessionId, draft: Draft) -> Result<()> {
        let path = self.session_file(session, FILE).await?;
        blocking(move || {
            let json = serde_json::to_vec(&draft).map_err(|error| Code::Internal.because(error))?;
            replace_file(&path, &json)
        })
        .await
    }

    /// The user's last message above the block `before`, or else the last of all.
    pub async fn message_before(
        &self,
        session: SessionId,
        before: Option<BlockId>,
    ) -> Result<Option<SentMessage>> {
        let last = before.map_or(BlockId::MAX, |block| block.saturating_sub(1));
        self.with(move |hub| {
            for stored in hub.store.blocks(session, None, 0..=last)?.rev() {
                let (block, text) = stored?;
                if let Content::User { .. } = block.content {
                    return Ok(Some(SentMessage { block: block.id, text: text.read()? }));
                }
            }
            Ok(None)
        })
        .await
    }

    pub(super) async fn session_file(&self, id: SessionId, name: &'static str) -> Result<PathBuf> {
        self.with(move |hub| Ok(hub.store.session_folder(hub.session(id)?.id).join(name))).await
    }
}
