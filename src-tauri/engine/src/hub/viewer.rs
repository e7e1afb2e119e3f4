//! What one client has yet to be told. Only *what* is stale is noted, and the present state is read
//! when a frame is due, so changes merge for as long as the client lags.

use std::collections::BTreeSet;
use std::time::Instant;

use lectern_model::{
    BlockId, FromEngine, PageSpan, Parent, Part, RawFrame, SessionId, TurnStatus, Update,
};
use tokio::sync::mpsc::Sender;

use super::pace::Pace;
use crate::transcript::Patches;
use lectern_model::Result;
use std::collections::VecDeque;
use tokio::sync::oneshot;

/// A client acknowledges one frame in this many, and gets no more than twice this many ahead.
const STRIDE: u32 = 8;
/// A remote one gets further ahead, so that frames do not stop for a round trip of up to 700 ms.
const REMOTE_AHEAD: u32 = 4 * STRIDE;
/// A client that lags by this many updates and blocks loses them, and has to subscribe again.
const BACKLOG_LIMIT: usize = 1000;

pub struct Viewer {
    outbox: Sender<FromEngine>,
    pub is_window: bool,
    /// It is a window on another machine.
    pub is_remote: bool,
    /// It has been cut off, and may come back.
    pub is_away: bool,
    pub is_focused: bool,
    /// The sessions whose threads and indexes it wants kept.
    pub open: Vec<SessionId>,
    /// The one whose transcript it is sent.
    pub shown: Option<SessionId>,
    /// Its pages leave out the steps of each fold that is not open.
    pub folds: bool,
    /// What it was last told of the shown session's turn.
    pub status: Option<TurnStatus>,
    /// The other launches that wait for it to have come to the front.
    pub raises: VecDeque<oneshot::Sender<Result<()>>>,
    flow: Flow,
    /// How often it has subscribed.
    subscription: u64,
    /// Its next frame is waiting for the disk, and no other may pass it.
    is_postponed: bool,
    next_number: u64,
    unacknowledged: u32,
    pace: Pace,
    pub stale: Stale,
}

#[derive(Default)]
pub struct Stale {
    pub updates: Vec<Update>,
    pub sessions: BTreeSet<SessionId>,
    pub pages: Vec<(Parent, PageSpan)>,
    pub blocks: Patches,
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Unsubscribed,
    /// It gets no frame after its first until it has applied that.
    Opening,
    Open,
    /// It has lost some changes. All that it is still sent is a frame that shows the gap.
    Lost,
}

impl Viewer {
    pub fn new(outbox: Sender<FromEngine>) -> Self {
        Self {
            outbox,
            is_window: false,
            is_remote: false,
            is_away: false,
            is_focused: false,
            open: Vec::new(),
            shown: None,
            folds: false,
            status: None,
            raises: VecDeque::new(),
            flow: Flow::Unsubscribed,
            subscription: 0,
            is_postponed: false,
            next_number: 0,
            unacknowledged: 0,
            pace: Pace::default(),
            stale: Stale::default(),
        }
    }

    pub fn become_window(&mut self) {
        (self.is_window, self.is_focused, self.folds) = (true, true, true);
    }

    pub fn is_local_window(&self) -> bool {
        self.is_window && !self.is_remote
    }

    /// Begins again, with all of `sessions` to be told.
    pub fn subscribe(&mut self, sessions: BTreeSet<SessionId>) {
        (self.flow, self.next_number, self.unacknowledged) = (Flow::Opening, 0, 0);
        (self.subscription, self.is_postponed) = (self.subscription + 1, false);
        self.stale = Stale { sessions, ..Stale::default() };
    }

    pub fn is_listening(&self) -> bool {
        matches!(self.flow, Flow::Opening | Flow::Open)
    }

    /// Says whether it was the first frame that was acknowledged.
    pub fn acknowledge(&mut self) -> bool {
        self.unacknowledged = self.unacknowledged.saturating_sub(STRIDE);
        let was_opening = self.flow == Flow::Opening;
        if was_opening {
            self.flow = Flow::Open;
        }
        was_opening
    }

