//! A place where the model waits for the test.

use std::sync::{Arc, Condvar, Mutex};
use std::time::SystemTime;

use crate::eventually;

/// Holds the model's stream at [`crate::hold`] until it is opened. It then stays open.
#[derive(Debug, Clone, Default)]
pub struct Gate(Arc<(Mutex<State>, Condvar)>);

#[derive(Debug, Default)]
struct State {
    reached_at: Option<SystemTime>,
    open: bool,
}

impl Gate {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn open(&self) {
        let (state, opened) = &*self.0;
        state.lock().unwrap().open = true;
        opened.notify_all();
    }

    /// Waits until the model has come to the gate.
    pub async fn reached(&self) {
        self.reached_at().await;
    }

    /// The same, and gives the time at which it came.
    pub async fn reached_at(&self) -> SystemTime {
        eventually("the model to reach the gate", async || self.0.0.lock().unwrap().reached_at)
            .await
    }

    pub(super) fn pass(&self) {
        let (state, opened) = &*self.0;
        let mut state = state.lock().unwrap();
        state.reached_at = Some(SystemTime::now());
        drop(opened.wait_while(state, |state| !state.open).unwrap());
    }
}
