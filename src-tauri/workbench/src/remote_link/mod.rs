//! The window's way to an engine on another machine, over a network that comes and goes.

mod dialing;
mod outbox;
mod state;

use std::path::PathBuf;
use std::sync::Arc;

use dialing::Line;
use lectern_model::{Code, Commands, Draft, Result};
use outbox::Outbox;
pub use outbox::Unsent;
use serde_json::Value;
pub use state::LinkState;
use tokio::sync::{mpsc, watch};

use crate::exchange::{Heard, Kind};
pub use crate::transport::Transport;

/// A write of this many bytes is a key, where more is a paste.
const KEY_BYTES: usize = 64;
/// Keys wait for their reply after all while this many calls are open.
const KEYS_AHEAD: usize = 64;

/// Dropping the last clone leaves the engine, without waiting for it.
#[derive(Clone)]
pub struct RemoteLink(Arc<Open>);

struct Open {
    line: Arc<Line>,
    outbox: Arc<Outbox>,
}

impl Drop for Open {
    fn drop(&mut self) {
        self.line.exchange.leave();
    }
}

impl RemoteLink {
    /// Returns at once. `dial` is tried again after an error of [`Code::Offline`], and after any
    /// other only on [`Self::retry`]. What waits for the host is kept in the folder `outbox`.
    pub fn open<F: Future<Output = Result<Transport>> + Send + 'static>(
        name: String,
        outbox: PathBuf,
        dial: impl Fn() -> F + Send + Sync + 'static,
    ) -> (Self, mpsc::UnboundedReceiver<Heard>) {
        let line = Arc::new(Line::new(name));
        let outbox = Arc::new(Outbox::open(outbox, line.clone()));
        let link = Self(Arc::new(Open { line: line.clone(), outbox: outbox.clone() }));
        let (heard, hearing) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let outcome = tokio::select! {
                outcome = line.stay_connected(&dial, &heard) => outcome,
                never = line.give_up_calls() => match never {},
                never = outbox.deliver() => match never {},
            };
            line.end(outcome);
        });
        (link, hearing)
    }

    pub fn state(&self) -> watch::Receiver<LinkState> {
        self.0.line.state.subscribe()
    }

    /// The name of the store that the host last had. It is known before the link is online.
    pub fn store(&self) -> Option<String> {
        self.0.line.store.borrow().clone()
    }

    /// How many frames it has passed on, whether or not they have been taken yet.
    pub fn frames_heard(&self) -> u64 {
        self.0.line.exchange.frames_heard()
    }

    /// Dials now, even after a refusal. A dial that is under way goes on.
    pub fn retry(&self) {
        self.0.line.retry();
    }

    /// Likewise, but gives up a dial that is under way, since it may hang.
    pub fn redial(&self) {
        self.0.line.redial.notify_waiters();
        self.retry();
    }

    /// Waits for the first dial, or for that of a retry, and gives its error.
    pub async fn connected(&self) -> Result<()> {
        self.0.line.until(|state| *state != LinkState::Connecting).await;
        match &*self.0.line.state.borrow() {
            LinkState::Connecting | LinkState::Online { .. } => Ok(()),
            LinkState::Offline { reason } => Err(Code::Offline.because(reason)),
            LinkState::Refused { failure } => Err(failure.clone()),
        }
    }

    /// The host's turns go on. With a host that has just gone silent, this takes until that shows.
    pub async fn leave(&self) -> Result<()> {
        self.0.line.exchange.leave();
        self.0.line.exchange.outcome().await
    }

    /// The messages that were accepted, and that the host has yet to take.
    pub fn unsent(&self) -> watch::Receiver<Vec<Unsent>> {
        self.0.outbox.unsent()
    }

    /// Takes one of those out of the outbox, to edit it.
    pub async fn take_back(&self, key: &str) -> Result<Draft> {
        self.0.outbox.take_back(key).await
    }
}

/// What each command does while the host cannot be reached.
impl Commands for RemoteLink {
    async fn request(&self, command: Value) -> Result<Value> {
        let Open { line, outbox } = &*self.0;
        let exchange = &line.exchange;
        let name = command["name"].as_str().unwrap_or_default().to_owned();
        if name == "draft"
            && let Some(draft) = outbox.draft(&command["args"]["session"])
        {
            return Ok(serde_json::json!(draft));
        }
        let is_key = command["args"]["bytes"].as_array().is_some_and(|it| it.len() <= KEY_BYTES);
        match name.as_str() {
            "send" | "send_draft" | "save_draft" => outbox.accept(command).await,
            "acknowledge" => exchange.call(command, Kind::View).map(|_| Value::Null),
            name if Line::VIEW.contains(&name) => line.set_view(command).map(|()| Value::Null),
            "answer" | "stop" => exchange.request(command, Kind::Patient).await,
            "read_terminal" | "set_open" | "set_place" => {
                exchange.request(command, Kind::Repeatable).await
            }
            _ if !line.is_online() => Err(line.offline()),
            // The next key does not wait a round trip for this one.
            "write_terminal" if is_key && exchange.open_calls() < KEYS_AHEAD => {
                exchange.call(command, Kind::Prompt).map(|_| Value::Null)
            }
            _ => exchange.request(command, Kind::Prompt).await,
        }
    }
}
