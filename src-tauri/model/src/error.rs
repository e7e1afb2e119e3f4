//! The one error that crosses to a client.

use lectern_files::snapshot::SnapshotError;
use lectern_files::{LinkError, LinkErrorCode};
use lectern_git::GitError;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T> = std::result::Result<T, Error>;

/// A code to branch on, and a sentence that says what to do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "Failure")]
pub struct Error {
    pub code: Code,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[ts(rename = "FailureCode")]
pub enum Code {
    BadRequest,
    NotFound,
    Settings,
    Store,
    StoreLocked,
    StoreDamaged,
    Backend,
    SignedOut,
    ThreadGone,
    ThreadHeld,
    RootTooLarge,
    OutOfRoot,
    SearchTimeout,
    UnsupportedEditor,
    ExecFailed,
    TmuxFailed,
    ClipboardUnavailable,
    Cancelled,
    /// A host cannot be reached just now.
    Offline,
    /// Also stands for any code of a later release.
    #[serde(other)]
    Internal,
}

impl Code {
    pub fn because(self, message: impl ToString) -> Error {
        Error { code: self, message: message.to_string() }
    }
}

impl From<lectern_codex::Error> for Error {
    fn from(error: lectern_codex::Error) -> Self {
        let code = match error {
            lectern_codex::Error::ThreadGone => Code::ThreadGone,
            lectern_codex::Error::ThreadHeld => Code::ThreadHeld,
            _ => Code::Backend,
        };
        code.because(error)
    }
}

impl From<LinkError> for Error {
    fn from(LinkError { code, message, remedy, .. }: LinkError) -> Self {
        let remedy = remedy.as_deref().unwrap_or(match code {
            LinkErrorCode::BadRequest => "Check the path and the line.",
            LinkErrorCode::NotFound => "If it has moved, look for it in the palette.",
            LinkErrorCode::OutOfRoot => "Add its folder as a workspace, or open it in your editor.",
            LinkErrorCode::UnsupportedEditor => "Choose an editor in Settings.",
            _ => "Try again.",
        });
        let code = match code {
            LinkErrorCode::BadRequest => Code::BadRequest,
            LinkErrorCode::NotFound => Code::NotFound,
            LinkErrorCode::OutOfRoot => Code::OutOfRoot,
            LinkErrorCode::SearchTimeout => Code::SearchTimeout,
            LinkErrorCode::UnsupportedEditor => Code::UnsupportedEditor,
            LinkErrorCode::ExecFailed => Code::ExecFailed,
            LinkErrorCode::TmuxFailed => Code::TmuxFailed,
            LinkErrorCode::ClipboardUnavailable => Code::ClipboardUnavailable,
        };
        code.because(format!("{message}. {remedy}"))
    }
}

impl From<SnapshotError> for Error {
    fn from(error: SnapshotError) -> Self {
        let code = match error {
            SnapshotError::RootTooLarge(_) => Code::RootTooLarge,
            SnapshotError::Gone | SnapshotError::RootGone(_) => Code::NotFound,
            SnapshotError::NotCaptured(_)
            | SnapshotError::NoSuchHunk(_)
            | SnapshotError::Filtered { .. }
            | SnapshotError::Submodule(_) => Code::BadRequest,
            SnapshotError::Git(_) | SnapshotError::Io { .. } => Code::ExecFailed,
        };
        code.because(error)
    }
}

impl From<GitError> for Error {
    fn from(error: GitError) -> Self {
        let code = if error == GitError::Cancelled { Code::Cancelled } else { Code::ExecFailed };
        code.because(error)
    }
}
