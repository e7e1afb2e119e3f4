//! Waiting on conditions.

use std::fmt::Display;
use std::time::{Duration, Instant};

/// Only a failing test waits this long. The longest honest wait, for a 10 MB answer in a debug
/// build, takes up to a third of it on a busy machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(150);
const POLL: Duration = Duration::from_millis(25);

/// What a check can give: a `bool`, an `Option`, or a `Result` whose error says what it saw.
pub trait Verdict {
    type Found;
    fn verdict(self) -> Result<Self::Found, String>;
}

impl Verdict for bool {
    type Found = ();
    fn verdict(self) -> Result<(), String> {
        self.then_some(()).ok_or_else(|| "false".to_owned())
    }
}

impl<T> Verdict for Option<T> {
    type Found = T;
    fn verdict(self) -> Result<T, String> {
        self.ok_or_else(|| "nothing".to_owned())
    }
}

impl<T, E: Display> Verdict for Result<T, E> {
    type Found = T;
    fn verdict(self) -> Result<T, String> {
        self.map_err(|seen| seen.to_string())
    }
}

/// Repeats `check` until it holds: `eventually("the file", async || path.exists()).await`.
pub async fn eventually<V: Verdict>(what: &str, check: impl AsyncFnMut() -> V) -> V::Found {
    poll(check).await.unwrap_or_else(|seen| panic!("gave up waiting for {what}; last saw: {seen}"))
}

pub(crate) async fn poll<V: Verdict>(
    mut check: impl AsyncFnMut() -> V,
) -> Result<V::Found, String> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let checked = tokio::time::timeout(PATIENCE, check()).await;
        match checked.map_err(|_| "a check that never returned")?.verdict() {
            Err(_) if Instant::now() < deadline => tokio::time::sleep(POLL).await,
            verdict => return verdict,
        }
    }
}
