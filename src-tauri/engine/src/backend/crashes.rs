//! How soon a Codex that has died is started again, and when that is given up.

use std::time::Duration;

/// This many deaths in a row, and it waits for the user.
const LIMIT: u32 = 4;
const FIRST_BACKOFF: Duration = Duration::from_millis(200);
/// A death after this long a life is not part of a loop.
const HEALTHY_LIFE: Duration = Duration::from_secs(60);

/// The deaths in a row.
#[derive(Clone, Copy, Default)]
pub struct Crashes(u32);

impl Crashes {
    pub fn add(&mut self, life: Duration) {
        self.0 = if life > HEALTHY_LIFE { 1 } else { self.0 + 1 };
    }

    /// How long the next start waits. Nothing if there is to be none.
    pub fn backoff(self) -> Option<Duration> {
        (self.0 < LIMIT).then(|| FIRST_BACKOFF * ((1 << self.0) - 1))
    }
}

#[test]
fn each_early_death_waits_longer_until_the_limit_and_a_long_life_begins_the_count_again() {
    let mut crashes = Crashes::default();
    assert_eq!(crashes.backoff(), Some(Duration::ZERO));
    let waits = [0, 60, 1, 61, 0, 0, 0].map(|life| {
        crashes.add(Duration::from_secs(life));
        crashes.backoff().map(|wait| wait.as_millis())
    });
    assert_eq!(waits, [Some(200), Some(600), Some(1400), Some(200), Some(600), Some(1400), None]);
}
