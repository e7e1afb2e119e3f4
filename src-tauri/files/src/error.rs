//! Why a reference could not be resolved or opened.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What went wrong, for a program to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum LinkErrorCode {
    BadRequest,
    NotFound,
    OutOfRoot,
    SearchTimeout,
    UnsupportedEditor,
    ExecFailed,
    TmuxFailed,
    ClipboardUnavailable,
}

/// A failure to resolve or open a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(rename_all = "camelCase")]
#[error("{message}")]
pub struct LinkError {
    pub code: LinkErrorCode,
    /// A few words, the same for every error of a code.
    pub message: String,
    /// The cause and what to do about it, for a failure to open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub remedy: Option<String>,
    /// Where a file outside the root lies, so that its path can be copied.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub path: Option<String>,
}

impl LinkError {
    /// Adds the cause and what to do about it.
    pub fn with_remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub(crate) fn outside(path: &std::path::Path) -> Self {
        Self { path: Some(path.to_string_lossy().into_owned()), ..LinkErrorCode::OutOfRoot.into() }
    }

    pub(crate) fn no_editor(editor: &str) -> Self {
        let error = Self::from(LinkErrorCode::UnsupportedEditor);
        Self { message: format!("{error}: {editor}"), ..error }
    }
}

impl From<LinkErrorCode> for LinkError {
    fn from(code: LinkErrorCode) -> Self {
        let message = match code {
            LinkErrorCode::BadRequest => "Invalid file reference",
            LinkErrorCode::NotFound => "File not found",
            LinkErrorCode::OutOfRoot => "File outside project",
            LinkErrorCode::SearchTimeout => "Search timed out",
            LinkErrorCode::UnsupportedEditor => "Editor not found",
            LinkErrorCode::ExecFailed => "Failed to open file",
            LinkErrorCode::TmuxFailed => "Could not open in tmux",
            LinkErrorCode::ClipboardUnavailable => "Clipboard not available",
        };
        Self { code, message: message.to_owned(), remedy: None, path: None }
    }
}
