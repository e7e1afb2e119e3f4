//! The one error that crosses to the window.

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
    ExecFailed,
    ClipboardUnavailable,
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
