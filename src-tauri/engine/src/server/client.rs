//! One client's calls and what is written to it. What waits for it is bounded, so one that stops
//! reading holds up only its own calls.

use std::io;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use lectern_model::{
    CALL_BYTES, Code, FromClient, FromEngine, HEARTBEAT, HELLO_BYTES, OPEN_CALLS, Part,
    REMOTE_REPLY_BYTES, REPLY_BYTES, RawFrame, SILENCE, TimeoutReader, Update, Welcome,
    encode_message, read_json, write_message,
};
use serde_json::Value;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::net::unix::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::{Semaphore, mpsc, watch};
use tokio_util::sync::CancellationToken;

use super::handlers;
use super::unconfirmed::Unconfirmed;
use crate::hub::{ClientId, Engine};

const OUTBOX_LIMIT: usize = 64;

pub struct Socket {
    pub reader: BufReader<OwnedReadHalf>,
    pub writer: OwnedWriteHalf,
}

impl Socket {
    pub fn new(stream: UnixStream) -> Self {
        let (reader, writer) = stream.into_split();
        Self { reader: BufReader::new(reader), writer }
    }
}

/// A remote one can have one socket after another.
pub struct Client {
    calls: Calls,
    waiting: mpsc::Receiver<FromEngine>,
    /// Only for a remote one.
    unconfirmed: Option<watch::Sender<Unconfirmed>>,
}

struct Calls {
    engine: Engine,
    client: ClientId,
    outbox: mpsc::Sender<FromEngine>,
    room: Arc<Semaphore>,
    last: Option<u64>,
}

impl Client {
    pub fn join(engine: Engine, client: ClientId, is_remote: bool) -> Self {
        let (outbox, waiting) = mpsc::channel(OUTBOX_LIMIT);
        let for_hub = outbox.clone();
        engine.post(move |hub| {
            hub.add_client(client, for_hub, is_remote);
            Ok(())
        });
        let room = Arc::new(Semaphore::new(OPEN_CALLS));
        let calls = Calls { engine, client, outbox, room, last: None };
        Self { calls, waiting, unconfirmed: is_remote.then(watch::Sender::default) }
    }

    pub fn last_call(&self) -> Option<u64> {
        self.calls.last
    }

    /// Says whether all that follows the `received` messages is still here, to be sent again.
    pub fn resume(&self, received: u64) -> bool {
        let confirm = |it: &mut Unconfirmed| it.confirm(received);
        self.unconfirmed.as_ref().is_some_and(|it| it.send_if_modified(confirm))
    }

    /// Lasts until the client leaves, and fails if it is cut off. For a remote one it can be
    /// dropped at any point, and nothing is lost.
    pub async fn talk(&mut self, socket: &mut Socket, welcome: Welcome) -> io::Result<()> {
        let (Self { calls, waiting, unconfirmed }, Socket { reader, writer }) = (self, socket);
        let (engine, unconfirmed) = (calls.engine.clone(), unconfirmed.as_ref());
        let left = CancellationToken::new();
        let reading = async { calls.read(reader, unconfirmed).await.map(|()| left.cancel()) };
        let writing = async {
            write_message(writer, &FromEngine::Hello(welcome), HELLO_BYTES).await?;
            for message in unconfirmed.map(|it| it.borrow().messages()).unwrap_or_default() {
                writer.write_all(&message).await?;
            }
            while let Some(next) = left.run_until_cancelled(next(waiting, unconfirmed)).await {
                if waiting.capacity() <= 1 {
                    // The hub may have a frame that waited for room.
                    engine.post(|_| Ok(()));
                }
                write(writer, next, unconfirmed).await?;
            }
            io::Result::Ok(())
        };
        tokio::try_join!(reading, writing).map(drop)
    }
}

impl Calls {
    async fn read(
        &mut self,
        reader: &mut BufReader<OwnedReadHalf>,
        unconfirmed: Option<&watch::Sender<Unconfirmed>>,
    ) -> io::Result<()> {
        let mut reader = TimeoutReader::new(reader, unconfirmed.map(|_| SILENCE));
        while let Some(json) = read_json(&mut reader, CALL_BYTES).await? {
            match (serde_json::from_slice(&json), unconfirmed) {
                (Ok(FromClient::Call { id, command }), _) => self.begin(id, command).await,
                (Ok(FromClient::Leave), _) => return Ok(()),
                (Ok(FromClient::Received(count)), Some(unconfirmed)) => {
                    unconfirmed.send_if_modified(|it| it.confirm(count));
                }
                (Err(error), _) if !error.is_data() => return Err(error.into()),
                _ => tracing::debug!("ignored a message of another release's"),
            }
        }
        // On this machine, only the client itself closes its socket.
        unconfirmed.map_or(Ok(()), |_| Err(io::ErrorKind::UnexpectedEof.into()))
    }

    async fn begin(&mut self, id: u64, command: Value) {
        if self.last >= Some(id) {
            return;
        }
        let permit = self.room.clone().acquire_owned().await;
        self.last = Some(id);
        // Its first step is taken here, so that a client's calls reach the hub in their order.
        let mut run = Box::pin(handlers::run(self.engine.clone(), self.client, command));
        let first = run.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let outbox = self.outbox.clone();
        tokio::spawn(async move {
            let result = match first {
                Poll::Ready(result) => result,
                // A task of its own, so that even a panic gets a reply.
                Poll::Pending => tokio::spawn(run)
                    .await
                    .unwrap_or_else(|error| Err(Code::Internal.because(error))),
            };
            // A client that has gone no longer wants it.
            outbox.send(FromEngine::Reply { id, result }).await.ok();
            drop(permit);
        });
    }
}

async fn next(
    waiting: &mut mpsc::Receiver<FromEngine>,
    unconfirmed: Option<&watch::Sender<Unconfirmed>>,
) -> FromEngine {
    let next = match unconfirmed {
        None => waiting.recv().await,
        Some(unconfirmed) => {
            let next = async {
                drop(unconfirmed.subscribe().wait_for(Unconfirmed::has_room).await);
                waiting.recv().await
            };
            tokio::time::timeout(HEARTBEAT, next).await.ok().flatten()
        }
    };
    next.unwrap_or(FromEngine::Heartbeat)
}

async fn write(
    writer: &mut OwnedWriteHalf,
    message: FromEngine,
    unconfirmed: Option<&watch::Sender<Unconfirmed>>,
) -> io::Result<()> {
    let is_counted = !matches!(message, FromEngine::Heartbeat);
    let bytes = Arc::new(encode(message, unconfirmed.map_or(REPLY_BYTES, |_| REMOTE_REPLY_BYTES))?);
    if let Some(unconfirmed) = unconfirmed.filter(|_| is_counted) {
        unconfirmed.send_modify(|it| it.push(bytes.clone()));
    }
    writer.write_all(&bytes).await
}

/// A reply or a frame that is too long gives way to one that says so.
fn encode(message: FromEngine, limit: u32) -> io::Result<Vec<u8>> {
    let error = match encode_message(&message, limit) {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => error,
        encoded => return encoded,
    };
    let instead = match message {
        FromEngine::Reply { id, .. } => {
            let result = Err(Code::BadRequest.because(format!("Cannot answer: {error}.")));
            FromEngine::Reply { id, result }
        }
        FromEngine::Frame(frame) => {
            let message =
                format!("Cannot show all of it: {error}. `lectern-host export` prints it.");
            let parts = vec![Part::Update(Update::Toast { message })];
            FromEngine::Frame(RawFrame { parts, ..frame })
        }
        _ => return Err(error),
    };
    encode_message(&instead, limit)
}
