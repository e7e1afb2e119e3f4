//! One connection: its greeting, and the client that it begins or resumes.

use std::time::Duration;

use lectern_model::{
    Code, FromClient, FromEngine, HELLO_BYTES, PROTOCOL_VERSION, REPLY_BYTES, Result, Resume,
    Welcome, check_versions, read_message, write_message,
};
use tokio::net::UnixStream;
use tokio::net::unix::OwnedWriteHalf;

use super::client::{Client, Socket};
use super::{peer, remote};
use crate::hub::{ClientId, Engine};

/// For a client to greet us, and to take our last word.
const PATIENCE: Duration = Duration::from_secs(10);

/// The way to say the last word to a client that has left.
pub struct Farewell(OwnedWriteHalf);

impl Farewell {
    pub async fn say(self, outcome: Result<()>) {
        self.write(FromEngine::Closed(outcome)).await;
    }

    async fn write(mut self, last: FromEngine) {
        let said = write_message(&mut self.0, &last, REPLY_BYTES);
        // One that was killed does not listen.
        tokio::time::timeout(PATIENCE, said).await.ok();
    }
}

/// Lasts until the client leaves, or until a remote one that was cut off is no longer waited for.
/// Gives nothing if nobody is there for a last word, or if the connection resumes another.
pub async fn serve(engine: Engine, id: ClientId, stream: UnixStream) -> Option<Farewell> {
    let admitted = peer::check(&stream);
    let mut socket = Socket::new(stream);
    let (is_remote, resume) = match greet(&mut socket, admitted).await {
        Ok(greeting) => greeting,
        Err(refusal) => {
            tracing::warn!(?refusal, "refused a client");
            Farewell(socket.writer).write(refusal).await;
            return None;
        }
    };
    if let Some(resume) = resume {
        socket = remote::resume(&engine, resume, socket).await?;
    }
    let engine = if is_remote { engine.detached() } else { engine.called_by(id) };
    let mut client = Client::join(engine.clone(), id, is_remote);
    let socket = if is_remote {
        remote::attend(&engine, id, &mut client, socket).await
    } else {
        if let Err(error) = client.talk(&mut socket, Welcome::new(None, None)).await {
            tracing::info!(%error, "lost a client");
        }
        Some(socket)
    };
    engine.post(move |hub| hub.remove_client(id));
    socket.map(|socket| Farewell(socket.writer))
}

/// Whether the client is remote, and where it stopped. For one that is refused, what to tell it.
async fn greet(
    socket: &mut Socket,
    admitted: Result<()>,
) -> std::result::Result<(bool, Option<Resume>), FromEngine> {
    let refuse = |error| FromEngine::Closed(Err(error));
    let hello = tokio::time::timeout(PATIENCE, read_message(&mut socket.reader, HELLO_BYTES)).await;
    let Ok(Ok(Some(FromClient::Hello { version, remote, resume }))) = hello else {
        let reason = "The running Lectern did not understand this program. Update both.";
        return Err(refuse(Code::BadRequest.because(reason)));
    };
    admitted.map_err(refuse)?;
    match check_versions(version, PROTOCOL_VERSION) {
        Ok(()) => Ok((remote, resume)),
        // It knows what its user calls this machine, so it finds the words.
        Err(_) if remote => Err(FromEngine::Hello(Welcome::new(None, None))),
        Err(error) => Err(refuse(error)),
    }
}
