//! One client. What waits to be written to it is bounded, so one that stops reading holds up only
//! its own calls.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use lectern_model::{
    CALL_BYTES, Code, FromClient, FromEngine, PROTOCOL_VERSION, REPLY_BYTES, Result,
    check_versions, read_message, write_message,
};
use tokio::io::BufReader;
use tokio::net::UnixStream;
use tokio::net::unix::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::{Semaphore, mpsc};

use super::{handlers, peer};
use crate::hub::{ClientId, Engine};
use std::task::{Context, Poll, Waker};

const OUTBOX_LIMIT: usize = 64;
/// The next call is not read while this many have no reply on its way.
const CALL_LIMIT: usize = 256;
/// For a client to greet us, and to take our last word.
const PATIENCE: Duration = Duration::from_secs(10);

/// The way to say the last word to a client that has left.
pub struct Farewell(OwnedWriteHalf);

impl Farewell {
    pub async fn say(mut self, outcome: Result<()>) {
        let last = FromEngine::Closed(outcome);
        let said = write_message(&mut self.0, &last, REPLY_BYTES);
        // One that was killed does not listen.
        tokio::time::timeout(PATIENCE, said).await.ok();
    }
}

/// Lasts until the client leaves. Gives nothing for one that was refused.
pub async fn serve(engine: Engine, client: ClientId, stream: UnixStream) -> Option<Farewell> {
    let admitted = peer::check(&stream);
    let (reader, mut writer) = stream.into_split();
    let mut reader = BufReader::new(reader);
    if let Err(refusal) = greet(&mut reader).await.and(admitted) {
        tracing::warn!(%refusal, "refused a client");
        Farewell(writer).say(Err(refusal)).await;
        return None;
    }
    let (outbox, mut waiting) = mpsc::channel(OUTBOX_LIMIT);
    let for_hub = outbox.clone();
    engine.post(move |hub| {
        hub.add_client(client, for_hub);
        Ok(())
    });
    let (leave, mut left) = tokio::sync::oneshot::channel::<()>();
    let reading = async {
        let read = read_calls(&engine, client, &mut reader, outbox).await;
        drop(leave);
        read
    };
    let writing = async {
        let hello = FromEngine::Hello { version: PROTOCOL_VERSION };
        write_message(&mut writer, &hello, REPLY_BYTES).await?;
        loop {
            let next = tokio::select! { next = waiting.recv() => next, _ = &mut left => None };
            let Some(message) = next else { return Ok(()) };
            if waiting.capacity() <= 1 {
                // The hub may have a frame that waited for room.
                engine.post(|_| Ok(()));
            }
            write(&mut writer, message).await?;
        }
    };
    if let Err(error) = tokio::try_join!(reading, writing) {
        tracing::info!(%error, "lost a client");
    }
    engine.post(move |hub| hub.remove_client(client));
    Some(Farewell(writer))
}

async fn greet(reader: &mut BufReader<OwnedReadHalf>) -> Result<()> {
    match tokio::time::timeout(PATIENCE, read_message(reader, 1 << 10)).await {
        Ok(Ok(Some(FromClient::Hello { version }))) => check_versions(version, PROTOCOL_VERSION),
        _ => Err(Code::BadRequest
            .because("The running Lectern did not understand this program. Update both.")),
    }
}

async fn read_calls(
    engine: &Engine,
    client: ClientId,
    reader: &mut BufReader<OwnedReadHalf>,
    outbox: mpsc::Sender<FromEngine>,
) -> io::Result<()> {
    let room = Arc::new(Semaphore::new(CALL_LIMIT));
    while let Some(message) = read_message(reader, CALL_BYTES).await? {
        let FromClient::Call { id, command } = message else { continue };
        let permit = room.clone().acquire_owned().await;
        // Its first step is taken here, so that a client's calls reach the hub in their order.
        let mut run = Box::pin(handlers::run(engine.clone(), client, command));
        let first = run.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let outbox = outbox.clone();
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
    Ok(())
}

/// A reply that is too long becomes an error.
async fn write(writer: &mut OwnedWriteHalf, message: FromEngine) -> io::Result<()> {
    match (write_message(writer, &message, REPLY_BYTES).await, message) {
        (Err(error), FromEngine::Reply { id, .. })
            if error.kind() == io::ErrorKind::FileTooLarge =>
        {
            let result = Err(Code::BadRequest.because(format!("Cannot answer: {error}.")));
            write_message(writer, &FromEngine::Reply { id, result }, REPLY_BYTES).await
        }
        (written, _) => written,
    }
}
