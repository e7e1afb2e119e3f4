//! Why an MCP server did not start.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

static TYPE_NAMES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"Send message error Transport \[[^\]]*\] error: ").expect("the pattern is valid")
});

/// Without the names of Rust's types, and the causes that Codex repeats.
pub(crate) fn plain_error(error: &str) -> String {
    let (error, mut seen) = (TYPE_NAMES.replace_all(error, ""), HashSet::new());
    Vec::from_iter(error.split(": ").filter(|cause| seen.insert(*cause))).join(": ")
}
