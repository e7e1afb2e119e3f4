//! Compiles our own regular expressions.

pub fn pattern(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).expect("our patterns are well formed")
}
