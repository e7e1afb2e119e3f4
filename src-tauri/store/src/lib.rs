//! Sessions and their blocks on disk, with a backup and recovery from damage. `docs/storage.md`
//! describes the format.

mod drafts;
mod notes;
mod store;

pub use drafts::{read_draft, write_draft};
pub use notes::{Ledger, Notes, OpenTurn, StoredLayout, Synced};
pub use store::{Batch, Key, Salvaged, Store, Text, Unread, replace_file};
