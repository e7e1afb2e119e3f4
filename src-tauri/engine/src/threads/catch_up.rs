//! Adds to a transcript the turns that its thread had elsewhere, or that a crash kept from it.

use lectern_codex::{Codex, Outcome, PastTurn};
use lectern_config::blocking;
use lectern_model::{
    BlockId, BlockRef, BlockState, Content, Entry, Notice, Result, SessionId, now,
};
use lectern_store::{Synced, Unread};

use super::{connecting, goal, importing, matching, stored_blocks};
use crate::backend;
use crate::hub::{Engine, Hub, HubEvent, Phase};

/// The hub replays about this many items in one job.
const REPLAY_STRIDE: usize = 100;

/// What of Codex's history a transcript lacks.
struct Missing {
    turns: Vec<PastTurn>,
    /// A message of ours that may have begun the first of them.
    unconfirmed: Option<Entry>,
    /// The last block that was compared.
    block: BlockId,
}

/// Catches up without taking the thread from whoever has it.
pub(super) async fn catch_up_unloaded(engine: &Engine, id: SessionId) -> Result<()> {
    let (_alone, session) = connecting::hold_thread(engine, id).await?;
    let codex = backend::codex(engine, session.workspace).await?;
    let loaded =
        engine.with(move |hub| Ok(backend::get(hub, session.workspace).routes.serves(id))).await?;
    match session.thread {
        Some(thread) if !loaded && !session.archived => catch_up(engine, id, &codex, &thread).await,
        _ => Ok(()),
    }
}

/// For a thread that we have not loaded, under [`connecting::hold_thread`].
pub async fn catch_up(engine: &Engine, id: SessionId, codex: &Codex, thread: &str) -> Result<()> {
    let outcome = add_missing_turns(engine, id, codex, thread).await;
    importing::note_import(engine, id, outcome.clone());
    outcome
}

async fn add_missing_turns(
    engine: &Engine,
    id: SessionId,
    codex: &Codex,
    thread: &str,
) -> Result<()> {
    let old = engine.with(move |hub| Ok(hub.conversation(id)?.notes.synced.clone())).await?;
    let history = codex.history_since(thread, old.turn.as_deref()).await?;
    goal::read_goal(engine, id, codex, thread).await?;
    let mut seen = history.iter().map(|turn| turn.id.clone()).collect();
    let Some(last) = history.last() else { return Ok(()) };
    let (last, items) = (last.id.clone(), last.items.iter().map(|(id, _)| id.clone()).collect());
    let Missing { turns: mut missing, unconfirmed, block } =
        missing(engine, id, history, old).await?;

    // From outside, a turn that still runs looks like one that was interrupted.
    let open = missing.last_mut().filter(|turn| {
        turn.id == last && matches!(turn.outcome, None | Some(Outcome::Interrupted))
    });
    let items = open.map(|turn| turn.outcome = None).map(|()| items);
    missing.retain(|turn| !turn.items.is_empty());
    codex.read_agents(&mut missing, &mut seen).await?;
    if let (Some(first), Some(message)) = (missing.first_mut(), unconfirmed)
        && matching::take_echo(first, &message)
    {
        let at = BlockRef { session: id, parent: None, id: message.block.id };
        let turn = missing.remove(0);
        engine.with_recalled(at, move |hub, _| confirm(hub, at, turn)).await?;
    }
    let mut synced = Some(Synced { turn: Some(last), block, items });
    let mut is_first = true;
    while synced.is_some() {
        let mut count = 0;
        let fits = |turn: &&PastTurn| {
            let before = count;
            count += turn.size();
            before < REPLAY_STRIDE
        };
        let turns = missing.iter().take_while(fits).count();
        let turns: Vec<_> = missing.drain(..turns).collect();
        let synced = synced.take_if(|_| missing.is_empty());
        engine
            .with(move |hub| replay(hub, id, turns, is_first && block > BlockId::MIN, synced))
            .await?;
        is_first = false;
    }
    Ok(())
}

