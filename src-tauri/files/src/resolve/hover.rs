//! Keeps a session's hover lookups to ten a second.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const PER_SECOND: usize = 10;

/// One session's recent hover lookups.
#[derive(Debug, Default)]
pub struct HoverLimit {
    booked: VecDeque<Instant>,
}

impl HoverLimit {
    /// Books a lookup asked for at `now`, and returns how long it must wait: nothing, for a person.
    pub fn delay(&mut self, now: Instant) -> Duration {
        let oldest = if self.booked.len() == PER_SECOND { self.booked.pop_front() } else { None };
        let at = oldest.map_or(now, |oldest| now.max(oldest + Duration::from_secs(1)));
        self.booked.push_back(at);
        at - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_eleventh_lookup_in_a_second_waits() {
        let (mut limit, start) = (HoverLimit::default(), Instant::now());
        let mut delay_at = |ms| limit.delay(start + Duration::from_millis(ms)).as_millis();
        assert_eq!([0; 10].map(&mut delay_at), [0; 10]);
        assert_eq!([400, 1000, 5000].map(delay_at), [600, 0, 0]);
    }
}
