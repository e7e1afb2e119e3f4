//! The clock that stored times are read from.

use std::time::SystemTime;

/// Milliseconds since the Unix epoch.
pub fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64
}
