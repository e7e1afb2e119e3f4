//! How much is left of the context, and of the account's limits.

use serde_json::Value;

use crate::event::{RateLimit, Usage};
use crate::json::Lenient;

/// The tokens that instructions and tools take before the user has said anything.
const BASELINE: u32 = 12_000;
/// The `limitId` of Codex as a whole, which old versions do not send.
const GENERAL: &str = "codex";

pub(super) fn context(usage: &Value) -> Option<Usage> {
    let (used, window) =
        (usage["last"]["totalTokens"].count()?, usage["modelContextWindow"].count()?);
    let total = usage["total"]["totalTokens"].count();
    Some(Usage { used, window, percent_left: percent_left(used, window), total })
}

fn percent_left(used: u32, window: u32) -> u8 {
    let room = window.saturating_sub(BASELINE);
    let left = room.saturating_sub(used.saturating_sub(BASELINE));
    (100.0 * f64::from(left) / f64::from(room.max(1))).round() as u8
}

/// The limits of one `limitId`.
pub(super) fn rate_limits(limits: &Value) -> Vec<RateLimit> {
    let group = limits["limitId"].as_str().unwrap_or(GENERAL);
    let name = limits["limitName"].words().filter(|_| group != GENERAL);
    let window = |which: &str| {
        Some(RateLimit {
            id: format!("{group}/{which}"),
            name: name.clone(),
            used_percent: limits[which]["usedPercent"].as_f64()?,
            window_minutes: limits[which]["windowDurationMins"].count(),
            resets_at: limits[which]["resetsAt"].as_f64(),
        })
    };
    let cap = &limits["individualLimit"];
    let left = cap["remainingPercent"].as_f64().filter(|_| cap["limit"] != "unlimited");
    let spending = left.map(|left| RateLimit {
        id: "spending".to_owned(),
        name: Some("Spending".to_owned()),
        used_percent: 100.0 - left,
        window_minutes: None,
        resets_at: cap["resetsAt"].as_f64(),
    });
    [window("primary"), window("secondary"), spending].into_iter().flatten().collect()
}

/// The limits of every `limitId`, from a full reading.
pub(crate) fn all_rate_limits(reading: &Value) -> Vec<RateLimit> {
    let groups = reading["rateLimitsByLimitId"].as_object().into_iter().flat_map(|it| it.values());
    groups.chain([&reading["rateLimits"]]).flat_map(rate_limits).collect()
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
