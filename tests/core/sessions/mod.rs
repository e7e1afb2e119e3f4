//! Starting many sessions, and telling them apart.

mod asking;
mod attachments;
mod rows;
mod waiting;
