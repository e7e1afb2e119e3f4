//! A block's text, which is in a file of its own once it is long, and so can be lost on its own.

use std::fs::{File, OpenOptions};
use std::io;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use lectern_model::{Code, Error, Result};
use serde::{Deserialize, Serialize};

use super::{replace_file, unreadable, unwritable_file};

/// A longer text goes to a file.
pub(super) const INLINE_BYTES: usize = 4096;
/// Follows whatever is left of a text whose file is damaged.
pub(super) const GAP: &str =
    "(Text is missing here, because a file of Lectern's store is lost or damaged.)";

/// A block's text, not yet read if it is long.
#[derive(Debug, Clone)]
pub enum Text {
    Inline(String),
    /// Earlier releases stored no checksum.
    File(PathBuf, Option<Checksum>),
}

/// What a text's file should begin with. It can hold more, if a crash came before the commit.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Checksum {
    bytes: usize,
    /// Not while the text streams, since each save would hash all of it again.
    hash: Option<String>,
}

impl Checksum {
    /// Of `skipped` bytes and then `text`. A final text is given whole.
    pub(super) fn of(skipped: usize, text: &str, is_final: bool) -> Self {
        Self { bytes: skipped + text.len(), hash: is_final.then(|| hash(text.as_bytes())) }
    }

    fn fits(&self, bytes: &[u8]) -> bool {
        let start = bytes.get(..self.bytes);
        start.is_some_and(|start| self.hash.as_ref().is_none_or(|it| *it == hash(start)))
    }
}

pub(super) fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..16].to_owned()
}

impl Text {
    /// Its length, as far as that is known without its file.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Inline(text) => text.len(),
            Self::File(_, checksum) => checksum.as_ref().map_or(INLINE_BYTES, |it| it.bytes),
        }
    }

    pub fn read(&self) -> Result<String> {
        self.tail(usize::MAX)
    }

    /// At most `count` of its lines, after the first `from`.
    pub fn lines(&self, from: usize, count: usize) -> Result<String> {
        match self {
            Self::Inline(text) => read_lines(text.as_bytes(), from, count).map_err(unreadable),
            Self::File(path, checksum) => open(path, checksum)
                .and_then(|(file, _)| read_lines(BufReader::new(file), from, count))
                .map_err(|error| lost(path, error)),
        }
    }

    /// At most the last `bytes` of it.
    pub fn tail(&self, bytes: usize) -> Result<String> {
        match self {
            Self::Inline(text) => Ok(end_of(text, bytes)),
            Self::File(path, checksum) => {
                read_tail(path, checksum, bytes as u64).map_err(|error| lost(path, error))
            }
        }
    }

    /// For a text that cannot be read: at most the last `bytes` of what is left, and a note.
    pub fn remains(&self, bytes: usize) -> String {
        let Self::File(path, _) = self else { return GAP.into() };
        let left = std::fs::read(path).unwrap_or_default();
        let left = left.split(|&byte| byte == 0).next().unwrap_or_default();
        match end_of(&String::from_utf8_lossy(left), bytes) {
            left if left.is_empty() => GAP.into(),
            left => format!("{left}\n\n{GAP}"),
        }
    }

    /// Whether its checksum shows `text` to be what it held.
    pub fn was(&self, text: &str) -> bool {
        matches!(self, Self::File(_, Some(it))
            if it.hash.is_some() && it.bytes == text.len() && it.fits(text.as_bytes()))
    }
}

/// Writes a long text, of which the file should have what comes before `from` already.
pub(super) fn write(path: &Path, from: usize, text: &str, is_final: bool) -> Result<()> {
    // Up to the limit the text was inline, so the file is new. It can also have been lost since.
    if from <= INLINE_BYTES || !path.metadata().is_ok_and(|file| file.len() >= from as u64) {
        return replace_file(path, text.as_bytes());
    }
    append(path, from, &text[from..], is_final)
}

/// Writes `more` after the first `from` bytes of the file.
pub(super) fn append(path: &Path, from: usize, more: &str, is_final: bool) -> Result<()> {
    let append = || {
        let mut file = OpenOptions::new().write(true).open(path)?;
        if file.metadata()?.len() < from as u64 {
            return Err(io::Error::other("a block's file is truncated"));
        }
        file.seek(SeekFrom::Start(from as u64))?;
        file.write_all(more.as_bytes())?;
        if is_final { file.sync_data() } else { Ok(()) }
    };
    append().map_err(|error| unwritable_file(path, error))
}

/// For any file of a block that cannot be read.
pub(super) fn lost(path: &Path, cause: impl std::fmt::Display) -> Error {
    Code::StoreDamaged.because(format!(
        "Part of this block is missing from Lectern's store ({}: {cause}). If Codex still has it, it is back in a moment: try again.",
        path.display()
    ))
}

/// Also gives its length.
fn open(path: &Path, checksum: &Option<Checksum>) -> io::Result<(File, u64)> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    match length < checksum.as_ref().map_or(INLINE_BYTES + 1, |it| it.bytes) as u64 {
        true => Err(io::Error::other("it is truncated")),
        false => Ok((file, length)),
    }
}

fn read_lines(mut text: impl BufRead, from: usize, count: usize) -> io::Result<String> {
    for _ in 0..from {
        if text.skip_until(b'\n')? == 0 {
            break;
        }
    }
    let mut lines = Vec::new();
    for _ in 0..count {
        text.read_until(b'\n', &mut lines)?;
    }
    Ok(String::from_utf8_lossy(&lines).into_owned())
}

fn read_tail(path: &Path, checksum: &Option<Checksum>, bytes: u64) -> io::Result<String> {
    let (mut file, length) = open(path, checksum)?;
    file.seek(SeekFrom::Start(length.saturating_sub(bytes)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    if length <= bytes && checksum.as_ref().is_some_and(|it| !it.fits(&tail)) {
        return Err(io::Error::other("it has changed since it was written"));
    }
    Ok(String::from_utf8_lossy(&tail).into_owned())
}

/// At most the last `bytes` of it.
pub fn end_of(text: &str, bytes: usize) -> String {
    text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..].to_owned()
}
