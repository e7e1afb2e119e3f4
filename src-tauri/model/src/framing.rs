//! How a message crosses: as JSON, after its length in four big-endian bytes.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::time::{Instant, Sleep, sleep};

/// With its length. It fails with `FileTooLarge` past the limit.
pub fn encode_message(message: &impl Serialize, limit: u32) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; 4];
    serde_json::to_writer(&mut bytes, message)?;
    let length = u32::try_from(bytes.len() - 4).unwrap_or(u32::MAX);
    bytes[..4].copy_from_slice(&within(length, limit)?.to_be_bytes());
    Ok(bytes)
}

pub async fn write_message(
    to: &mut (impl AsyncWrite + Unpin),
    message: &impl Serialize,
    limit: u32,
) -> io::Result<()> {
    to.write_all(&encode_message(message, limit)?).await
}

/// The next message's JSON, or nothing once the other side has closed. One past the limit is
/// refused by its length alone, and memory is taken only as the bytes arrive.
pub async fn read_json(
    from: &mut (impl AsyncRead + Unpin),
    limit: u32,
) -> io::Result<Option<Vec<u8>>> {
    let length = match from.read_u32().await {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
        length => within(length?, limit)?,
    };
    let mut bytes = Vec::new();
    let count = from.take(length.into()).read_to_end(&mut bytes).await?;
    Ok((count == length as usize).then_some(bytes))
}

pub async fn read_message<T: DeserializeOwned>(
    from: &mut (impl AsyncRead + Unpin),
    limit: u32,
) -> io::Result<Option<T>> {
    let json = read_json(from, limit).await?;
    Ok(json.map(|json| serde_json::from_slice(&json)).transpose()?)
}

fn within(length: u32, limit: u32) -> io::Result<u32> {
    if length <= limit {
        return Ok(length);
    }
    let (size, unit) = if limit >> 20 > 0 { (limit >> 20, "MiB") } else { (limit >> 10, "KiB") };
    let reason = format!("a message is longer than the limit of {size} {unit}");
    Err(io::Error::new(io::ErrorKind::FileTooLarge, reason))
}

/// Fails with `TimedOut` once no byte has come for a while. A long message on a slow network takes
/// as long as it needs.
pub struct TimeoutReader<R> {
    reader: R,
    timeout: Option<(Duration, Pin<Box<Sleep>>)>,
}

impl<R> TimeoutReader<R> {
    /// With no `timeout` it sets no timer.
    pub fn new(reader: R, timeout: Option<Duration>) -> Self {
        Self { reader, timeout: timeout.map(|timeout| (timeout, Box::pin(sleep(timeout)))) }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for TimeoutReader<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.reader).poll_read(context, buffer);
        let Some((timeout, deadline)) = &mut self.timeout else { return read };
        if read.is_ready() {
            deadline.as_mut().reset(Instant::now() + *timeout);
            return read;
        }
        ready!(deadline.as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}
