//! Finds the blocks whose files are lost or damaged, by reading every one.

use lectern_config::blocking;
use lectern_model::{Damage, Result, SessionId};
use lectern_store::Unread;

use super::{all_stored, listed_sessions};
use crate::hub::Engine;

pub async fn damage(engine: &Engine) -> Result<Vec<Damage>> {
    let mut found = Vec::new();
    for session in listed_sessions(engine).await? {
        let blocks = all_stored(engine, session.id).await?;
        found.extend(blocking(move || Ok(damage_among(session.id, &blocks))).await?);
    }
    Ok(found)
}

pub fn damage_among(session: SessionId, blocks: &[Unread]) -> Option<Damage> {
    let blocks = blocks.iter().filter(|it| it.has_files() && !it.salvage().is_whole()).count();
    (blocks > 0).then_some(Damage { session, blocks })
}
