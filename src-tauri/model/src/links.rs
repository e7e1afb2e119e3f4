//! A file, as the preview shows it.

use lectern_files::preview::Preview;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A file, and what there is to show of it.
#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PreviewedFile {
    pub absolute_path: String,
    /// From the root, with symlinks resolved, as changes on disk name it.
    pub relative_path: String,
    pub content: Preview,
}
