//! Standard error: lines that stay, and on a terminal a live line below them.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(120);

/// Writes a line to standard error. The work goes on if nobody reads that any more.
pub fn say(line: &str) {
    writeln!(std::io::stderr(), "{line}").ok();
}

/// Dropping the last that shares a live line takes that away.
pub struct Screen {
    shared: Rc<Shared>,
    /// Goes before each line, where several sessions write.
    label: String,
}

struct Shared {
    live: RefCell<ProgressBar>,
    /// The lines that wait while the user is asked something.
    held: RefCell<Option<Vec<String>>>,
}

/// While it lives, the screen is left to a question.
pub struct Pause<'a>(&'a Shared);

impl Screen {
    pub fn new() -> Self {
        let live = live_line("Starting".into(), Duration::ZERO).into();
        Self { shared: Rc::new(Shared { live, held: RefCell::default() }), label: String::new() }
    }

    /// The same screen, for one of several sessions.
    pub fn labelled(&self, label: String) -> Self {
        Self { shared: self.shared.clone(), label }
    }

    pub fn say(&self, line: impl Into<String>) {
        let line = self.label.clone() + &line.into();
        match &mut *self.shared.held.borrow_mut() {
            Some(held) => held.push(line),
            None => self.shared.live.borrow().suspend(|| say(&line)),
        }
    }

    /// Says on the live line what is going on.
    pub fn show(&self, activity: String) {
        self.shared.live.borrow().set_message(self.label.clone() + &activity);
    }

    pub fn pause(&self) -> Pause<'_> {
        if !self.label.is_empty() {
            self.say("has a question.");
        }
        self.shared.held.replace(Some(Vec::new()));
        self.shared.live.borrow().finish_and_clear();
        Pause(&self.shared)
    }
}

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        self.0.held.take().into_iter().flatten().for_each(|line| say(&line));
        self.0.live.replace_with(|old| live_line(old.message(), old.elapsed()));
    }
}

/// It draws nothing where standard error is no terminal.
fn live_line(activity: String, elapsed: Duration) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed:.dim} {wide_msg}");
    let line = ProgressBar::new_spinner()
        .with_style(style.expect("the template is valid"))
        .with_message(activity)
        .with_elapsed(elapsed)
        .with_finish(ProgressFinish::AndClear);
    line.enable_steady_tick(TICK);
    line
}
