//! An account's rate limits. Each update names only some, and may leave out parts of those.

use crate::event::RateLimit;

#[derive(Default)]
pub(crate) struct Limits(Vec<RateLimit>);

impl Limits {
    /// Takes an update, and gives all that is known, the general limits first.
    pub(crate) fn merge(&mut self, update: Vec<RateLimit>) -> Vec<RateLimit> {
        for new in update {
            match self.0.iter_mut().find(|old| old.id == new.id) {
                Some(old) => {
                    old.used_percent = new.used_percent;
                    old.name = new.name.or(old.name.take());
                    old.window_minutes = new.window_minutes.or(old.window_minutes);
                    old.resets_at = new.resets_at.or(old.resets_at);
                }
                None => self.0.push(new),
            }
        }
        self.0.sort_by(|a, b| (&a.name, &a.id).cmp(&(&b.name, &b.id)));
        self.0.clone()
    }

    /// Takes a full reading, after which a limit that it lacks is gone.
    pub(crate) fn replace(&mut self, all: Vec<RateLimit>) -> Vec<RateLimit> {
        self.0.clear();
        self.merge(all)
    }
}
