//! Pure text processing. Nothing here touches the disk, a process or Codex.

pub mod ansi;
pub mod diff;
mod directive;
pub mod highlight;
mod html;
pub mod links;
pub mod markdown;
pub mod mentions;
mod prose;
pub mod template;

/// Compiles one of our own regular expressions.
fn pattern(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).expect("our patterns are well formed")
}

#[cfg(test)]
mod testing {
    use proptest::test_runner::{Config, RngSeed};

    /// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
    pub(crate) fn seeded(cases: u32) -> Config {
        Config {
            cases,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        }
    }
}
