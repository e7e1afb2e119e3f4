//! Pure text processing. Nothing here touches the disk, a process or Codex.

pub mod ansi;
pub mod attachments;
pub mod diff;
mod directive;
pub mod highlight;
mod html;
pub mod links;
pub mod markdown;
pub mod mentions;
mod pattern;
mod prose;
pub mod template;
#[cfg(test)]
mod testing;
pub mod topic;

pub use html::Html;
