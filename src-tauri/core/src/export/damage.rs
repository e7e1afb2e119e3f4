//! Finds the blocks whose files are lost or damaged, by reading every one.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::session::SessionId;
use crate::store::Unread;
use crate::{Lectern, blocking};

/// A session that cannot be read whole.
#[derive(Debug, Serialize, Deserialize)]
pub struct Damage {
    pub session: SessionId,
    pub blocks: usize,
}

impl Damage {
    pub(super) fn among(session: SessionId, blocks: &[Unread]) -> Option<Self> {
        let blocks = blocks.iter().filter(|it| it.has_files() && !it.salvage().is_whole()).count();
        (blocks > 0).then_some(Self { session, blocks })
    }
}

impl Lectern {
    pub(crate) async fn damage(&self) -> Result<Vec<Damage>> {
        let mut found = Vec::new();
        for session in self.listed_sessions().await? {
            let blocks = self.all_stored(session.id).await?;
            found.extend(blocking(move || Ok(Damage::among(session.id, &blocks))).await?);
        }
        Ok(found)
    }
}
