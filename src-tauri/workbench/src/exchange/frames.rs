//! Which frames are passed on, and how many of them the page has yet to apply.

use std::collections::VecDeque;

use lectern_model::RawFrame;

/// An engine waits for acknowledgements long before this much has piled up.
const UNAPPLIED_BYTES: usize = 256 << 20;
/// What the smallest frame counts as, so that their number is bounded too.
const FRAME_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Frames {
    /// Absent while frames are ignored until they begin again.
    expected: Option<u64>,
    /// The bytes that each acknowledgement to come stands for.
    asked: VecDeque<usize>,
    /// Those since the last frame that asked for one.
    since: usize,
}

impl Frames {
    /// Says whether it follows the last one, or begins again.
    pub fn take(&mut self, frame: &RawFrame, bytes: usize) -> bool {
        let follows = frame.number == 0 || Some(frame.number) == self.expected;
        self.expected = follows.then(|| frame.number + 1);
        if follows {
            self.since += bytes.max(FRAME_BYTES);
            if frame.acknowledge {
                self.asked.push_back(std::mem::take(&mut self.since));
            }
        }
        follows
    }

    pub fn acknowledged(&mut self) {
        self.asked.pop_front();
    }

    /// A new page will acknowledge none of those that the last one got.
    pub fn forget_unapplied(&mut self) {
        (self.asked, self.since) = Default::default();
    }

    pub fn is_flood(&self) -> bool {
        self.asked.iter().sum::<usize>() + self.since > UNAPPLIED_BYTES
    }
}
