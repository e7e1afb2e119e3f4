//! The only code that runs git, which is the user's own, with their configuration and environment.
//! Every call blocks.

mod blobs;
mod error;
mod history;
mod index;
mod run;
mod status;
mod submodule;
mod terminal;
pub mod worktree;

pub use blobs::{Blob, Blobs};
pub use error::GitError;
pub use history::FileChange;
pub use run::Git;
pub use status::{Committed, MovedSubmodule, Status};
pub use terminal::Watcher;

type Result<T> = std::result::Result<T, GitError>;
