//! How the first reading of a thread from another program is going.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Lectern;
use crate::error::{Code, Result};
use crate::session::SessionId;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Import {
    Reading,
    Failed { message: String },
}

impl Lectern {
    /// The outcome shows in the session's `importing`.
    pub async fn retry_import(&self, session: SessionId) -> Result<()> {
        self.with(move |hub| {
            if hub.is_working(session) {
                return Err(Code::BadRequest.because("Stop what the session is running first."));
            }
            hub.edit_session(session, |it| {
                it.importing = it.importing.take().and(Some(Import::Reading))
            })
        })
        .await?;
        // Only a thread that is not loaded is caught up.
        self.release_thread(session).await?;
        self.clone().visit(session, false).await
    }

    /// Does nothing to a session that has been read before, or has been deleted.
    pub(super) fn note_import(&self, id: SessionId, outcome: Result<()>) {
        self.post(move |hub| {
            if hub.sessions.get(&id).is_none_or(|session| session.importing.is_none()) {
                return Ok(());
            }
            let failed = outcome.err().map(|error| Import::Failed { message: error.message });
            hub.edit_session(id, |session| session.importing = failed)
        });
    }
}
