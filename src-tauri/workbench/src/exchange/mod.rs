//! A client's side of the protocol. It can outlast a transport, and go on over the next.

mod calls;
mod frames;

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use calls::Kind;
use calls::{Calls, Reply};
use frames::Frames;
use lectern_model::{
    CALL_BYTES, Error, FromClient, FromEngine, HEARTBEAT, REMOTE_REPLY_BYTES, REPLY_BYTES,
    RawFrame, Result, SILENCE, TimeoutReader, read_json, write_message,
};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::{Notify, SetOnce};
use tokio::time::{Instant, timeout_at};

use crate::transport::{Reader, Transport, Writer};

/// A remote engine keeps each message until it hears that we have it, so it hears after this much.
const CONFIRM_BYTES: usize = 256 << 10;

/// What an engine says unasked.
#[derive(Debug)]
pub enum Heard {
    /// They come with no gap. One with the number 0 replaces all that came before.
    Frame(RawFrame),
    Raise {
        folder: Option<String>,
    },
}

pub struct Exchange {
    is_remote: bool,
    /// For every call once the exchange is over.
    gone: Error,
    state: Mutex<State>,
    /// There may be more to write.
    changed: Notify,
    leaving: SetOnce<()>,
    ended: SetOnce<Result<()>>,
}

#[derive(Default)]
struct State {
    calls: Calls,
    frames: Frames,
    /// The last call that asked for all frames again, after a gap.
    resubscription: u64,
    received: u64,
    unconfirmed_bytes: usize,
    /// Over all transports and engines.
    frames_heard: u64,
}

impl Exchange {
    pub fn new(is_remote: bool, gone: Error) -> Self {
        let (leaving, ended) = (SetOnce::new(), SetOnce::new());
        Self { is_remote, gone, state: Mutex::default(), changed: Notify::new(), leaving, ended }
    }

    /// Calls go out in the order that they are made, whether or not the reply is waited for.
    pub fn call(&self, command: Value, kind: Kind) -> Result<Reply> {
        let mut state = self.state();
        if self.ended.initialized() {
            return Err(self.gone.clone());
        }
        match command["name"].as_str() {
            Some("acknowledge") => state.frames.acknowledged(),
            Some("subscribe") => state.frames.forget_unapplied(),
            _ => {}
        }
        self.changed.notify_one();
        state.calls.add(command, kind).map(|(_, reply)| reply)
    }

    pub async fn request(&self, command: Value, kind: Kind) -> Result<Value> {
        self.call(command, kind)?.await.map_err(|_| self.gone.clone())?
    }

    pub fn open_calls(&self) -> usize {
        self.state().calls.count()
    }

    /// Gives the engine's last word, if it had one. `FileTooLarge` and `InvalidData` are the errors
    /// of an engine that does not keep to the protocol.
    pub async fn run(
        &self,
        Transport { reader, writer }: Transport,
        heard: &UnboundedSender<Heard>,
    ) -> io::Result<Option<Result<()>>> {
        let writing = async {
            // It fails only if the engine has gone, which the reader reports.
            self.write(writer).await.ok();
            std::future::pending().await
        };
        tokio::select! { read = self.read(reader, heard) => read, never = writing => never }
    }

    /// How many of the engine's messages have arrived.
    pub fn received(&self) -> u64 {
        self.state().received
    }

    /// How many frames have been passed on as [`Heard`].
    pub fn frames_heard(&self) -> u64 {
        self.state().frames_heard
    }

    /// The engine has the calls up to `arrived`.
    pub fn resume(&self, arrived: u64) {
        self.state().calls.resume(arrived);
    }

    /// The engine knows nothing of this client. `unknown` is for a call that may have been done.
    pub fn begin_again(&self, unknown: &Error) {
        let mut state = self.state();
        state.calls.begin_again(unknown);
        let (calls, frames_heard) = (std::mem::take(&mut state.calls), state.frames_heard);
        *state = State { calls, frames_heard, ..State::default() };
    }

    /// Fails the calls that do not wait for the connection.
    pub fn give_up(&self, unsent: &Error, unknown: &Error) {
        self.state().calls.give_up(unsent, unknown);
    }

