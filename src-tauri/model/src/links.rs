//! Text to find links in, and a file as the preview shows it.

use lectern_files::preview::Preview;
use lectern_files::resolve::LinkRun;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::block::BlockRef;
use crate::error::{Code, Result};

/// A rendered document is in the page whole, so a longer one is shown only as text.
const MAX_RENDERED_BYTES: usize = 1 << 20;

/// Gives a file's Markdown back, unless it is too long to be rendered.
pub fn renderable(source: String) -> Result<String> {
    if source.len() > MAX_RENDERED_BYTES {
        return Err(Code::BadRequest
            .because("Markdown over 1 MB is shown only as text. Read its source instead."));
    }
    Ok(source)
}

/// Text that the window shows, and the block that it is from.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ShownRun {
    #[serde(flatten)]
    pub run: LinkRun,
    #[serde(default)]
    #[ts(optional)]
    pub at: Option<BlockRef>,
}

/// What to preview. The path is absolute or from the session's root, and must lie inside it.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum PreviewPath {
    Today(String),
    /// The file as it was, by the name that a link's trace gives.
    Earlier {
        path: String,
        copy: String,
    },
}

/// A file, and what there is to show of it.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewedFile {
    pub absolute_path: String,
    /// From the root, with symlinks resolved, as changes on disk name it.
    pub relative_path: String,
    pub content: Preview,
}
