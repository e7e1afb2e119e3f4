//! How much a session has changed, for its row.

use std::collections::HashMap;

use lectern_files::snapshot::SnapshotId;
use lectern_model::{Result, SessionId};

use super::finished::with_finished;
use super::ledger;
use crate::hub::Hub;

/// Counts each session's measurements, so that a slow one never replaces a later one.
#[derive(Default)]
struct Measurements(HashMap<SessionId, u32>);

/// Measures what is left of the session's changes in the root as it is at `now`.
pub(super) fn measure(hub: &mut Hub, id: SessionId, now: Option<SnapshotId>) {
    let count = hub.state::<Measurements>().0.entry(id).or_default();
    *count += 1;
    let own = *count;
    hub.engine().spawn(|engine| async move {
        let size = with_finished(&engine, id, move |turns, store| turns.size(store, now)).await;
        engine.post(move |hub| match size {
            Ok(size) if hub.state::<Measurements>().0.get(&id) == Some(&own) => {
                // It can have been deleted meanwhile.
                hub.edit_session(id, |session| session.changed = Some(size)).or(Ok(()))
            }
            Ok(_) => Ok(()),
            Err(error) => {
                tracing::warn!(session = %id, %error, "could not measure a session's changes");
                Ok(())
            }
        });
        Ok(())
    });
}

/// For a fork, and for a session that an earlier release has stored.
pub(super) fn measure_if_unknown(hub: &mut Hub, id: SessionId) -> Result<()> {
    let ledger = ledger(hub, id)?;
    let (has_changes, last) = (!ledger.turns.is_empty(), ledger.last);
    if has_changes && hub.session(id)?.changed.is_none() {
        measure(hub, id, last);
    }
    Ok(())
}
