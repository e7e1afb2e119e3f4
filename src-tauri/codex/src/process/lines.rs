//! Lines from a pipe, in bounded memory.

use std::io;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};

/// A longer line of Codex's is skipped, with a warning.
pub(super) const MAX_LINE_BYTES: usize = 64 << 20;
const BUFFER_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq)]
pub(super) enum Line {
    Whole(Vec<u8>),
    TooLong,
}

pub(super) struct Lines<R> {
    reader: BufReader<R>,
    limit: usize,
}

impl<R: AsyncRead + Unpin> Lines<R> {
    pub(super) fn new(pipe: R, limit: usize) -> Self {
        Self { reader: BufReader::with_capacity(BUFFER_BYTES, pipe), limit }
    }

    pub(super) async fn next(&mut self) -> io::Result<Option<Line>> {
        let mut line = self.read_up_to(self.limit + 1).await?;
        if line.is_empty() {
            return Ok(None);
        }
        if line.pop_if(|last| *last == b'\n').is_some() || line.len() <= self.limit {
            return Ok(Some(Line::Whole(line)));
        }
        while line.last().is_some_and(|last| *last != b'\n') {
            line = self.read_up_to(BUFFER_BYTES).await?;
        }
        Ok(Some(Line::TooLong))
    }

    async fn read_up_to(&mut self, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        (&mut self.reader).take(limit as u64).read_until(b'\n', &mut bytes).await?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_lines_past_the_limit_are_skipped() {
        let mut lines = Lines::new(&b"1234\n12345\n\n123456789\nend"[..], 4);
        let whole = |text: &str| Some(Line::Whole(text.into()));
        let too_long = || Some(Line::TooLong);
        for expected in [whole("1234"), too_long(), whole(""), too_long(), whole("end"), None] {
            assert_eq!(lines.next().await.unwrap(), expected);
        }
    }
}
