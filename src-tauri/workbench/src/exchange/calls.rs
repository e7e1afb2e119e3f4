//! The calls that have no reply yet, and what becomes of each when the connection is lost.

use std::collections::BTreeMap;
use std::sync::Arc;

use lectern_model::{CALL_BYTES, Code, Error, FromClient, OPEN_CALLS, Result, encode_message};
use serde_json::Value;
use tokio::sync::oneshot;

pub type Reply = oneshot::Receiver<Result<Value>>;

/// Any call goes on where it was if the engine still knows the client. They differ in the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It is given up if the connection is not back soon.
    Prompt,
    /// It waits, but goes to no new engine if the last one may have had it.
    Patient,
    /// It waits, and does no harm if an engine has had it already.
    Repeatable,
    /// It concerns the client's frames, so it means nothing once those begin again.
    View,
}

#[derive(Default)]
pub struct Calls {
    open: BTreeMap<u64, Call>,
    last: u64,
    /// The calls up to this one are with the engine, or on their way.
    written: u64,
}

struct Call {
    bytes: Arc<Vec<u8>>,
    kind: Kind,
    /// Absent once it has been given up.
    caller: Option<oneshot::Sender<Result<Value>>>,
    may_have_arrived: bool,
}

impl Call {
    fn answer(&mut self, result: Result<Value>) {
        // Some callers do not wait for the reply.
        if let Some(Err(Err(error))) = self.caller.take().map(|caller| caller.send(result)) {
            tracing::debug!(%error, "a call failed that nobody waits for");
        }
    }
}

impl Calls {
    pub fn add(&mut self, command: Value, kind: Kind) -> Result<(u64, Reply)> {
        let (id, (caller, reply)) = (self.last + 1, oneshot::channel());
        let bytes =
            encode_message(&FromClient::Call { id, command }, CALL_BYTES).map_err(|error| {
                Code::BadRequest.because(format!("Could not ask the engine: {error}."))
            })?;
        let call =
            Call { bytes: bytes.into(), kind, caller: Some(caller), may_have_arrived: false };
        self.open.insert(id, call);
        self.last = id;
        Ok((id, reply))
    }

    pub fn count(&self) -> usize {
        self.open.len()
    }

    pub fn is_unwritten(&self, id: u64) -> bool {
        id > self.written && self.open.contains_key(&id)
    }

    /// Holds back those that the engine would not read, since it would then miss heartbeats too.
    pub fn next_to_write(&mut self) -> Option<Arc<Vec<u8>>> {
        if self.open.range(..=self.written).count() >= OPEN_CALLS {
            return None;
        }
        let (&id, call) = self.open.range_mut(self.written + 1..).next()?;
        (self.written, call.may_have_arrived) = (id, true);
        Some(call.bytes.clone())
    }

    pub fn reply(&mut self, id: u64, result: Result<Value>) {
        if let Some(mut call) = self.open.remove(&id) {
            call.answer(result);
        }
    }

    /// The engine has the calls up to `arrived`. The others are written again.
    pub fn resume(&mut self, arrived: u64) {
        self.written = arrived.min(self.written);
        self.open.retain(|&id, call| {
            call.may_have_arrived = id <= arrived;
            call.may_have_arrived || call.caller.is_some()
        });
    }

    /// The engine knows nothing of this client. `unknown` is for a call that may have been done.
    pub fn begin_again(&mut self, unknown: &Error) {
        self.written = 0;
        self.open.retain(|_, call| match call.kind {
            Kind::Repeatable => true,
            Kind::View => false,
            Kind::Prompt | Kind::Patient if !call.may_have_arrived => call.caller.is_some(),
            Kind::Prompt | Kind::Patient => {
                call.answer(Err(unknown.clone()));
                false
            }
        });
    }

    /// Fails those that do not wait. One that has not arrived by now never will.
    pub fn give_up(&mut self, unsent: &Error, unknown: &Error) {
        self.open.retain(|_, call| {
            if call.kind == Kind::Prompt {
                call.answer(Err(if call.may_have_arrived { unknown } else { unsent }.clone()));
            }
            call.may_have_arrived || call.caller.is_some()
        });
    }

    pub fn fail_all(&mut self, error: &Error) {
        std::mem::take(&mut self.open).values_mut().for_each(|it| it.answer(Err(error.clone())));
    }
}
