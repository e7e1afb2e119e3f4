//! A folder on disk. Nothing here knows of Codex, sessions or the window.

pub mod editor;
pub mod index;
pub mod preview;
pub mod resolve;
pub mod snapshot;
