//! How much is left of the context, and of the account's limits.

use serde_json::Value;

use crate::json::Lenient;
use crate::{RateLimit, Usage};

/// The tokens that instructions and tools take before the user has said anything.
const BASELINE: u32 = 12_000;

pub(super) fn context(usage: &Value) -> Option<Usage> {
    let (used, window) =
        (usage["last"]["totalTokens"].count()?, usage["modelContextWindow"].count()?);
    Some(Usage { used, window, percent_left: percent_left(used, window) })
}

fn percent_left(used: u32, window: u32) -> u8 {
    let room = window.saturating_sub(BASELINE);
    let left = room.saturating_sub(used.saturating_sub(BASELINE));
    (100.0 * f64::from(left) / f64::from(room.max(1))).round() as u8
}

pub(crate) fn rate_limits(limits: &Value) -> Vec<RateLimit> {
    let limit = |window: &Value| {
        Some(RateLimit {
            used_percent: window["usedPercent"].as_f64()?,
            window_minutes: window["windowDurationMins"].count(),
            resets_at: window["resetsAt"].as_f64(),
        })
    };
    [&limits["primary"], &limits["secondary"]].into_iter().filter_map(limit).collect()
}

#[cfg(test)]
mod tests {
    use super::percent_left;

    #[test]
    fn the_baseline_counts_as_neither_used_nor_free() {
        assert_eq!(percent_left(1_500, 112_000), 100);
        assert_eq!(percent_left(37_400, 112_000), 75);
        assert_eq!(percent_left(200_000, 112_000), 0);
        assert_eq!(percent_left(0, 12_000), 0);
    }
}
