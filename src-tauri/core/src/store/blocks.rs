//! One key a block. Its text and its extras each move to a file once they are long.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Batch, Key, Store, decode, replace_file, unreadable, unwritable};
use crate::error::Result;
use crate::session::SessionId;
use crate::transcript::{Block, BlockId, BlockRef, BlockState, Entry, Extras, Parent, Patch};

const INLINE_BYTES: usize = 4096;

/// An absent part is in its file.
#[derive(Serialize, Deserialize)]
struct Record {
    block: Block,
    text: Option<String>,
    extras: Option<Extras>,
}

/// A block's text, not yet read if it is long.
#[derive(Debug, Clone)]
pub enum Text {
    Inline(String),
    File(PathBuf),
}

impl Text {
    pub fn read(self) -> Result<String> {
        self.tail(usize::MAX)
    }

    /// At most `count` of its lines, after the first `from`.
    pub fn lines(self, from: usize, count: usize) -> Result<String> {
        match self {
            Self::Inline(text) => read_lines(text.as_bytes(), from, count).map_err(unreadable),
            Self::File(path) => File::open(&path)
                .and_then(|file| read_lines(BufReader::new(file), from, count))
                .map_err(|error| unreadable(format!("{}: {error}", path.display()))),
        }
    }

    /// At most the last `bytes` of it.
    pub fn tail(self, bytes: usize) -> Result<String> {
        match self {
            Self::Inline(text) if text.len() <= bytes => Ok(text),
            Self::Inline(text) => {
                Ok(text[text.ceil_char_boundary(text.len() - bytes)..].to_owned())
            }
            Self::File(path) => read_tail(&path, bytes as u64)
                .map_err(|error| unreadable(format!("{}: {error}", path.display()))),
        }
    }
}

/// A block whose long parts are still in their files, which can be read away from the hub.
pub struct Unread {
    pub at: BlockRef,
    pub block: Block,
    text: Text,
    /// Or else their file.
    extras: std::result::Result<Extras, PathBuf>,
}

impl Unread {
    pub fn read(self) -> Result<Entry> {
        let extras = self.extras.or_else(|path| decode(&std::fs::read(path).map_err(unreadable)?));
        Ok(Entry { block: self.block, text: self.text.read()?, extras: extras? })
    }
}

impl Store {
    /// Writes the entry's files now, and adds its record to the batch.
    pub fn put_entry(
        &self,
        batch: &mut Batch,
        session: SessionId,
        entry: &Entry,
        patch: Patch,
    ) -> Result<()> {
        let Entry { block, text, extras } = entry;
        let long_text = text.len() > INLINE_BYTES;
        if long_text {
            let path = self.block_file(session, block.id, "txt");
            match patch.text_from.unwrap_or(text.len()) {
                // Up to the limit the text was inline, so the file is new.
                0..=INLINE_BYTES => replace_file(&path, text.as_bytes())?,
                from => {
                    let last = block.state != BlockState::Running;
                    write_from(&path, from, text, last).map_err(unwritable)?;
                }
            }
        }
        let extras_json = serde_json::to_vec(extras).map_err(unwritable)?;
        let long_extras = extras_json.len() > INLINE_BYTES;
        if long_extras {
            replace_file(&self.block_file(session, block.id, "json"), &extras_json)?;
        }
        let record = Record {
            block: block.clone(),
            text: (!long_text).then(|| text.clone()),
            extras: (!long_extras).then(|| extras.clone()),
        };
        batch.put(Key::Block(BlockRef { session, parent: block.parent, id: block.id }), &record)
    }

    pub fn entry(&self, at: BlockRef) -> Result<Option<Entry>> {
        self.unread(at)?.map(Unread::read).transpose()
    }

    /// One block, without reading its files.
    pub fn unread(&self, at: BlockRef) -> Result<Option<Unread>> {
        Ok(self.get(Key::Block(at))?.map(|record| self.unpack(at.session, record)))
    }

    /// All of a session's blocks in the order of their keys, or those after one of them.
    pub fn walk(
        &self,
        session: SessionId,
        after: Option<BlockRef>,
    ) -> Result<impl Iterator<Item = Result<Unread>>> {
        let (parent, id) = after.map_or((None, 0), |at| (at.parent, at.id + 1));
        let last = BlockRef { session, parent: Some(BlockId::MAX), id: BlockId::MAX };
        let records = self.range(Key::Block(BlockRef { session, parent, id }), Key::Block(last))?;
        Ok(records.map(move |record| Ok(self.unpack(session, record?))))
    }

    /// The blocks under one parent, in order.
    pub fn blocks(
        &self,
        session: SessionId,
        parent: Parent,
        ids: RangeInclusive<BlockId>,
    ) -> Result<impl DoubleEndedIterator<Item = Result<(Block, Text)>>> {
        let key = |id| Key::Block(BlockRef { session, parent, id });
        let records = self.range::<Record>(key(*ids.start()), key(*ids.end()))?;
        Ok(records.map(move |record| {
            let Unread { block, text, .. } = self.unpack(session, record?);
            Ok((block, text))
        }))
    }

    /// Adds to the batch the removal of all of a session's keys. Its folder is left to the caller.
    pub fn remove_session(&self, batch: &mut Batch, session: SessionId) -> Result<()> {
        for unread in self.walk(session, None)? {
            batch.set(Key::Block(unread?.at).bytes(), None);
        }
        batch.set(Key::Notes(session).bytes(), None);
        batch.set(Key::Session(session).bytes(), None);
        Ok(())
    }

    fn unpack(&self, session: SessionId, Record { block, text, extras }: Record) -> Unread {
        let file = |extension| self.block_file(session, block.id, extension);
        Unread {
            at: BlockRef { session, parent: block.parent, id: block.id },
            text: text.map_or_else(|| Text::File(file("txt")), Text::Inline),
            extras: extras.ok_or_else(|| file("json")),
            block,
        }
    }

    fn block_file(&self, session: SessionId, id: BlockId, extension: &str) -> PathBuf {
        self.session_folder(session).join(format!("{id}.{extension}"))
    }
}

fn write_from(path: &Path, from: usize, text: &str, sync: bool) -> std::io::Result<()> {
    let mut file = OpenOptions::new().write(true).open(path)?;
    file.seek(SeekFrom::Start(from as u64))?;
    file.write_all(&text.as_bytes()[from..])?;
    if sync { file.sync_data() } else { Ok(()) }
}

fn read_lines(mut text: impl BufRead, from: usize, count: usize) -> std::io::Result<String> {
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

fn read_tail(path: &Path, bytes: u64) -> std::io::Result<String> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(bytes)))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    Ok(String::from_utf8_lossy(&tail).into_owned())
}
