//! A client's connection to the engine on its own machine.

use std::io::ErrorKind;
use std::sync::Arc;

use lectern_config::Home;
use lectern_model::{
    Code, Commands, Error, FromClient, FromEngine, PROTOCOL_VERSION, Result, check_versions,
    version_refusal,
};
use serde_json::Value;
use tokio::net::UnixStream;
use tokio::sync::mpsc;

pub use crate::exchange::Heard;
use crate::exchange::{Exchange, Kind};
use crate::transport::Transport;

/// Dropping the last clone leaves the engine, without waiting for it.
#[derive(Clone)]
pub struct Connection(Arc<Open>);

struct Open(Arc<Exchange>);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.leave();
    }
}

/// What listens on this machine's socket.
pub enum Found {
    Nothing,
    Engine(Connection, mpsc::UnboundedReceiver<Heard>),
    /// An engine of another protocol version, which takes nothing from us but a signal.
    OtherVersion {
        pid: i32,
        refusal: Error,
    },
}

impl Connection {
    /// Gives nothing if no engine runs, or if the one that does is on its way out.
    pub async fn open(home: &Home) -> Result<Option<(Self, mpsc::UnboundedReceiver<Heard>)>> {
        match Self::find(home).await? {
            Found::Nothing => Ok(None),
            Found::Engine(connection, heard) => Ok(Some((connection, heard))),
            Found::OtherVersion { refusal, .. } => Err(refusal),
        }
    }

    pub async fn find(home: &Home) -> Result<Found> {
        let stream = match UnixStream::connect(home.socket()?).await {
            Err(error) if is_absent(&error) => return Ok(Found::Nothing),
            connected => connected.map_err(unreachable)?,
        };
        // It is 0 for a process that we cannot see, and a signal to 0 would go to our own group.
        let pid = stream.peer_cred().ok().and_then(|peer| peer.pid()).filter(|&pid| pid > 0);
        let (reader, writer) = stream.into_split();
        let mut transport = Transport::new(reader, writer);
        match transport.greet(FromClient::hello(PROTOCOL_VERSION)).await {
            Ok(Some(FromEngine::Hello(it))) => check_versions(PROTOCOL_VERSION, it.version)?,
            Ok(Some(FromEngine::Closed(Err(refusal)))) => {
                let refusal = version_refusal(&refusal).ok_or(refusal)?;
                return match pid {
                    Some(pid) => Ok(Found::OtherVersion { pid, refusal }),
                    None => Err(refusal),
                };
            }
            Err(error) if !is_absent(&error) => return Err(unreachable(error)),
            _ => return Ok(Found::Nothing),
        }
        let (heard, hearing) = mpsc::unbounded_channel();
        let exchange = Arc::new(Exchange::new(false, lost()));
        let connection = Self(Arc::new(Open(exchange.clone())));
        tokio::spawn(async move {
            let last_word = exchange.run(transport, &heard).await.map_err(unreachable);
            exchange.end(last_word.and_then(|it| it.unwrap_or_else(|| Err(lost()))));
        });
        Ok(Found::Engine(connection, hearing))
    }

    /// If no other client is left, returns once the engine has saved and has ended every Codex.
    pub async fn leave(&self) -> Result<()> {
        let Open(exchange) = &*self.0;
        exchange.leave();
        exchange.outcome().await
    }
}

impl Commands for Connection {
    async fn request(&self, command: Value) -> Result<Value> {
        self.0.0.request(command, Kind::Prompt).await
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
