//! Highlighting from any line, without first reading the whole file.
//!
//! A line's colours depend on all that comes before it. Each call reads on for a few milliseconds and
//! keeps its place; until that reaches the lines asked for, they are coloured from a little above,
//! which is wrong only inside a long comment or string.

use std::path::Path;
use std::time::{Duration, Instant};

use lectern_text::highlight::Highlighter;

/// Lines between kept places.
const STRIDE: u32 = 64;
/// How long one call may read on.
const BUDGET: Duration = Duration::from_millis(12);

pub(super) struct Colours {
    /// The highlighter before line 0, `STRIDE`, twice `STRIDE`, and so on.
    places: Vec<Highlighter>,
}

impl Colours {
    pub fn new(path: &Path) -> Self {
        Self { places: vec![Highlighter::for_path(path)] }
    }

    /// A highlighter that stands before line `index`, and whether it has read all that comes before.
    pub fn before<'a>(&mut self, index: u32, line: impl Fn(u32) -> &'a str) -> (Highlighter, bool) {
        let read = |from: &Highlighter, lines: std::ops::Range<u32>| {
            let mut highlighter = from.clone();
            lines.for_each(|index| drop(highlighter.tokens(line(index))));
            highlighter
        };
        let (wanted, started) = ((index / STRIDE) as usize, Instant::now());
        while self.places.len() <= wanted && started.elapsed() < BUDGET {
            let last = self.places.len() - 1;
            let start = last as u32 * STRIDE;
            self.places.push(read(&self.places[last], start..start + STRIDE));
        }
        match self.places.get(wanted) {
            Some(place) => (read(place, index - index % STRIDE..index), true),
            None => (read(&self.places[0], index - STRIDE / 2..index), false),
        }
    }
}
