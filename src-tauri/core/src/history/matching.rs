//! Tells which turns of Codex's history a transcript already has. A turn's id settles that, except
//! that old versions renumber their history, and that a review runs under a second id.

use std::collections::HashSet;

use lectern_codex::{Item, PastTurn};

use crate::transcript::{Content, Entry, Notice};

/// What a turn begins with.
#[derive(Debug, PartialEq)]
enum Opening {
    Message(String),
    Review,
}

/// How the core starts what it adds to a message for the agent alone.
const NOTE: &str = "\n\n<note from=\"Lectern\">";

impl Opening {
    fn message(text: &str) -> Self {
        Self::Message(text.split(NOTE).next().unwrap_or(text).trim().to_owned())
    }

    fn of_block(Entry { block, text, extras }: &Entry) -> Option<Self> {
        match block.content {
            // An expanded message's detail is what was sent.
            Content::User { .. } => Some(Self::message(extras.details.first().unwrap_or(text))),
            Content::Notice { notice: Notice::ReviewStarted { .. } } => Some(Self::Review),
            _ => None,
        }
    }

    fn of_turn(turn: &PastTurn) -> Option<Self> {
        if turn.items.iter().any(|(_, item)| matches!(item, Item::ReviewStarted { .. })) {
            return Some(Self::Review);
        }
        turn.items.iter().find_map(|(_, item)| match item {
            // All that old versions keep of a review is their own account of it.
            Item::UserMessage { text, .. } if text.starts_with("<user_action>") => {
                Some(Self::Review)
            }
            Item::UserMessage { text, .. } => Some(Self::message(text)),
            _ => None,
        })
    }
}

/// The turns of `history` that are not among our blocks. `turns` are those blocks' turns, and
/// `openers` are their messages and notices. `renumbered` says that no id can be trusted.
pub fn missing(
    mut history: Vec<PastTurn>,
    turns: &HashSet<String>,
    openers: &[Entry],
    renumbered: bool,
) -> Vec<PastTurn> {
    let listed: HashSet<_> = history.iter().map(|turn| turn.id.clone()).collect();
    let unmatched = |entry: &Entry| {
        let (turn, opening) = (entry.block.turn.as_ref()?, Opening::of_block(entry)?);
        let may_differ = renumbered || opening == Opening::Review || PastTurn::is_temporary(turn);
        (may_differ && !listed.contains(turn)).then_some(opening)
    };
    let mut unmatched: Vec<_> = openers.iter().filter_map(unmatched).collect();
    history.retain(|turn| {
        let opening = Opening::of_turn(turn).filter(|_| !turns.contains(&turn.id));
        match unmatched.iter().position(|ours| Some(ours) == opening.as_ref()) {
            Some(at) => {
                unmatched.remove(at);
                false
            }
            None => !turns.contains(&turn.id),
        }
    });
    history
}
