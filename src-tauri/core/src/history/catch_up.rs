//! Adds to a transcript the turns that its thread had elsewhere, or that a crash kept from it.

use std::collections::HashSet;

use lectern_codex::{Codex, Outcome, PastTurn};
use serde::{Deserialize, Serialize};

use super::matching;
use crate::error::Result;
use crate::hub::{Hub, now};
use crate::session::{Phase, SessionId};
use crate::store::Unread;
use crate::transcript::{BlockId, BlockRef, BlockState, Content, Entry, Notice};
use crate::{Lectern, blocking};

/// The hub replays about this many items in one job.
const REPLAY_STRIDE: usize = 100;

/// How far a transcript is known to agree with Codex's history, so that only the rest is compared.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Synced {
    /// The last turn, by its id in the history.
    turn: Option<String>,
    block: BlockId,
    /// The items that we have of that turn, if it ran elsewhere and may not have been over.
    items: Option<HashSet<String>>,
}

impl Synced {
    /// For a thread that begins after `block`.
    pub fn after(block: BlockId) -> Self {
        Self { block, ..Self::default() }
    }
}

/// What of Codex's history a transcript lacks.
struct Lack {
    turns: Vec<PastTurn>,
    /// A message of ours that may have begun the first of them.
    unconfirmed: Option<Entry>,
    /// The last block that was compared.
    block: BlockId,
}

impl Lectern {
    /// Catches up without taking the thread from whoever has it.
    pub(super) async fn catch_up_unloaded(&self, id: SessionId) -> Result<()> {
        let (_alone, session) = self.hold_thread(id).await?;
        let codex = self.codex(session.workspace).await?;
        let loaded = self.with(move |hub| Ok(hub.backend(session.workspace).serves(id))).await?;
        match session.thread {
            Some(thread) if !loaded => self.catch_up(id, &codex, &thread).await,
            _ => Ok(()),
        }
    }

    /// For a thread that we have not loaded, under [`Self::hold_thread`].
    pub(crate) async fn catch_up(&self, id: SessionId, codex: &Codex, thread: &str) -> Result<()> {
        let outcome = self.add_missing_turns(id, codex, thread).await;
        self.note_import(id, outcome.clone());
        outcome
    }

    async fn add_missing_turns(&self, id: SessionId, codex: &Codex, thread: &str) -> Result<()> {
        let old = self.with(move |hub| Ok(hub.conversation(id)?.notes.synced.clone())).await?;
        let history = codex.history_since(thread, old.turn.as_deref()).await?;
        self.read_goal(id, codex, thread).await?;
        let mut seen = history.iter().map(|turn| turn.id.clone()).collect();
        let Some(last) = history.last() else { return Ok(()) };
        let (last, items) =
            (last.id.clone(), last.items.iter().map(|(id, _)| id.clone()).collect());
        let Lack { turns: mut missing, unconfirmed, block } = self.lack(id, history, old).await?;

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
            self.with(move |hub| hub.confirm(at, turn)).await?;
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
            self.with(move |hub| hub.replay(id, turns, is_first && block > 0, synced)).await?;
            is_first = false;
        }
        Ok(())
    }

    async fn lack(
        &self,
        id: SessionId,
        mut history: Vec<PastTurn>,
        synced: Synced,
    ) -> Result<Lack> {
        let known = (history.first().map(|turn| &turn.id) == synced.turn.as_ref())
            .then(|| history.remove(0));
        let renumbered = known.is_none() && synced.turn.is_some();
        let after = if renumbered { 0 } else { synced.block };
        let mut blocks = self.stored_blocks(id, after).await?;
        blocks.retain(|unread| unread.at.parent.is_none());
        blocking(move || {
            // A message that has yet to be sent is compared next time.
            let is_unsent = |Unread { block, .. }: &&Unread| {
                matches!(block.content, Content::User { .. }) && block.state != BlockState::Done
            };
            let last = blocks.last().map_or(after, |unread| unread.at.id);
            let last = blocks.iter().rfind(is_unsent).map_or(last, |unread| unread.at.id - 1);
            let sent = blocks.iter().filter(|unread| !is_unsent(unread));
            let turns = sent.filter_map(|unread| unread.block.turn.clone()).collect();
            blocks.retain(|it| {
                matches!(it.block.content, Content::User { .. } | Content::Notice { .. })
            });
            let openers: Vec<_> = blocks.iter().map(|unread| unread.salvage().entry).collect();
            let rest = known.zip(synced.items).map(|(mut turn, had)| {
                turn.items.retain(|(item, _)| !had.contains(item));
                turn
            });
            let missing = matching::missing(history, &turns, &openers, renumbered);
            let turns = rest.into_iter().chain(missing).collect();
            Ok(Lack { turns, unconfirmed: matching::unconfirmed(openers), block: last })
        })
        .await
    }
}

impl Hub {
    /// The message `at` did reach Codex, and began `turn`.
    fn confirm(&mut self, at: BlockRef, turn: PastTurn) -> Result<()> {
        self.recall(at)?;
        self.converse(at.session, |conversation| {
            conversation.transcript.edit(at.id, |entry| entry.block.turn = Some(turn.id.clone()));
            conversation.transcript.sent(at.id);
        })?;
        self.replay(at.session, vec![turn], false, None)
    }

    /// `follows` is set for the first turns to come after what the transcript had, and `synced`
    /// with the last.
    fn replay(
        &mut self,
        id: SessionId,
        turns: Vec<PastTurn>,
        follows: bool,
        synced: Option<Synced>,
    ) -> Result<()> {
        let items: usize = turns.iter().map(PastTurn::size).sum();
        let follows = follows && items > 0;
        let mut effects = Vec::new();
        let is_sending = self.converse(id, |conversation| {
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
        effects.into_iter().try_for_each(|effect| self.carry_out(id, effect))?;
        if follows {
            self.edit_session(id, |session| session.updated_at = now())?;
        }
        // The window gets one page, rather than every block or one that has changed its kind.
        if (items >= REPLAY_STRIDE || is_sending) && self.layout.active == Some(id) {
            self.present()?;
        }
        self.save();
        Ok(())
    }
}
