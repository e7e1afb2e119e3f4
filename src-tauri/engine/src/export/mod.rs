//! A session as Markdown or JSON, and the list of sessions, for the window and the command line.

mod damage;
mod json;
mod markdown;

use std::collections::{BTreeMap, BTreeSet};

pub use damage::{damage, damage_among};
use lectern_config::blocking;
use lectern_model::{BlockId, Code, Entry, Error, Export, ExportFormat, Listed, Result, SessionId};
use lectern_store::Unread;

use crate::hub::{Engine, Hub};
use crate::threads;

/// How many blocks the hub reads in one job.
const STEP: usize = 256;

pub async fn listed_sessions(engine: &Engine) -> Result<Vec<Listed>> {
    engine.with(|hub| hub.sessions().map(|it| listed_session(hub, it.id)).collect()).await
}

/// Asks Codex for whatever the store turns out to have lost.
pub async fn export(engine: &Engine, id: SessionId, format: ExportFormat) -> Result<Export> {
    let export = as_it_is(engine, id, format).await?;
    if export.warning.is_none() {
        return Ok(export);
    }
    threads::repair(engine, id, None).await;
    as_it_is(engine, id, format).await
}

/// Includes what is not saved yet, so it rescues a session when the store cannot be written.
async fn as_it_is(engine: &Engine, id: SessionId, format: ExportFormat) -> Result<Export> {
    let begin = move |hub: &mut Hub| {
        let resident = hub.loaded(id).into_iter();
        let resident = resident.flat_map(|conversation| conversation.transcript.entries());
        Ok((listed_session(hub, id)?, resident.cloned().collect()))
    };
    let (session, resident) = engine.with(begin).await?;
    let stored = all_stored(engine, id).await?;
    blocking(move || Ok(render(&session, stored, resident, format))).await
}

async fn all_stored(engine: &Engine, id: SessionId) -> Result<Vec<Unread>> {
    let mut stored: Vec<Unread> = Vec::new();
    loop {
        let after = stored.last().map(|block| block.at);
        let read = move |hub: &mut Hub| hub.store().walk(id, after)?.take(STEP).collect();
        let step: Vec<_> = engine.with(read).await?;
        if step.is_empty() {
            return Ok(stored);
        }
        stored.extend(step);
    }
}

pub fn listed_session(hub: &Hub, id: SessionId) -> Result<Listed> {
    let session = hub.session(id).map_err(|_| no_session(id))?;
    Ok(Listed::new(session, hub.workspace(session.workspace)?))
}

pub fn no_session(id: SessionId) -> Error {
    Code::NotFound.because(format!("No session has the id {id}. `lectern sessions` lists them."))
}

pub fn render(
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
        ExportFormat::Json => json::document(session, entries.into_values(), incomplete),
    };
    Export { text, warning }
}
