//! Tells which turns of Codex's history a transcript already has. A turn's id settles that, except
//! that old versions renumber their history, and that a review runs under a second id.

use std::collections::HashSet;

use lectern_codex::{Item, PastTurn};
use lectern_model::{BlockState, Content, Entry, Notice};

use crate::transcript::NOTE;

/// Our turns that no id of the history stands for.
#[derive(Default)]
struct Unmatched {
    messages: Vec<String>,
    /// Messages whose text the store has lost. Each stands for the next turn that no other does.
    lost: usize,
    reviews: usize,
    /// Old versions keep a review as plain messages, over more than one turn.
    reviews_are_unmarked: bool,
}

impl Unmatched {
    fn add(&mut self, entry @ Entry { block, .. }: &Entry, renumbered: bool) {
        let is_temporary = block.turn.as_deref().is_some_and(PastTurn::is_temporary);
        self.reviews_are_unmarked |= is_temporary;
        match (&block.content, &block.turn) {
            (Content::User { images, .. }, Some(_)) if is_temporary || renumbered => {
                match as_sent(entry) {
                    "" if images.is_empty() => self.lost += 1,
                    text => self.messages.push(text.to_owned()),
                }
            }
            (Content::Notice { notice: Notice::ReviewStarted { .. } }, turn) => {
                // A live review is announced before its turn is.
                self.reviews += usize::from(turn.is_none() || is_temporary || renumbered);
            }
            _ => {}
        }
    }

    /// Whether `turn` is one of them, which is then used up.
    fn claims(&mut self, turn: &PastTurn) -> bool {
        let opening = opening(turn).map(|(_, text)| text);
        if let Some(at) = self.messages.iter().position(|ours| Some(ours.as_str()) == opening) {
            self.messages.remove(at);
        } else if turn.is_review() && self.reviews > 0 {
            self.reviews -= 1;
        } else if self.reviews_are_unmarked && self.reviews > 0 {
            let is_answered =
                turn.items.iter().any(|(_, it)| matches!(it, Item::AgentMessage { .. }));
            self.reviews -= usize::from(is_answered);
        } else if self.lost > 0 && opening.is_some() {
            self.lost -= 1;
        } else {
            return false;
        }
        true
    }
}

fn plain(message: &str) -> &str {
    message.split(NOTE).next().unwrap_or(message).trim()
}

/// An expanded message's detail is what was sent.
pub(super) fn as_sent(message: &Entry) -> &str {
    plain(message.extras.details.first().unwrap_or(&message.text))
}

/// A turn's first message, and its place among the items.
fn opening(turn: &PastTurn) -> Option<(usize, &str)> {
    turn.items.iter().enumerate().find_map(|(at, (_, item))| match item {
        Item::UserMessage { text, .. } => Some((at, plain(text))),
        _ => None,
    })
}

/// Our last message, if we never heard which turn it began. A crash can come between the two.
pub fn unconfirmed(openers: Vec<Entry>) -> Option<Entry> {
    let last = openers.into_iter().rfind(|Entry { block, .. }| {
        matches!(block.content, Content::User { .. }) && block.state != BlockState::Running
    });
    last.filter(|Entry { block, .. }| block.state == BlockState::Failed || block.turn.is_none())
}

/// Whether `turn` opens with `message`. If so, it loses its copy.
pub fn take_echo(turn: &mut PastTurn, message: &Entry) -> bool {
    let echo = opening(turn).filter(|&(_, text)| text == as_sent(message)).map(|(at, _)| at);
    echo.map(|at| turn.items.remove(at)).is_some()
}

/// The turns of `history` that are not among our blocks. `turns` are those blocks' turns, and
/// `openers` are their messages and notices. `renumbered` says that no id can be trusted.
pub fn missing(
    mut history: Vec<PastTurn>,
    turns: &HashSet<String>,
    openers: &[Entry],
    renumbered: bool,
) -> Vec<PastTurn> {
    let listed: HashSet<_> = history.iter().map(|turn| &turn.id).collect();
    let mut unmatched = Unmatched::default();
    for entry in openers {
        if !entry.block.turn.as_ref().is_some_and(|turn| listed.contains(turn)) {
            unmatched.add(entry, renumbered);
        }
    }
    history.retain(|turn| !turns.contains(&turn.id) && !unmatched.claims(turn));
    history
}

