//! Collects each run's figures, and prints their medians against the targets.

use std::fmt::{self, Display};

/// One frame at 60 a second, in milliseconds.
pub const FRAME: f64 = 1000.0 / 60.0;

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

    pub fn has_miss(&self) -> bool {
        self.0.iter().any(Line::is_missed)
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

impl Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.0 {
            let figure = median(&line.figures);
            let base = || median(&line.bases);
            let ratio = || format!("{:.2}x", figure / base());
            let (result, target) = match line.target {
                Target::Times(times) => (ratio(), format!("{times}x")),
                Target::Plus(more) => (format!("{:+.1}", figure - base()), format!("+{more:.0}")),
                Target::AtMost(most) => (String::new(), format!("{most:.0}")),
                Target::None if line.bases.is_empty() => Default::default(),
                Target::None => (ratio(), String::new()),
            };
            let base = if line.bases.is_empty() { String::new() } else { rounded(base()) };
            let verdict = if line.is_missed() { "**missed**" } else { "" };
            let (work, figure) = (&line.work, rounded(figure));
            writeln!(out, "| {work} | {base} | {figure} | {result} | {target} | {verdict} |")?;
        }
        Ok(())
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
