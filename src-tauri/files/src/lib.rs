//! A folder on disk. Nothing here knows of Codex, sessions or the window.

mod denied;
pub mod editor;
mod error;
pub mod index;
mod label;
pub mod metrics;
pub mod preview;
pub mod resolve;
mod root;
pub mod snapshot;

pub use denied::DeniedPaths;
pub use error::{LinkError, LinkErrorCode};
pub use label::{label, locate};
pub use root::Root;
