//! A draft can be huge, and changes at each key, so it is a file of its own in its session's folder.

use std::io::ErrorKind;
use std::path::Path;

use lectern_model::{Code, Draft, Result};

use crate::store::replace_file;

const FILE: &str = "draft.json";

/// Empty if the session's `folder` has none.
pub fn read_draft(folder: &Path) -> Result<Draft> {
    let path = folder.join(FILE);
    let read = std::fs::read(&path).and_then(|json| Ok(serde_json::from_slice(&json)?));
    read.or_else(|error| match error.kind() {
        ErrorKind::NotFound => Ok(Draft::default()),
        _ => Err(Code::Store
            .because(format!("Cannot read {}: {error}. Check its permissions.", path.display()))),
    })
}

pub fn write_draft(draft: &Draft, folder: &Path) -> Result<()> {
    let json = serde_json::to_vec(draft).map_err(|error| Code::Internal.because(error))?;
    replace_file(&folder.join(FILE), &json)
}
