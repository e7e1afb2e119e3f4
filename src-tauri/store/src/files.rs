//! A session's draft, and the diff that Codex last reported. Each can be huge and changes often, so
//! it is a file of its own in the session's folder.

use std::io;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use lectern_model::{Code, Draft, Result};

use crate::store::replace_file;

const DRAFT: &str = "draft.json";
const DIFF: &str = "latest.diff";

/// Empty if the session's `folder` has none.
pub fn read_draft(folder: &Path) -> Result<Draft> {
    read(&folder.join(DRAFT), |path| Ok(serde_json::from_slice(&std::fs::read(path)?)?))
}

pub fn write_draft(draft: &Draft, folder: &Path) -> Result<()> {
    let json = serde_json::to_vec(draft).map_err(|error| Code::Internal.because(error))?;
    replace_file(&folder.join(DRAFT), &json)
}

/// Empty if the session's `folder` has none.
pub fn read_diff(folder: &Path) -> Result<String> {
    read(&folder.join(DIFF), |path| std::fs::read_to_string(path))
}

pub fn write_diff(diff: &str, folder: &Path) -> Result<()> {
    replace_file(&folder.join(DIFF), diff.as_bytes())
}

fn read<T: Default>(path: &Path, read: impl FnOnce(&Path) -> io::Result<T>) -> Result<T> {
    read(path).or_else(|error| match error.kind() {
        NotFound | NotADirectory => Ok(T::default()),
        _ => Err(Code::Store
            .because(format!("Cannot read {}: {error}. Check its permissions.", path.display()))),
    })
}
