//! Sessions and their blocks on disk, with a backup and recovery from damage.
//! `docs/reference/storage.md` describes the format.

mod files;
mod notes;
#[cfg(test)]
mod samples;
mod store;
mod writer;

pub use files::{read_diff, read_draft, write_draft};
pub use notes::{Bookmark, Ledger, Notes, NotesRecord, OpenFolder, OpenTurn, StoredLayout, Synced};
pub use store::{Batch, BlockWrite, Key, Salvaged, Store, Text, Unread, end_of, replace_file};
pub use writer::{Outcome, Save, SessionSave, Writer};
