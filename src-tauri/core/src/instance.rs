//! Only one process can open the store, so the others ask it through a Unix socket.
//!
//! A connection carries one request and one reply, each a line of JSON.

use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};

use crate::error::{Code, Error, Result};
use crate::export::ExportFormat;
use crate::session::SessionId;
use crate::{Home, Lectern};

/// macOS allows a socket's path 104 bytes, and Linux 108.
const PATH_BYTES: usize = 100;
const REQUEST_BYTES: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Request {
    /// Brings the window to the front, showing this folder if there is one.
    Open { folder: Option<String> },
    /// Sets `@selection`. The path is absolute.
    Select { path: String, start_line: u32, end_line: u32 },
    /// Lists every session.
    Sessions,
    /// Gives one session, whole.
    Export { session: SessionId, format: ExportFormat },
    /// Lists the sessions that have lost part of a block.
    Damage,
}

/// Who has the store.
pub enum Reached<Reply, Opened> {
    Window(Reply),
    Store(Opened),
}

/// Asks the running window, or else opens the store. Until `patience` runs out, a lock on that is
/// taken for a subcommand's, or for that of a window which is starting or closing.
pub fn ask_or_open<Reply: DeserializeOwned, Opened>(
    home: &Home,
    request: &Request,
    patience: Duration,
    open: impl Fn() -> Result<Opened>,
) -> Result<Reached<Reply, Opened>> {
    let began = Instant::now();
    loop {
        let unanswered = match ask(home, request) {
            Ok(Some(reply)) => return Ok(Reached::Window(reply)),
            Ok(None) => None,
            // A window that is closing gives no answer, and is about to free the store.
            Err(error) if error.code == Code::Internal => Some(error),
            Err(error) => return Err(error),
        };
        match open() {
            Err(error) if error.code == Code::StoreLocked && began.elapsed() < patience => {
                std::thread::sleep(Duration::from_millis(50));
            }
            opened => return opened.map(Reached::Store).map_err(|it| unanswered.unwrap_or(it)),
        }
    }
}

/// Gives the running window's reply, or nothing if no window runs.
pub fn ask<T: DeserializeOwned>(home: &Home, request: &Request) -> Result<Option<T>> {
    let mut stream = match std::os::unix::net::UnixStream::connect(socket_path(home)?) {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused
            ) =>
        {
            return Ok(None);
        }
        connected => connected.map_err(unreachable)?,
    };
    stream.set_read_timeout(Some(PATIENCE)).map_err(unreachable)?;
    let line = serde_json::to_string(request).map_err(unreachable)?;
    writeln!(stream, "{line}").map_err(unreachable)?;
    let reply: Result<T> =
        serde_json::from_reader(io::BufReader::new(stream)).map_err(unreachable)?;
    reply.map(Some)
}

impl Lectern {
    /// Answers other launches. We hold the store, so any socket that is there is stale.
    pub fn listen(&self) -> Result<()> {
        let path = socket_path(&self.home)?;
        let bind = || {
            if path.symlink_metadata().is_ok() {
                std::fs::remove_file(&path)?;
            }
            let _runtime = self.runtime.enter();
            let listener = UnixListener::bind(&path)?;
            std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600))?;
            io::Result::Ok(listener)
        };
        let listener =
            bind().map_err(|e| Code::Internal.because(format!("{}: {e}", path.display())))?;
        self.spawn(|app| async move {
            loop {
                let (stream, _) = listener.accept().await.map_err(unreachable)?;
                app.spawn(|app| async move {
                    if let Err(error) = app.serve(stream).await {
                        tracing::warn!(%error, "could not answer another launch");
                    }
                    Ok(())
                });
            }
        });
        Ok(())
    }

    async fn serve(&self, mut stream: UnixStream) -> io::Result<()> {
        let mut line = String::new();
        BufReader::new((&mut stream).take(REQUEST_BYTES)).read_line(&mut line).await?;
        let reply = match serde_json::from_str(&line) {
            Ok(request) => self.reply(request).await,
            Err(error) => Err(Code::BadRequest.because(format!(
                "The running Lectern refused: {error}. Quit it, and start it again."
            ))),
        };
        stream.write_all(&serde_json::to_vec(&reply)?).await
    }

    async fn reply(&self, request: Request) -> Result<Value> {
        match request {
            Request::Select { path, start_line, end_line } => {
                self.select(path, start_line, end_line).await.map(|()| Value::Null)
            }
            Request::Sessions => Ok(serde_json::json!(self.listed_sessions().await?)),
            Request::Export { session, format } => {
                Ok(serde_json::json!(self.exported(session, format).await?))
            }
            Request::Damage => Ok(serde_json::json!(self.damage().await?)),
            Request::Open { folder } => {
                if let Some(folder) = folder {
                    self.open_folder(folder.into()).await?;
                }
                self.desktop(|desktop| {
                    desktop.raise();
                    Ok(Value::Null)
                })
                .await
            }
        }
    }
}

/// In the data folder if that fits, or else in a private folder under `/tmp`, named after it.
fn socket_path(home: &Home) -> Result<PathBuf> {
    home.create()?;
    let data = home.data.canonicalize().map_err(unreachable)?;
    let beside = data.join("socket");
    if beside.as_os_str().len() <= PATH_BYTES {
        return Ok(beside);
    }
    let user = nix::unistd::geteuid();
    let folder = PathBuf::from(format!("/tmp/lectern-{user}"));
    crate::home::create_private(&folder).map_err(unreachable)?;
    let found = folder.symlink_metadata().map_err(unreachable)?;
    if found.uid() != user.as_raw() || found.mode() & 0o077 != 0 {
        return Err(unreachable(format!("{} is not private, so remove it", folder.display())));
    }
    Ok(folder.join(&blake3::hash(data.as_os_str().as_bytes()).to_hex()[..32]))
}

fn unreachable(cause: impl std::fmt::Display) -> Error {
    Code::Internal.because(format!(
        "Could not reach the running Lectern: {cause}. Quit it, and start it again."
    ))
}
