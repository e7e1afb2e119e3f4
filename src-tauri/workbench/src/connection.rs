//! A client's side of the socket.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use lectern_config::Home;
use lectern_model::{
    CALL_BYTES, Code, Commands, Error, FromClient, FromEngine, PROTOCOL_VERSION, REPLY_BYTES,
    RawFrame, Result, check_versions, read_message, write_message,
};
use serde_json::Value;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::net::unix::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::{mpsc, oneshot, watch};

const GREETING_PATIENCE: Duration = Duration::from_secs(10);

/// What an engine says unasked.
#[derive(Debug)]
pub enum Heard {
    /// They come with no gap. One with the number 0 replaces all that came before.
    Frame(RawFrame),
    Raise {
        folder: Option<String>,
    },
}

/// Dropping the last clone leaves the engine, without waiting for it.
#[derive(Clone)]
pub struct Connection(Arc<Open>);

struct Open(Arc<Shared>);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.close();
    }
}

struct Shared {
    /// `None` leaves.
    outbox: mpsc::UnboundedSender<Option<FromClient>>,
    /// Absent once no reply can come.
    calls: Mutex<Option<Calls>>,
    /// How it ended.
    ended: watch::Sender<Option<Result<()>>>,
}

#[derive(Default)]
struct Calls {
    last: u64,
    waiting: HashMap<u64, oneshot::Sender<Result<Value>>>,
}

impl Connection {
    /// Gives nothing if no engine runs, or if the one that does is on its way out.
    pub async fn open(home: &Home) -> Result<Option<(Self, mpsc::UnboundedReceiver<Heard>)>> {
        let stream = match UnixStream::connect(home.socket()?).await {
            Err(error) if is_absent(&error) => return Ok(None),
            connected => connected.map_err(unreachable)?,
        };
        let (reader, mut writer) = stream.into_split();
        let mut reader = BufReader::new(reader);
        let greet = async {
            let hello = FromClient::Hello { version: PROTOCOL_VERSION };
            write_message(&mut writer, &hello, CALL_BYTES).await?;
            read_message(&mut reader, REPLY_BYTES).await
        };
        match tokio::time::timeout(GREETING_PATIENCE, greet).await.map_err(unreachable)? {
            Ok(Some(FromEngine::Hello { version })) => check_versions(PROTOCOL_VERSION, version)?,
            Ok(Some(FromEngine::Closed(Err(refusal)))) => return Err(refusal),
            Err(error) if !is_absent(&error) => return Err(unreachable(error)),
            _ => return Ok(None),
        }
        let ((outbox, to_write), (heard, hearing)) =
            (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let calls = Mutex::new(Some(Calls::default()));
        let shared = Arc::new(Shared { outbox, calls, ended: watch::Sender::new(None) });
        tokio::spawn(shared.clone().write(writer, to_write));
        tokio::spawn(shared.clone().read(reader, heard));
        Ok(Some((Self(Arc::new(Open(shared))), hearing)))
    }

    /// If no other client is left, returns once the engine has saved and has ended every Codex.
    pub async fn leave(&self) -> Result<()> {
        let Open(shared) = &*self.0;
        shared.close();
        let mut ended = shared.ended.subscribe();
        let outcome = ended.wait_for(Option::is_some).await.map(|outcome| outcome.clone());
        outcome.ok().flatten().unwrap_or_else(|| Err(lost()))
    }
}

impl Shared {
    fn close(&self) {
        // The writer is gone only if the connection is.
        self.outbox.send(None).ok();
    }

    async fn write(
        self: Arc<Self>,
        mut writer: OwnedWriteHalf,
        mut waiting: mpsc::UnboundedReceiver<Option<FromClient>>,
    ) {
        while let Some(Some(message)) = waiting.recv().await {
            if let (Err(error), FromClient::Call { id, .. }) =
                (write_message(&mut writer, &message, CALL_BYTES).await, message)
            {
                self.reply(
                    id,
                    Err(Code::BadRequest.because(format!("Could not ask the engine: {error}."))),
                );
            }
        }
        // It fails only if the engine has gone, which the reader reports.
        writer.shutdown().await.ok();
    }

    async fn read(
        self: Arc<Self>,
        mut reader: BufReader<OwnedReadHalf>,
        heard: mpsc::UnboundedSender<Heard>,
    ) {
        // Absent while frames are ignored until they begin again.
        let mut expected = None;
        let outcome = loop {
            let news = match read_message(&mut reader, REPLY_BYTES).await {
                Ok(Some(FromEngine::Reply { id, result })) => {
                    self.reply(id, result);
                    continue;
                }
                Ok(Some(FromEngine::Frame(frame)))
                    if frame.number == 0 || Some(frame.number) == expected =>
                {
                    expected = Some(frame.number + 1);
                    Heard::Frame(frame)
                }
                Ok(Some(FromEngine::Frame(_))) => {
                    // The engine sends one frame after a gap, and no more until it is asked.
                    expected = None;
                    self.resynchronise();
                    continue;
                }
                Ok(Some(FromEngine::Raise { folder })) => Heard::Raise { folder },
                Ok(Some(FromEngine::Closed(outcome))) => break outcome,
                Ok(Some(FromEngine::Hello { .. }) | None) => break Err(lost()),
                Err(error) => break Err(unreachable(error)),
            };
            // A client that only makes calls does not listen.
            heard.send(news).ok();
        };
        self.calls().take();
        self.close();
        self.ended.send_replace(Some(outcome));
    }

    fn resynchronise(self: &Arc<Self>) {
        tracing::warn!("missed a frame, so all is asked for again");
        let shared = self.clone();
        tokio::spawn(async move {
            if let Err(error) = shared.subscribe().await {
                tracing::warn!(%error, "could not subscribe again");
            }
        });
    }

    fn reply(&self, id: u64, result: Result<Value>) {
        if let Some(caller) = self.calls().as_mut().and_then(|calls| calls.waiting.remove(&id)) {
            // A caller that has gone no longer wants it.
            drop(caller.send(result));
        }
    }

    fn calls(&self) -> std::sync::MutexGuard<'_, Option<Calls>> {
        self.calls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Commands for Connection {
    async fn request(&self, command: Value) -> Result<Value> {
        self.0.0.request(command).await
    }
}

impl Commands for Shared {
    async fn request(&self, command: Value) -> Result<Value> {
        let (reply, wait) = oneshot::channel();
        let id = self.calls().as_mut().map(|calls| {
            calls.last += 1;
            calls.waiting.insert(calls.last, reply);
            calls.last
        });
        let call = FromClient::Call { id: id.ok_or_else(lost)?, command };
        self.outbox.send(Some(call)).map_err(|_| lost())?;
        wait.await.map_err(|_| lost())?
    }
}

/// Nothing listens, or what did has closed with our connection still in its queue.
fn is_absent(error: &std::io::Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionRefused, ConnectionReset, NotFound};
    matches!(error.kind(), NotFound | ConnectionRefused | ConnectionReset | BrokenPipe)
}

fn lost() -> Error {
    Code::Internal.because("Lectern's engine has stopped. Try again.")
}

fn unreachable(cause: impl std::fmt::Display) -> Error {
    Code::Internal.because(format!(
        "Could not reach the running Lectern: {cause}. Quit it, and start it again."
    ))
}
