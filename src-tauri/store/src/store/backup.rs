//! A rolling copy of everything but the blocks, to rebuild from when sled is damaged.
//!
//! Each commit appends a line for each record, and the last line for a key counts.

use std::collections::BTreeMap;
use std::fs::OpenOptions;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use lectern_model::Result;
use serde_json::Value;

use super::{Store, decode, outline, replace_file, unwritable};

pub const FILE: &str = "backup.jsonl";
/// The file is written afresh each time that it grows past another multiple of this.
const STRIDE_BYTES: u64 = 16 << 20;

/// A key, and its value unless it was removed.
pub type Record = (Vec<u8>, Option<Value>);

impl Store {
    pub(super) fn back_up(&self, records: &[Record], afresh: bool) -> Result<()> {
        let path = self.folder.join(FILE);
        let added = lines(records)?;
        let before = path.metadata().map_or(0, |file| file.len());
        let fits = before / STRIDE_BYTES == (before + added.len() as u64) / STRIDE_BYTES;
        // What is deleted must not linger in earlier lines.
        if before > 0 && fits && !afresh && records.iter().all(|(_, value)| value.is_some()) {
            let file = OpenOptions::new().append(true).mode(0o600).open(&path);
            return file.and_then(|mut file| file.write_all(&added)).map_err(unwritable);
        }
        let db = self.db()?;
        let all = outline(&db).map(|record| {
            let (key, value) = record?;
            Ok((key.to_vec(), Some(decode(&value)?)))
        });
        replace_file(&path, &lines(&all.collect::<Result<Vec<_>>>()?)?)
    }
}

/// The break comes first, so that a line torn by a crash spoils no other.
fn lines(records: &[Record]) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    for record in records {
        lines.push(b'\n');
        serde_json::to_writer(&mut lines, record).map_err(unwritable)?;
    }
    Ok(lines)
}

/// The latest of each record that can be read.
pub fn read(folder: &Path) -> BTreeMap<Vec<u8>, Option<Value>> {
    let bytes = std::fs::read(folder.join(FILE)).unwrap_or_else(|error| {
        tracing::warn!(%error, "there is no backup to rebuild from");
        Vec::new()
    });
    let lines = bytes.split(|&byte| byte == b'\n');
    lines.filter_map(|line| serde_json::from_slice::<Record>(line).ok()).collect()
}
