//! The only code that runs git, which is the user's own, with their configuration and environment.
//! Every call blocks.

mod askpass;
mod base;
mod blobs;
pub mod branch;
pub mod commit;
mod entries;
mod error;
pub mod forge;
mod history;
mod index;
mod pty;
mod run;
mod status;
mod submodule;
mod terminal;
pub mod worktree;

pub use askpass::{Askpass, Prompt, PromptKind};
pub use blobs::{Blob, Blobs, Committed};
pub use error::GitError;
pub use history::FileChange;
pub use run::Git;
pub use status::{MovedSubmodule, Status};
pub use terminal::Watcher;
