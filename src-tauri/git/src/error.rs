//! Why git could not do something.

use std::path::Path;

pub(crate) type Result<T> = std::result::Result<T, GitError>;

/// What went wrong, as a sentence for the user.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum GitError {
    /// Git failed, with these words.
    #[error("Git says: {0}. Put that right, and try again.")]
    Said(String),
    #[error("Could not run git: {0}. Check that it is installed, and on your PATH.")]
    NotRun(String),
    #[error("Cancelled.")]
    Cancelled,
    #[error("{0}")]
    Other(String),
}

impl GitError {
    /// Leaves out git's hints, which are about commands that the user did not type.
    pub(crate) fn said(stderr: &[u8]) -> Self {
        let stderr = String::from_utf8_lossy(stderr);
        let lines: Vec<_> = stderr.lines().filter(|line| !line.starts_with("hint:")).collect();
        let said = lines.join("\n");
        Self::Said(said.trim().trim_start_matches("fatal: ").trim_end_matches('.').to_owned())
    }

    pub(crate) fn not_run(error: std::io::Error) -> Self {
        Self::NotRun(error.to_string())
    }

    /// What happened without the remedy, to go in another sentence.
    pub fn cause(&self) -> String {
        match self {
            Self::Said(cause) | Self::NotRun(cause) => cause.clone(),
            other => other.to_string(),
        }
    }
}

pub(crate) fn failed_at(path: &Path) -> impl Fn(std::io::Error) -> GitError {
    move |error| {
        let path = path.display();
        GitError::Other(format!("{path}: {error}. Check its permissions and the free space."))
    }
}
