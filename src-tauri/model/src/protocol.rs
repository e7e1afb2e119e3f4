//! What an engine and a client say to each other. Each message is JSON, after its length in four
//! big-endian bytes.
//!
//! Both begin with `Hello`, whose form never changes. The client then makes calls, and each gets
//! one reply. It leaves by closing its side, and the engine's last word is `Closed`.

use std::io;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use crate::error::Code;
use crate::error::Result;
use crate::update::RawFrame;

/// Changes when a release can no longer talk to the one before. New commands, updates and fields
/// do not change it.
pub const PROTOCOL_VERSION: u32 = 1;
/// The longest call is an attached image.
pub const CALL_BYTES: u32 = 128 << 20;
/// The longest reply is an export.
pub const REPLY_BYTES: u32 = 1 << 30;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromClient {
    Hello {
        version: u32,
    },
    /// `command` is a [`crate::Command`]. One that the engine does not know still gets its reply.
    Call {
        id: u64,
        command: Value,
    },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromEngine {
    Hello {
        version: u32,
    },
    Reply {
        id: u64,
        result: Result<Value>,
    },
    Frame(RawFrame),
    /// Another launch asks the window to come to the front, and to show this folder.
    Raise {
        folder: Option<String>,
    },
    /// Says why a client is refused, or whether all was saved if it was the last to leave.
    Closed(Result<()>),
}

/// Fails, saying which side to update, unless the two can talk.
pub fn check_versions(client: u32, engine: u32) -> Result<()> {
    let remedy = match client.cmp(&engine) {
        std::cmp::Ordering::Equal => return Ok(()),
        std::cmp::Ordering::Less => "is newer than this program. Update this one",
        std::cmp::Ordering::Greater => "is older than this program. Quit it, and start it again",
    };
    Err(Code::BadRequest.because(format!("The running Lectern {remedy}.")))
}

pub async fn write_message(
    to: &mut (impl AsyncWrite + Unpin),
    message: &impl Serialize,
    limit: u32,
) -> io::Result<()> {
    let mut bytes = vec![0; 4];
    serde_json::to_writer(&mut bytes, message)?;
    let length = u32::try_from(bytes.len() - 4).unwrap_or(u32::MAX);
    bytes[..4].copy_from_slice(&within(length, limit)?.to_be_bytes());
    to.write_all(&bytes).await
}

/// Gives nothing once the other side has closed.
pub async fn read_message<T: DeserializeOwned>(
    from: &mut (impl AsyncRead + Unpin),
    limit: u32,
) -> io::Result<Option<T>> {
    let length = match from.read_u32().await {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
        length => within(length?, limit)?,
    };
    let mut bytes = Vec::new();
    from.take(length.into()).read_to_end(&mut bytes).await?;
    Ok(Some(serde_json::from_slice(&bytes)?))
}

fn within(length: u32, limit: u32) -> io::Result<u32> {
    if length > limit {
        let reason = format!("a message is longer than the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(length)
}
