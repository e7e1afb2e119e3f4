//! Collects each run's figures, and prints their medians against the targets.

use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

/// One frame at 60 a second, in milliseconds.
pub const FRAME: f64 = 1000.0 / 60.0;
/// A pause of more milliseconds is felt.
pub const INSTANT: f64 = 100.0;

pub const HEADING: &str =
    "| Row | Work | Base | Lectern | Result | Target | |\n|---|---|---|---|---|---|---|";

/// Measures a row and prints its lines: if it panics, those that it got to. Says whether it ran to
/// its end and met every target.
pub fn print_row(name: &str, measure: impl FnOnce(&mut Report)) -> bool {
    let (mut report, began) = (Report::default(), Instant::now());
    let has_ended = catch_unwind(AssertUnwindSafe(|| measure(&mut report))).is_ok();
    let mut label = format!("`{name}` ");
    for line in &report.0 {
        println!("| {}{line}", std::mem::take(&mut label));
    }
    if !has_ended {
        println!("| {label}| It did not run to its end | | | | | **failed** |");
    }
    eprintln!("{name} took {} s", began.elapsed().as_secs());
    has_ended && !report.0.iter().any(Line::is_missed)
}

/// What a figure should not pass.
#[derive(Clone, Copy)]
pub enum Target {
    /// So many times its base.
    Times(f64),
    /// So much more than its base.
    Plus(f64),
    AtMost(f64),
    /// It is shown for information.
    None,
}

#[derive(Default)]
pub struct Report(Vec<Line>);

struct Line {
    work: String,
    target: Target,
    bases: Vec<f64>,
    figures: Vec<f64>,
}

impl Report {
    /// Adds one run's figure, and the base that it is compared with.
    pub fn compare(&mut self, work: &str, base: f64, figure: f64, target: Target) {
        self.add(work, figure, target).bases.push(base);
    }

    /// Adds one run's figure that has a limit of its own.
    pub fn limit(&mut self, work: &str, figure: f64, most: f64) {
        self.add(work, figure, Target::AtMost(most));
    }

    /// Adds one run's figure that has no target.
    pub fn note(&mut self, work: &str, figure: f64) {
        self.add(work, figure, Target::None);
    }

    fn add(&mut self, work: &str, figure: f64, target: Target) -> &mut Line {
        let at = self.0.iter().position(|line| line.work == work).unwrap_or_else(|| {
            self.0.push(Line { work: work.into(), target, bases: vec![], figures: vec![] });
            self.0.len() - 1
        });
        self.0[at].figures.push(figure);
        &mut self.0[at]
    }
}

impl Line {
    fn is_missed(&self) -> bool {
        median(&self.figures)
            > match self.target {
                Target::Times(times) => median(&self.bases) * times,
                Target::Plus(more) => median(&self.bases) + more,
                Target::AtMost(most) => most,
                Target::None => f64::INFINITY,
            }
    }
}

impl Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let figure = median(&self.figures);
        let base = || median(&self.bases);
        let ratio = || format!("{:.2}x", figure / base());
        let (result, target) = match self.target {
            Target::Times(times) => (ratio(), format!("{times}x")),
            Target::Plus(more) => (format!("{:+.1}", figure - base()), format!("+{more:.0}")),
            Target::AtMost(most) => (String::new(), format!("{most:.0}")),
            Target::None if self.bases.is_empty() => Default::default(),
            Target::None => (ratio(), String::new()),
        };
        let base = if self.bases.is_empty() { String::new() } else { rounded(base()) };
        let verdict = if self.is_missed() { "**missed**" } else { "" };
        let (work, figure) = (&self.work, rounded(figure));
        write!(out, "| {work} | {base} | {figure} | {result} | {target} | {verdict} |")
    }
}

fn rounded(figure: f64) -> String {
    let decimals = if figure.fract() == 0.0 || figure >= 100.0 { 0 } else { 1 };
    format!("{figure:.*}", decimals + usize::from(decimals > 0 && figure < 10.0))
}

pub fn median(samples: &[f64]) -> f64 {
    percentile(samples, 50)
}

/// By nearest rank, so 100 gives the greatest.
pub fn percentile(samples: &[f64], percent: usize) -> f64 {
    assert!(!samples.is_empty(), "nothing was measured");
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}
