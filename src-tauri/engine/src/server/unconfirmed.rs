//! What has been written to a remote client, and may not have reached it.

use std::collections::VecDeque;
use std::sync::Arc;

/// No further message is written while this much is kept.
const LIMIT_BYTES: usize = 2 << 20;

#[derive(Default)]
pub struct Unconfirmed {
    /// How many messages came before these.
    confirmed: u64,
    messages: VecDeque<Arc<Vec<u8>>>,
    bytes: usize,
}

impl Unconfirmed {
    pub fn push(&mut self, message: Arc<Vec<u8>>) {
        self.bytes += message.len();
        self.messages.push_back(message);
    }

    /// Forgets the first `received` of all. Says whether the client can have got just those.
    pub fn confirm(&mut self, received: u64) -> bool {
        let more = received.checked_sub(self.confirmed).and_then(|it| usize::try_from(it).ok());
        let Some(more) = more.filter(|&more| more <= self.messages.len()) else { return false };
        self.bytes -= self.messages.drain(..more).map(|it| it.len()).sum::<usize>();
        self.confirmed = received;
        true
    }

    pub fn has_room(&self) -> bool {
        self.bytes < LIMIT_BYTES
    }

    pub fn messages(&self) -> Vec<Arc<Vec<u8>>> {
        self.messages.iter().cloned().collect()
    }
}
