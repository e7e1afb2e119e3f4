//! One key a block. Its text and its extras each move to a file once they are long.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use lectern_model::{
    Block, BlockId, BlockRef, BlockState, Content, Entry, Extras, Parent, Patch, Result, SessionId,
};
use serde::{Deserialize, Serialize};

use super::text::{Checksum, INLINE_BYTES, Text};
use super::{Batch, Key, Store, encode, replace_file, text, unknown, unwritable};

/// An absent part is in its file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    block: Block,
    text: Option<String>,
    extras: Option<Extras>,
    /// Of a text that is in its file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<Checksum>,
}

/// A block whose long parts are still in their files, which can be read away from the hub.
pub struct Unread {
    pub at: BlockRef,
    pub block: Block,
    pub text: Text,
    /// Or else their file.
    extras: std::result::Result<Extras, PathBuf>,
}

impl Unread {
    /// For a block that is in memory.
    pub fn of(session: SessionId, Entry { block, text, extras }: Entry) -> Self {
        let at = BlockRef { session, parent: block.parent, id: block.id };
        Self { at, block, text: Text::Inline(text), extras: Ok(extras) }
    }

    pub fn read(self) -> Result<Entry> {
        Ok(Entry { text: self.text.read()?, extras: self.extras()?, block: self.block })
    }

    /// Does without what is lost, and notes that in the text.
    pub fn salvage(&self) -> Salvaged {
        let (text, extras) = (self.text.read(), self.extras());
        let (lacks_text, lacks_extras) = (text.is_err(), extras.is_err());
        let text = text.unwrap_or_else(|_| self.text.remains(usize::MAX));
        let entry = Entry { block: self.block.clone(), text, extras: extras.unwrap_or_default() };
        Salvaged { entry, lacks_text, lacks_extras }
    }

    /// Whether any part of it is in a file.
    pub fn has_files(&self) -> bool {
        matches!(self.text, Text::File(..)) || self.extras.is_err()
    }

    fn extras(&self) -> Result<Extras> {
        self.extras.clone().or_else(|path| {
            let json = std::fs::read(&path).map_err(|error| text::lost(&path, error))?;
            serde_json::from_slice(&json).map_err(|_| text::lost(&path, "it is damaged"))
        })
    }
}

/// As much of a block as can be read.
pub struct Salvaged {
    pub entry: Entry,
    pub lacks_text: bool,
    pub lacks_extras: bool,
}

impl Salvaged {
    pub fn is_whole(&self) -> bool {
        !self.lacks_text && !self.lacks_extras
    }
}

/// A copy of a changed block, for the store's thread.
pub struct BlockWrite {
    /// Its text lacks the first `skipped` bytes.
    entry: Entry,
    skipped: usize,
    /// The text is new from this byte on.
    from: usize,
}

impl BlockWrite {
    pub fn whole(entry: &Entry, patch: Patch) -> Self {
        Self { entry: entry.clone(), skipped: 0, from: patch.text_from.unwrap_or(entry.text.len()) }
    }

    /// Copies only what is new of a long text that still streams. Writing that fails if the text's
    /// file has been lost, and then it takes a [`Self::whole`].
    pub fn of(entry: &Entry, patch: Patch) -> Self {
        let Entry { block, text, extras } = entry;
        let from = patch.text_from.unwrap_or(text.len());
        if from <= INLINE_BYTES || block.state != BlockState::Running {
            return Self::whole(entry, patch);
        }
        let entry =
            Entry { block: block.clone(), text: text[from..].into(), extras: extras.clone() };
        Self { entry, skipped: from, from }
    }
}

impl Store {
    /// Writes the block's files now, and adds its record to the batch.
    pub fn put_block(&self, batch: &mut Batch, session: SessionId, new: BlockWrite) -> Result<()> {
        let BlockWrite { entry: Entry { block, text, extras }, skipped, from } = new;
        let long_text = skipped + text.len() > INLINE_BYTES;
        let is_final = block.state != BlockState::Running;
        if long_text {
            let file = self.block_file(session, block.id, "txt");
            match skipped {
                0 => text::write(&file, from, &text, is_final)?,
                _ => text::append(&file, from, &text, is_final)?,
            }
        }
        let extras_json = serde_json::to_vec(&extras).map_err(unwritable)?;
        let long_extras = extras_json.len() > INLINE_BYTES;
        if long_extras {
            replace_file(&self.block_file(session, block.id, "json"), &extras_json)?;
        }
        let key = Key::Block(BlockRef { session, parent: block.parent, id: block.id });
        let record = Record {
            block,
            checksum: long_text.then(|| Checksum::of(skipped, &text, is_final)),
            text: (!long_text).then_some(text),
            extras: (!long_extras).then_some(extras),
        };
        let mut value = unknown::kept::<Record>(self.get(key)?, encode(&record)?);
        if let Content::Unknown { stored } = record.block.content {
            value["block"]["content"] = stored;
        }
        batch.set(key.bytes(), Some(value));
        Ok(())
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
        let (parent, id) = after.map_or((None, BlockId::MIN), |at| (at.parent, at.id.next()));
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
        self.owe_erasure()
    }

    fn unpack(
        &self,
        session: SessionId,
        Record { block, text, extras, checksum }: Record,
    ) -> Unread {
        let file = |extension| self.block_file(session, block.id, extension);
        Unread {
            at: BlockRef { session, parent: block.parent, id: block.id },
            text: text.map_or_else(|| Text::File(file("txt"), checksum), Text::Inline),
            extras: extras.ok_or_else(|| file("json")),
            block,
        }
    }

    fn block_file(&self, session: SessionId, id: BlockId, extension: &str) -> PathBuf {
        self.session_folder(session).join(format!("{id}.{extension}"))
    }
}
