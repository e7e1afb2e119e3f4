//! JSON-RPC with one app-server: our calls, its requests, and its notifications.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot, watch};

use crate::decode::{Decoder, unknown};
use crate::error::Error;
use crate::event::{Envelope, Event};
use crate::limits::Limits;
use crate::outcomes::Outcomes;
use crate::reply;
use crate::request::{Answer, Request, RequestId};

/// Codex's queue was full, and it did nothing with the call.
const OVERLOADED: i64 = -32001;
/// The waits, in milliseconds, before each further try of such a call.
const BACKOFF: [u64; 7] = [50, 100, 200, 400, 800, 1600, 3200];

/// What a running Codex tells its owner.
#[derive(Debug, Clone, PartialEq)]
pub enum Signal {
    Event(Envelope),
    /// It died on its own, and nothing that it started is left. This is the last signal.
    Exited {
        reason: String,
        stderr: String,
    },
}

pub(crate) struct Connection {
    sink: Box<dyn Fn(Signal) + Send + Sync>,
    outbox: mpsc::UnboundedSender<String>,
    /// Only the reading task locks it.
    decoder: Mutex<Decoder>,
    state: Mutex<State>,
    pub(crate) limits: Mutex<Limits>,
    pub(crate) outcomes: Outcomes,
    /// The threads that have a turn running, or about to.
    pub(crate) busy: watch::Sender<HashSet<String>>,
}

#[derive(Default)]
struct State {
    phase: Phase,
    last_call: u64,
    /// Each waits for its whole reply.
    calls: HashMap<u64, oneshot::Sender<Value>>,
    /// The unanswered requests, and the messages that they came in.
    requests: HashMap<RequestId, (Request, Value)>,
    stderr: String,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Phase {
    /// An exit now is the handshake's error, not a signal.
    #[default]
    Starting,
    Running,
    Stopping,
    Closed,
}

/// Nothing here is left half-changed by a panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Connection {
    /// Also gives the lines to write to the server.
    pub(crate) fn new(
        sink: impl Fn(Signal) + Send + Sync + 'static,
    ) -> (Self, mpsc::UnboundedReceiver<String>) {
        let (outbox, lines) = mpsc::unbounded_channel();
        let (decoder, state, limits, outcomes, busy) = Default::default();
        (Self { sink: Box::new(sink), outbox, decoder, state, limits, outcomes, busy }, lines)
    }

    pub(crate) async fn call(
        &self,
        method: &str,
        params: Value,
        patience: Duration,
    ) -> Result<Value, Error> {
        let mut waits = BACKOFF.into_iter();
        loop {
            let mut reply = self.exchange(method, params.clone(), patience).await?;
            match reply.get("error") {
                None => return Ok(reply["result"].take()),
                Some(error) if error["code"] != OVERLOADED => {
                    return Err(Error::from_rpc(method, error));
                }
                Some(_) => {}
            }
            let busy = "Codex is overloaded. Wait a moment and try again, or restart Codex.";
            let wait = waits.next().ok_or_else(|| Error::Refused(busy.to_owned()))?;
            tokio::time::sleep(Duration::from_millis(wait)).await;
        }
    }

    /// A call's whole reply, be it a result or an error.
    pub(crate) async fn exchange(
        &self,
        method: &str,
        params: Value,
        patience: Duration,
    ) -> Result<Value, Error> {
        let (id, reply) = self.send_call(method, params)?;
        let reply = tokio::time::timeout(patience, reply).await;
        lock(&self.state).calls.remove(&id);
        reply.map_err(|_| Error::Timeout)?.map_err(|_| self.exited())
    }

    fn send_call(
        &self,
        method: &str,
        params: Value,
    ) -> Result<(u64, oneshot::Receiver<Value>), Error> {
        let mut state = lock(&self.state);
        if state.phase == Phase::Closed {
            return Err(Error::Exited { stderr: state.stderr.clone() });
        }
        state.last_call += 1;
        let id = state.last_call;
        let (sender, receiver) = oneshot::channel();
        state.calls.insert(id, sender);
        tracing::debug!(id, method, "calling Codex");
        self.send(&json!({"id": id, "method": method, "params": params}));
        Ok((id, receiver))
    }

    pub(crate) fn send(&self, message: &Value) {
        // The writer is gone only when the process is, and `close` reports that.
        let _ = self.outbox.send(format!("{message}\n"));
    }

    pub(crate) fn answer(&self, id: &RequestId, answer: &Answer) -> Result<(), Error> {
        let mut state = lock(&self.state);
        let Some((request, message)) = state.requests.get(id) else {
            return Err(Error::Refused(
                "Codex is no longer waiting for this answer. Send a message instead.".to_owned(),
            ));
        };
        let params = &message["params"];
        self.send(&json!({"id": message["id"], "result": reply::encode(request, params, answer)?}));
        // Only an approval's own `cancel` ends the turn.
        let is_approval = matches!(request, Request::Command { .. } | Request::FileChange { .. });
        let turn = json!({"threadId": params["threadId"], "turnId": params["turnId"]});
        state.requests.remove(id);
        drop(state);
        if *answer == Answer::Cancel && !is_approval && turn["turnId"].is_string() {
            self.send_call("turn/interrupt", turn)?;
        }
        Ok(())
    }