/// A message that the store has lost part of is left with no text, as the rest would match nothing.
fn opener(unread: &Unread) -> Entry {
    let salvaged = unread.salvage();
    match salvaged.is_whole() {
        true => salvaged.entry,
        false => Entry { text: String::new(), extras: Default::default(), ..salvaged.entry },
    }
}

async fn missing(
    engine: &Engine,
    id: SessionId,
    mut history: Vec<PastTurn>,
    synced: Synced,
) -> Result<Missing> {
    let known =
        (history.first().map(|turn| &turn.id) == synced.turn.as_ref()).then(|| history.remove(0));
    let renumbered = known.is_none() && synced.turn.is_some();
    let after = if renumbered { BlockId::MIN } else { synced.block };
    let mut blocks = stored_blocks(engine, id, after).await?;
    blocks.retain(|unread| unread.at.parent.is_none());
    blocking(move || {
        // A message that has yet to be sent is compared next time.
        let is_unsent = |Unread { block, .. }: &&Unread| {
            matches!(block.content, Content::User { .. }) && block.state != BlockState::Done
        };
        let last = blocks.last().map_or(after, |unread| unread.at.id);
        let last = blocks.iter().rfind(is_unsent).map_or(last, |unread| unread.at.id.previous());
        let sent = blocks.iter().filter(|unread| !is_unsent(unread));
        let turns = sent.filter_map(|unread| unread.block.turn.clone()).collect();
        blocks
            .retain(|it| matches!(it.block.content, Content::User { .. } | Content::Notice { .. }));
        let openers: Vec<_> = blocks.iter().map(opener).collect();
        let rest = known.zip(synced.items).map(|(mut turn, had)| {
            turn.items.retain(|(item, _)| !had.contains(item));
            turn
        });
        let missing = matching::missing(history, &turns, &openers, renumbered);
        let turns = rest.into_iter().chain(missing).collect();
        Ok(Missing { turns, unconfirmed: matching::unconfirmed(openers), block: last })
    })
    .await
}

/// The message `at` did reach Codex, and began `turn`.
fn confirm(hub: &mut Hub, at: BlockRef, turn: PastTurn) -> Result<()> {
    hub.edit_conversation(at.session, |conversation| {
        conversation.transcript.edit(at.id, |entry| entry.block.turn = Some(turn.id.clone()));
        conversation.transcript.sent(at.id);
    })?;
    replay(hub, at.session, vec![turn], false, None)
}

/// `follows` is set for the first turns to come after what the transcript had, and `synced`
/// with the last.
fn replay(
    hub: &mut Hub,
    id: SessionId,
    turns: Vec<PastTurn>,
    follows: bool,
    synced: Option<Synced>,
) -> Result<()> {
    let items: usize = turns.iter().map(PastTurn::size).sum();
    let follows = follows && items > 0;
    let mut effects = Vec::new();
    let is_sending = hub.edit_conversation(id, |conversation| {
        let (transcript, notes) = (&mut conversation.transcript, &mut conversation.notes);
        let goes_on = turns.first().map(|turn| &turn.id) == notes.synced.turn.as_ref();
        // A message that waits for the thread comes after all that the thread has.
        let waiting =
            conversation.turn.as_mut().filter(|it| it.phase == Phase::Preparing && items > 0);
        let is_sending = waiting.is_some();
        transcript.add_above(waiting.and_then(|turn| turn.message.as_mut()), |transcript| {
            if follows && !goes_on {
                transcript.notice(None, Notice::ContinuedElsewhere);
            }
            effects.extend(turns.into_iter().flat_map(|turn| transcript.replay(turn)));
        });
        notes.failed &= items == 0;
        notes.is_shared |= items > 0;
        if let Some(synced) = synced {
            notes.synced = synced;
        }
        is_sending
    })?;
    hub.emit(&HubEvent::Replayed { session: id, effects })?;
    if follows {
        hub.edit_session(id, |session| session.updated_at = now())?;
    }
    // The window gets one page, rather than every block or one that has changed its kind.
    if items >= REPLAY_STRIDE || is_sending {
        hub.present_again(id)?;
    }
    hub.save();
    Ok(())
}
