//! Pure text processing. Nothing here touches the disk, a process or Codex.

pub mod ansi;
pub mod diff;
pub mod highlight;
pub mod links;
pub mod markdown;
pub mod mentions;
pub mod template;