    /// Takes one line of the server's output.
    pub(crate) fn receive(&self, line: &str) {
        let (noise, message) = parse(line);
        if !noise.trim().is_empty() {
            self.emit(Envelope { thread: None, event: unknown("unreadable output", noise) });
        }
        let Some(message) = message else { return };
        if !message["method"].is_string() {
            let call = message["id"].as_u64().and_then(|id| lock(&self.state).calls.remove(&id));
            if call.is_none_or(|call| call.send(message).is_err()) {
                tracing::debug!("nobody waits for a reply of Codex's");
            }
            return;
        }
        self.outcomes.hear(&message);
        let envelopes = lock(&self.decoder).decode(&message);
        let understood = envelopes.iter().any(|it| matches!(it.event, Event::Request { .. }));
        if let Some(id) = message.get("id").filter(|_| !understood) {
            let error = json!({"code": -32601, "message": "Lectern cannot answer this request."});
            self.send(&json!({"id": id, "error": error}));
        }
        for mut envelope in envelopes {
            if let Event::RateLimits(limits) = &mut envelope.event {
                *limits = lock(&self.limits).merge(std::mem::take(limits));
            }
            self.track(&envelope, &message);
            self.emit(envelope);
        }
    }

    fn track(&self, envelope: &Envelope, message: &Value) {
        match (&envelope.event, &envelope.thread) {
            (Event::Request { id, request }, _) => {
                lock(&self.state).requests.insert(id.clone(), (request.clone(), message.clone()));
            }
            (Event::RequestResolved(id), _) => drop(lock(&self.state).requests.remove(id)),
            (Event::TurnStarted { .. }, Some(thread)) => _ = self.set_busy(thread, true),
            (Event::TurnEnded(_), Some(thread)) => _ = self.set_busy(thread, false),
            _ => {}
        }
    }

    /// Returns whether that is news.
    pub(crate) fn set_busy(&self, thread: &str, busy: bool) -> bool {
        self.busy.send_if_modified(|threads| match busy {
            true => threads.insert(thread.to_owned()),
            false => threads.remove(thread),
        })
    }

    pub(crate) fn warn(&self, warning: String) {
        self.emit(Envelope { thread: None, event: Event::Warning(warning) });
    }

    fn emit(&self, envelope: Envelope) {
        let phase = lock(&self.state).phase;
        if phase != Phase::Closed {
            (self.sink)(Signal::Event(envelope));
        }
    }

    pub(crate) fn stderr(&self) -> String {
        lock(&self.state).stderr.clone()
    }

    pub(crate) fn set_stderr(&self, tail: String) {
        lock(&self.state).stderr = tail;
    }

    fn exited(&self) -> Error {
        Error::Exited { stderr: self.stderr() }
    }

    /// Ends the handshake. From here on, an exit is signalled.
    pub(crate) fn open(&self) -> Result<(), Error> {
        let mut state = lock(&self.state);
        if state.phase != Phase::Starting {
            return Err(Error::Exited { stderr: state.stderr.clone() });
        }
        state.phase = Phase::Running;
        Ok(())
    }

    /// The exit that follows was asked for, and is not signalled.
    pub(crate) fn silence(&self) {
        let mut state = lock(&self.state);
        if state.phase != Phase::Closed {
            state.phase = Phase::Stopping;
        }
    }

    /// The process has gone: signals that, and fails every call.
    pub(crate) fn close(&self, reason: String) {
        let mut state = lock(&self.state);
        let unexpected = std::mem::replace(&mut state.phase, Phase::Closed) == Phase::Running;
        let calls = std::mem::take(&mut state.calls);
        state.requests.clear();
        let stderr = state.stderr.clone();
        drop(state);
        if unexpected {
            (self.sink)(Signal::Exited { reason, stderr });
        }
        self.outcomes.close();
        drop(calls);
    }
}

/// Splits a line into noise and the message that ends it, since whatever shares Codex's output
/// can leave half a line in front of one.
fn parse(line: &str) -> (&str, Option<Value>) {
    const ATTEMPTS: usize = 16;
    let opens_message = |at: &usize| {
        ["{\"id\":", "{\"method\":", "{\"error\":"].iter().any(|key| line[*at..].starts_with(key))
    };
    let later = line.match_indices('{').map(|(at, _)| at).filter(opens_message);
    let is_message = |json: &Value| {
        json["method"].is_string() || json.get("result").or(json.get("error")).is_some()
    };
    (std::iter::once(0).chain(later).take(ATTEMPTS))
        .find_map(|at| {
            let message = serde_json::from_str(&line[at..]).ok().filter(is_message)?;
            Some((&line[..at], Some(message)))
        })
        .unwrap_or((line, None))
}
