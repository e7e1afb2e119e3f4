//! Counts of resolutions and failures since the program started, for diagnostics.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{LinkError, LinkErrorCode};

/// The metrics, under the names that they are shown by.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
pub struct FileMetrics {
    pub file_resolve_duration_ms: DurationSummary,
    pub file_resolve_errors_total: BTreeMap<LinkErrorCode, u32>,
    pub file_open_errors_total: BTreeMap<LinkErrorCode, u32>,
}

/// How long something took, in milliseconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, TS)]
pub struct DurationSummary {
    pub count: u32,
    pub sum: f64,
    pub max: f64,
}

static METRICS: LazyLock<Mutex<FileMetrics>> = LazyLock::new(Mutex::default);

fn metrics() -> MutexGuard<'static, FileMetrics> {
    METRICS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The metrics as they stand.
pub fn current() -> FileMetrics {
    metrics().clone()
}

/// Logs and counts a failure to open. The desktop layer calls this for failures of its own.
pub fn record_open_error(error: &LinkError) {
    tracing::debug!(code = ?error.code, remedy = error.remedy, "could not open a file");
    *metrics().file_open_errors_total.entry(error.code).or_default() += 1;
}

pub(crate) fn record_resolution(took: Duration, matches: usize, error: Option<LinkErrorCode>) {
    let ms = took.as_secs_f64() * 1000.0;
    tracing::debug!(ms, matches, ?error, "resolved a file reference");
    let mut metrics = metrics();
    let DurationSummary { count, sum, max } = metrics.file_resolve_duration_ms;
    metrics.file_resolve_duration_ms =
        DurationSummary { count: count + 1, sum: sum + ms, max: max.max(ms) };
    if let Some(code) = error {
        *metrics.file_resolve_errors_total.entry(code).or_default() += 1;
    }
}