#[cfg(test)]
mod tests {
    use lectern_model::{Block, BlockId};

    use super::*;

    fn past(id: &str, items: Vec<Item>) -> PastTurn {
        let items = items.into_iter().map(|item| (String::new(), item)).collect();
        PastTurn {
            id: id.into(),
            items,
            outcome: None,
            started_at: None,
            duration_ms: None,
            agents: Default::default(),
        }
    }

    fn asked(id: &str, text: &str) -> PastTurn {
        past(id, vec![Item::UserMessage { text: text.into(), client_id: None, images: vec![] }])
    }

    fn ours(turn: Option<&str>, content: Content, text: &str) -> Entry {
        let (turn, state) = (turn.map(str::to_owned), BlockState::Done);
        let block = Block { turn, ..Block::new(BlockId(1), state, content) };
        Entry { block, text: text.into(), extras: Default::default() }
    }

    fn message(turn: Option<&str>, text: &str) -> Entry {
        let content =
            Content::User { failure: None, images: vec![], expanded: false, lost_images: vec![] };
        ours(turn, content, text)
    }

    fn review(turn: Option<&str>) -> Entry {
        ours(turn, Content::Notice { notice: Notice::ReviewStarted { subject: "x".into() } }, "")
    }

    fn missing_ids(history: &[PastTurn], openers: &[Entry], renumbered: bool) -> Vec<String> {
        let turns = openers.iter().filter_map(|entry| entry.block.turn.clone()).collect();
        missing(history.to_vec(), &turns, openers, renumbered).into_iter().map(|it| it.id).collect()
    }

    #[test]
    fn a_lasting_id_settles_a_turn_and_any_other_is_matched_once_by_its_message() {
        let history = [asked("a", "go"), asked("b", &format!("go{NOTE}undone")), asked("c", "go")];
        assert_eq!(missing_ids(&history, &[message(Some("b"), "go")], false), ["a", "c"]);
        let unlisted = [message(Some("x"), "go"), message(Some("y"), "go")];
        assert_eq!(missing_ids(&history, &unlisted, false), ["a", "b", "c"]);
        assert_eq!(missing_ids(&history, &unlisted, true), ["c"]);
        assert_eq!(missing_ids(&history, &[message(Some("0"), " go\n")], false), ["b", "c"]);
        assert_eq!(missing_ids(&history, &[message(Some("0"), "")], false), ["b", "c"]);
    }

    #[test]
    fn a_review_is_matched_under_its_second_id_or_as_the_plain_turns_of_an_old_version() {
        let started = || vec![Item::ReviewStarted { subject: "x".into() }];
        let history = [past("a", started()), past("b", started())];
        assert_eq!(missing_ids(&history, &[review(None)], false), ["b"]);
        let findings = Item::AgentMessage { text: "Fine.".into(), phase: None, questions: vec![] };
        let history = [asked("a", "Review it"), past("b", vec![findings]), asked("c", "next")];
        assert_eq!(missing_ids(&history, &[review(Some("1"))], false), ["c"]);
    }

    #[test]
    fn only_the_last_message_can_be_unconfirmed_and_its_echo_is_taken_once() {
        assert!(unconfirmed(vec![message(None, "early"), message(Some("a"), "heard")]).is_none());
        let mut sending = message(None, "on its way");
        sending.block.state = BlockState::Running;
        let mut cut = message(None, "/prompt");
        cut.extras.details = vec!["expanded".into()];
        let cut = unconfirmed(vec![cut, sending]).unwrap();
        assert!(!take_echo(&mut asked("a", "/prompt"), &cut));
        let mut turn = asked("a", "expanded");
        assert!(take_echo(&mut turn, &cut) && !take_echo(&mut turn, &cut));
    }
}