    /// Fails every call that has been made.
    pub fn fail_all(&self, error: &Error) {
        self.state().calls.fail_all(error);
    }

    /// Has the engine told, after the calls that have been made.
    pub fn leave(&self) {
        self.leaving.set(()).ok();
        self.changed.notify_one();
    }

    pub fn is_leaving(&self) -> bool {
        self.leaving.initialized()
    }

    pub async fn until_leaving(&self) {
        self.leaving.wait().await;
    }

    pub fn end(&self, outcome: Result<()>) {
        let mut state = self.state();
        state.calls.fail_all(&self.gone);
        self.ended.set(outcome).ok();
    }

    pub async fn outcome(&self) -> Result<()> {
        self.ended.wait().await.clone()
    }

    async fn write(&self, mut writer: Writer) -> io::Result<()> {
        let mut heartbeat = Instant::now() + HEARTBEAT;
        loop {
            let is_leaving = self.is_leaving();
            if let Some(received) = self.confirmation(heartbeat) {
                write_message(&mut writer, &FromClient::Received(received), CALL_BYTES).await?;
                heartbeat = Instant::now() + HEARTBEAT;
            }
            let next = self.state().calls.next_to_write();
            match next {
                Some(call) => writer.write_all(&call).await?,
                None if is_leaving => {
                    write_message(&mut writer, &FromClient::Leave, CALL_BYTES).await?;
                    // The transport stays whole, for the engine's last word.
                    return std::future::pending().await;
                }
                None if self.is_remote => {
                    timeout_at(heartbeat, self.changed.notified()).await.ok();
                }
                None => self.changed.notified().await,
            }
        }
    }

    /// How many messages have arrived, if it is time to say so.
    fn confirmation(&self, heartbeat: Instant) -> Option<u64> {
        let mut state = self.state();
        let is_due = state.unconfirmed_bytes > CONFIRM_BYTES || heartbeat <= Instant::now();
        (self.is_remote && is_due).then(|| {
            state.unconfirmed_bytes = 0;
            state.received
        })
    }

    async fn read(
        &self,
        reader: Reader,
        heard: &UnboundedSender<Heard>,
    ) -> io::Result<Option<Result<()>>> {
        let mut reader = TimeoutReader::new(reader, self.is_remote.then_some(SILENCE));
        let limit = if self.is_remote { REMOTE_REPLY_BYTES } else { REPLY_BYTES };
        while let Some(json) = read_json(&mut reader, limit).await? {
            match FromEngine::decode(&json)? {
                FromEngine::Closed(outcome) => return Ok(Some(outcome)),
                FromEngine::Hello(_) | FromEngine::Heartbeat => {}
                message => {
                    if let Some(news) = self.take(message, json.len())? {
                        // A client that only makes calls does not listen.
                        heard.send(news).ok();
                    }
                }
            }
        }
        Ok(None)
    }

    fn take(&self, message: FromEngine, bytes: usize) -> io::Result<Option<Heard>> {
        let state = &mut *self.state();
        state.received += 1;
        state.unconfirmed_bytes += bytes;
        let news = match message {
            FromEngine::Reply { id, result } => {
                state.calls.reply(id, result);
                None
            }
            FromEngine::Frame(frame) => state.take_frame(frame, bytes),
            // Another machine must not choose a folder to open on this one.
            FromEngine::Raise { folder } if !self.is_remote => Some(Heard::Raise { folder }),
            _ => None,
        };
        if self.is_remote && state.frames.is_flood() {
            let reason = "it sends frames without waiting for the window";
            return Err(io::Error::new(io::ErrorKind::InvalidData, reason));
        }
        self.changed.notify_one();
        Ok(news)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn take_frame(&mut self, frame: RawFrame, bytes: usize) -> Option<Heard> {
        if self.frames.take(&frame, bytes) {
            self.frames_heard += 1;
            return Some(Heard::Frame(frame));
        }
        // The engine sends one frame after a gap, and no more until it is asked.
        if !self.calls.is_unwritten(self.resubscription) {
            tracing::debug!("missed a frame, so all is asked for again");
            let asked = self.calls.add(json!({"name": "subscribe", "args": {}}), Kind::View);
            self.resubscription = asked.map_or(0, |(id, _)| id);
        }
        None
    }
}
