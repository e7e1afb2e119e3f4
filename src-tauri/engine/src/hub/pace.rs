//! When the next frame goes. Each has a slot of time, and goes at its end, or sooner if the text
//! pauses. So a message's last words wait for nothing, and frames are no more frequent for that.

use std::time::{Duration, Instant};

const SLOT: Duration = Duration::from_millis(33);
/// Text that comes at more than a line a frame jumps anyway, so fewer frames lose nothing.
const LINE_BYTES: usize = 100;
const POURING_SLOT: Duration = Duration::from_millis(50);
const PAUSE: Duration = Duration::from_millis(6);

pub struct Pace {
    opens: Instant,
    closes: Instant,
    changed: Instant,
}

impl Default for Pace {
    fn default() -> Self {
        let now = Instant::now();
        Self { opens: now, closes: now, changed: now }
    }
}

impl Pace {
    pub fn due(&self) -> Instant {
        (self.changed + PAUSE).clamp(self.opens, self.closes)
    }

    pub fn text_changed(&mut self, now: Instant) {
        self.changed = now;
    }

    /// `bytes` is the most text that the frame gave any one block.
    pub fn sent(&mut self, now: Instant, bytes: usize) {
        // A page goes out of turn, and must not push the slots ever further ahead.
        if now >= self.opens {
            self.opens = self.closes.max(now);
            self.closes = self.opens + if bytes > LINE_BYTES { POURING_SLOT } else { SLOT };
        }
    }
}

#[test]
fn frames_keep_their_rate_at_any_pace_and_the_last_words_go_at_the_first_pause() {
    // A second of deltas of 16 bytes: how many frames, and how long the last delta waits.
    let stream = |every: u64| {
        let mut pace = Pace::default();
        let (start, mut frames, mut bytes) = (pace.opens, 0, 0);
        let at = |ms| start + Duration::from_millis(ms);
        for ms in 0..=1010 {
            if ms % every == 0 {
                bytes += 16;
                pace.text_changed(at(ms));
            }
            if bytes > 0 && pace.due() <= at(ms) {
                pace.sent(at(ms), std::mem::take(&mut bytes));
                frames += 1;
            }
        }
        (frames, pace.due().saturating_duration_since(at(1010)))
    };
    assert_eq!(stream(2), (21, PAUSE));
    assert_eq!(stream(10).0, 32);
}
