//! A session's notes are written at every save while a turn runs. Queued messages and line comments
//! can be long and do not change, so each long text of theirs is a file, named by its hash.
//!
//! A key of its own would not do, since sled writes a value again along with its neighbours.

use std::collections::BTreeSet;
use std::path::PathBuf;

use lectern_model::{Result, SessionId};
use serde_json::{Value, json};

use super::text::{GAP, hash};
use super::{Batch, Key, Store, encode, replace_file, unknown, unreadable};
use crate::notes::NotesRecord;

const LISTS: [&str; 2] = ["/notes/queue/messages", "/notes/changes/comments"];
/// The only key of the object that stands for a text in a file.
const IN_FILE: &str = "inFile";
const INLINE_BYTES: usize = 512;

impl Store {
    /// A text whose file is lost costs only itself, and says so.
    pub fn notes(&self, session: SessionId) -> Result<NotesRecord> {
        let Some(mut record) = self.get(Key::Notes(session))? else {
            return Ok(NotesRecord::default());
        };
        fill_in(&mut record, |name| {
            let text = std::fs::read_to_string(self.unsent_file(session, name));
            text.ok().filter(|text| hash(text.as_bytes()) == name).unwrap_or_else(|| GAP.into())
        });
        serde_json::from_value(record).map_err(unreadable)
    }

    /// Writes the new files now, and adds the record to the batch.
    pub fn put_notes(&self, batch: &mut Batch, id: SessionId, notes: &NotesRecord) -> Result<()> {
        let (mut stored, mut had) = (self.get(Key::Notes(id))?, BTreeSet::new());
        if let Some(stored) = &mut stored {
            fill_in(stored, |name| {
                had.insert(self.unsent_file(id, name));
                String::new()
            });
        }
        let mut record = unknown::kept::<NotesRecord>(stored, encode(notes)?);
        let mut has = BTreeSet::new();
        for value in texts(&mut record) {
            let Some(text) = value.as_str().filter(|it| it.len() > INLINE_BYTES) else { continue };
            let name = hash(text.as_bytes());
            let file = self.unsent_file(id, &name);
            if !file.metadata().is_ok_and(|file| file.len() == text.len() as u64) {
                replace_file(&file, text.as_bytes())?;
            }
            has.insert(file);
            *value = json!({ IN_FILE: name });
        }
        batch.unused.extend(&had - &has);
        batch.set(Key::Notes(id).bytes(), Some(record));
        Ok(())
    }

    fn unsent_file(&self, session: SessionId, name: &str) -> PathBuf {
        self.session_folder(session).join("unsent").join(format!("{name}.txt"))
    }
}

/// Puts what `read` gives in the place of each text that is in a file.
fn fill_in(record: &mut Value, mut read: impl FnMut(&str) -> String) {
    for value in texts(record) {
        if let Some(name) = value[IN_FILE].as_str() {
            *value = read(name).into();
        }
    }
}

/// Every string in the [`LISTS`], and whatever stands for one.
fn texts(record: &mut Value) -> Vec<&mut Value> {
    let (mut texts, mut rest) = (Vec::new(), vec![(String::new(), record)]);
    while let Some((path, value)) = rest.pop() {
        let is_inside = LISTS.iter().any(|list| path.starts_with(list));
        if is_inside && (value.is_string() || value.get(IN_FILE).is_some()) {
            texts.push(value);
        } else if let Value::Object(fields) = value {
            rest.extend(fields.iter_mut().map(|(key, value)| (format!("{path}/{key}"), value)));
        } else if let Value::Array(items) = value
            && is_inside
        {
            rest.extend(items.iter_mut().map(|item| (path.clone(), item)));
        }
    }
    texts
}
