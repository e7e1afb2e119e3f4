//! Gets back from Codex's history the long texts and details whose files the store has lost.

use std::collections::HashMap;
use std::mem::discriminant;
use std::path::PathBuf;

use lectern_codex::PastTurn;
use lectern_config::blocking;
use lectern_model::{Block, BlockRef, Code, Content, Entry, Result, SessionId};
use lectern_store::{Bookmark, Salvaged, Unread};

use super::matching::as_sent;
use super::{Threads, connecting, stored_blocks};
use crate::backend;
use crate::hub::Engine;
use crate::transcript::Transcript;
use lectern_model::BlockId;

/// Repairs all that it can of a session. What it cannot goes on saying that it is damaged.
pub async fn repair(engine: &Engine, id: SessionId, cause: Option<BlockRef>) {
    if let Err(error) = try_repair(engine, id, cause).await {
        tracing::warn!(session = %id, %error, "could not ask Codex for what the store lost");
    }
}

async fn try_repair(engine: &Engine, id: SessionId, cause: Option<BlockRef>) -> Result<()> {
    let (_alone, session) = connecting::hold_thread(engine, id).await?;
    if let Some(at) = cause
        && !engine.with(move |hub| Ok(hub.state::<Threads>().sought.insert((id, at.id)))).await?
    {
        return Ok(());
    }
    let ours = stored_blocks(engine, id, BlockId::MIN).await?;
    let (damaged, ours) = blocking(move || Ok((damaged(&ours), ours))).await?;
    let sought: Vec<_> = damaged.iter().map(|&at| (id, ours[at].at.id)).collect();
    let Some(thread) = session.thread.filter(|_| !sought.is_empty()) else { return Ok(()) };
    engine
        .with(move |hub| {
            hub.state::<Threads>().sought.extend(sought);
            Ok(())
        })
        .await?;
    let codex = backend::codex(engine, session.workspace).await?;
    let reloads = !codex.abilities().fork;
    let root = engine.with(move |hub| {
        // The oldest versions read a history by loading its thread afresh.
        if reloads && hub.is_working(id) {
            return Err(Code::BadRequest.because("The session is working."));
        } else if reloads {
            backend::get(hub, session.workspace).routes.release(id);
        }
        hub.root(id)
    });
    let (root, history) = (root.await?, codex.history(&thread).await?);
    let mended = blocking(move || Ok(mend(&ours, &damaged, root, history))).await?;
    engine
        .with(move |hub| {
            hub.edit_conversation(id, |c| {
                mended.into_iter().for_each(|entry| c.transcript.mend(entry))
            })?;
            hub.save();
            Ok(())
        })
        .await
}

/// The places of the blocks that cannot be read whole.
fn damaged(blocks: &[Unread]) -> Vec<usize> {
    (0..blocks.len())
        .filter(|&at| blocks[at].has_files() && !blocks[at].salvage().is_whole())
        .collect()
}

/// Those of the `damaged` blocks that `history` has, made whole.
fn mend(ours: &[Unread], damaged: &[usize], root: PathBuf, history: Vec<PastTurn>) -> Vec<Entry> {
    let mut replayed = Transcript::restore(root, Bookmark::default(), Vec::new());
    history.into_iter().for_each(|turn| drop(replayed.replay(turn)));
    let mut turns: HashMap<&str, (Vec<&Block>, Vec<&Entry>)> = HashMap::new();
    for block in ours.iter().map(|unread| &unread.block) {
        block.turn.iter().for_each(|turn| turns.entry(turn).or_default().0.push(block));
    }
    for entry in replayed.entries() {
        entry.block.turn.iter().for_each(|turn| turns.entry(turn).or_default().1.push(entry));
    }
    // The same place among its like in the same turn, provided that both have as many of those.
    let counterpart = |block: &Block| {
        let (ours, theirs) = turns.get(block.turn.as_deref()?)?;
        let ours: Vec<_> = ours.iter().filter(|it| is_alike(it, block)).collect();
        let theirs: Vec<_> = theirs.iter().filter(|it| is_alike(&it.block, block)).collect();
        let place = ours.iter().position(|it| it.id == block.id)?;
        (ours.len() == theirs.len()).then(|| *theirs[place])
    };
    let mend = |unread: &Unread| {
        let Salvaged { mut entry, lacks_text, lacks_extras } = unread.salvage();
        // A checksum finds a text even where Codex has renumbered its turns.
        let exact = replayed.entries().find(|it| unread.text.was(&it.text));
        let copy = exact.or_else(|| counterpart(&unread.block))?;
        if lacks_text {
            entry.text = Some(&copy.text).filter(|text| !text.is_empty())?.to_owned();
        }
        if lacks_extras {
            entry.extras.details = match entry.block.content {
                Content::User { expanded: true, .. } => vec![as_sent(copy).to_owned()],
                _ => copy.extras.details.clone(),
            };
        }
        Some(entry)
    };
    damaged.iter().filter_map(|&at| mend(&ours[at])).collect()
}

fn is_alike(one: &Block, other: &Block) -> bool {
    use Content::{Changes, Command, Plan};
    match (&one.content, &other.content) {
        (Command { command: one, .. }, Command { command: other, .. }) => one.line == other.line,
        (Changes { files: one }, Changes { files: other }) => one == other,
        (Plan { plan: one }, Plan { plan: other }) => one == other,
        (one, other) => discriminant(one) == discriminant(other),
    }
}
