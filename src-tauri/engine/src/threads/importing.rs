//! How the first reading of a thread from another program is going.

use lectern_model::{Import, Result, SessionId};

use super::{releasing, visit};
use crate::hub::Engine;

/// The outcome shows in the session's `importing`.
pub async fn retry_import(engine: &Engine, session: SessionId) -> Result<()> {
    engine
        .with(move |hub| {
            releasing::check_idle(hub, session)?;
            hub.edit_session(session, |it| {
                it.importing = it.importing.take().and(Some(Import::Reading))
            })
        })
        .await?;
    // Only a thread that is not loaded is caught up.
    releasing::release_thread(engine, session).await?;
    visit(engine.clone(), session, false).await
}

/// Does nothing to a session that has been read before, or has been deleted.
pub(super) fn note_import(engine: &Engine, id: SessionId, outcome: Result<()>) {
    engine.post(move |hub| {
        if hub.session(id).ok().is_none_or(|session| session.importing.is_none()) {
            return Ok(());
        }
        let failed = outcome.err().map(|error| Import::Failed { message: error.message });
        hub.edit_session(id, |session| session.importing = failed)
    });
}
