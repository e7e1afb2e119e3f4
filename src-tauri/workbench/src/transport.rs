//! A stream of bytes to an engine, and the greeting that opens it.

use std::io;

use lectern_model::{FromClient, FromEngine, HELLO_BYTES, SILENCE, read_json, write_message};
use tokio::io::{AsyncRead, AsyncWrite, BufReader};

pub(crate) type Reader = BufReader<Box<dyn AsyncRead + Send + Unpin>>;
pub(crate) type Writer = Box<dyn AsyncWrite + Send + Unpin>;

/// A Unix socket, or the standard input and output of ssh. Dropping it has to close it.
pub struct Transport {
    pub(crate) reader: Reader,
    pub(crate) writer: Writer,
}

impl Transport {
    pub fn new(
        reader: impl AsyncRead + Send + Unpin + 'static,
        writer: impl AsyncWrite + Send + Unpin + 'static,
    ) -> Self {
        Self { reader: BufReader::new(Box::new(reader)), writer: Box::new(writer) }
    }

    /// Gives the engine's first message, or nothing if it has closed.
    pub(crate) async fn greet(&mut self, hello: FromClient) -> io::Result<Option<FromEngine>> {
        let greeting = async {
            write_message(&mut self.writer, &hello, HELLO_BYTES).await?;
            read_json(&mut self.reader, HELLO_BYTES).await
        };
        let answer = tokio::time::timeout(SILENCE, greeting).await??;
        answer.map(|json| FromEngine::decode(&json)).transpose()
    }
}
