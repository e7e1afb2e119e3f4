//! When a block's references were written, so that they can be followed from there.

use lectern_files::snapshot::AppliedPatch;
use lectern_model::{Block, BlockId, BlockRef, Content, Result};

use crate::changes;
use crate::hub::{Engine, Hub};

/// The root that a block speaks of is the first snapshot after `time`, without the `later` patches.
pub struct Written {
    pub time: f64,
    pub later: Vec<AppliedPatch>,
}

/// Nothing for a block of an earlier release, which kept no times.
pub async fn when(engine: &Engine, at: BlockRef) -> Result<Option<Written>> {
    let Some((time, last)) = engine.with(move |hub| rest_of_turn(hub, at)).await? else {
        return Ok(None);
    };
    let later = changes::applied_patches(engine, at.session, at.id.next()..=last).await?;
    Ok(Some(Written { time, later }))
}

/// The time and the id of the last block in this one's turn.
fn rest_of_turn(hub: &mut Hub, at: BlockRef) -> Result<Option<(f64, BlockId)>> {
    let own = hub.unread(at)?.block;
    if matches!(own.content, Content::User { .. }) || own.turn.is_none() {
        return Ok(own.time.map(|time| (time, own.id)));
    }
    let (mut time, mut last) = (own.time, own.id);
    for stored in hub.store().blocks(at.session, None, own.id.next()..=BlockId::MAX)? {
        let Block { id, turn, time: its_time, .. } = stored?.0;
        match turn {
            Some(_) if turn == own.turn => (time, last) = (its_time.or(time), id),
            Some(_) => break,
            None => {}
        }
    }
    Ok(time.map(|time| (time, last)))
}
