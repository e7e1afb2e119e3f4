//! What Lectern holds of the machine at one moment.

use lectern_tests::Scratch;

use crate::app::App;
use crate::usage;

/// Of the app, its engine and its WebKit processes, unless it says otherwise. Memory is in MiB.
pub struct Holdings {
    pub memory: f64,
    pub webkit: f64,
    pub codex: f64,
    pub handles: f64,
    pub threads: f64,
    pub watches: f64,
    /// All that they have started too, and those that have ended and that nobody has waited for.
    pub processes: f64,
}

impl Holdings {
    pub fn of(app: &App, scratch: &Scratch) -> Self {
        let own = app.processes();
        let all = Vec::from_iter(scratch.processes("").iter().map(|process| process.pid));
        Self {
            memory: usage::memory(&own),
            webkit: usage::memory(&app.webkit()),
            codex: usage::memory(&app.codex()),
            handles: usage::handles(&own) as f64,
            threads: usage::threads(&own) as f64,
            watches: usage::watches(&own) as f64,
            processes: (all.len() + usage::zombies(&all)) as f64,
        }
    }
}