    pub fn note(&mut self, change: impl FnOnce(&mut Stale)) {
        if !self.is_listening() {
            return;
        }
        change(&mut self.stale);
        let Stale { updates, pages, blocks, .. } = &self.stale;
        if !self.is_ready() && updates.len() + pages.len() + blocks.0.len() > BACKLOG_LIMIT {
            self.lose();
        }
    }

    pub fn tell(&mut self, update: Update) {
        self.note(|stale| stale.updates.push(update));
    }

    pub fn blocks_changed(&mut self, session: SessionId, patches: &Patches) {
        if self.shown == Some(session) {
            self.note(|stale| stale.blocks.merge(patches));
            self.pace.text_changed(Instant::now());
        }
    }

    /// Whether its next frame needs this block.
    pub fn awaits(&self, session: SessionId, block: BlockId) -> bool {
        self.shown == Some(session) && self.stale.blocks.0.contains_key(&block)
    }

    pub fn due(&self) -> Option<Instant> {
        let Stale { updates, sessions, pages, blocks } = &self.stale;
        let is_urgent = !pages.is_empty() || self.flow == Flow::Lost;
        let is_stale = !(updates.is_empty() && sessions.is_empty() && blocks.0.is_empty());
        let due = || if is_urgent { Instant::now() } else { self.pace.due() };
        ((is_urgent || is_stale) && self.is_ready() && !self.is_postponed).then(due)
    }

    /// Gives what [`Self::send_postponed`] takes.
    pub fn postpone(&mut self) -> u64 {
        self.is_postponed = true;
        self.subscription
    }

    /// A client that has subscribed again meanwhile has no use for it.
    pub fn send_postponed(&mut self, subscription: u64, parts: Vec<Part>) {
        if subscription == self.subscription {
            self.is_postponed = false;
            self.send(parts);
        }
    }

    pub fn send(&mut self, parts: Vec<Part>) {
        let number = self.next_number;
        self.next_number += 1;
        if number > 0 {
            self.unacknowledged += 1;
            let bytes = |part: &Part| if let Part::Row(_, row) = part { row.bytes() } else { 0 };
            // The network makes a remote client's text late enough, so its frames never slow down.
            let most = parts.iter().map(bytes).max().filter(|_| !self.is_remote);
            self.pace.sent(Instant::now(), most.unwrap_or(0));
        }
        let acknowledge = self.unacknowledged.is_multiple_of(STRIDE);
        if !self.post(FromEngine::Frame(RawFrame { number, acknowledge, parts })) {
            self.lose();
        } else if self.flow == Flow::Lost {
            self.flow = Flow::Unsubscribed;
        }
    }

    /// Says whether there was room for it.
    pub fn post(&self, message: FromEngine) -> bool {
        self.outbox.try_send(message).is_ok()
    }

    fn is_ready(&self) -> bool {
        matches!(self.flow, Flow::Open | Flow::Lost)
            && self.unacknowledged < if self.is_remote { REMOTE_AHEAD } else { 2 * STRIDE }
            && self.outbox.capacity() > 0
    }

    fn lose(&mut self) {
        (self.flow, self.stale) = (Flow::Lost, Stale::default());
        self.next_number += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_that_stops_reading_costs_a_bounded_backlog_and_is_shown_the_gap() {
        let (outbox, mut sent) = tokio::sync::mpsc::channel(64);
        let mut viewer = Viewer::new(outbox);
        viewer.subscribe(BTreeSet::new());
        viewer.send(Vec::new());
        assert!(viewer.acknowledge());
        for _ in 0..100_000 {
            viewer.tell(Update::Deleted { session: SessionId(1) });
            assert!(viewer.stale.updates.len() <= BACKLOG_LIMIT);
            if viewer.due().is_some() {
                let updates = std::mem::take(&mut viewer.stale.updates);
                viewer.send(updates.into_iter().map(Part::Update).collect());
            }
        }
        assert!(!viewer.acknowledge() && viewer.due().is_some());
        viewer.send(Vec::new());
        let numbers = std::iter::from_fn(|| match sent.try_recv().ok()? {
            FromEngine::Frame(frame) => Some(frame.number),
            _ => None,
        });
        assert!(numbers.eq((0..=16).chain([18])));
        assert_eq!(viewer.due(), None);
    }
}
