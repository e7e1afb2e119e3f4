//! A small file beside sled that says what the store should hold.
//!
//! A truncated sled opens as an older or an empty one, and only a count kept outside can tell.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{decode, replace_file, unreadable, unwritable};
use crate::error::{Code, Result};

const FILE: &str = "format.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Marker {
    version: u32,
    #[serde(default)]
    pub commits: u64,
}

impl Marker {
    pub fn new(commits: u64) -> Self {
        Self { version: VERSION, commits }
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let marker: Self = match std::fs::read(folder.join(FILE)) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Self::new(0),
            read => decode(&read.map_err(unreadable)?)?,
        };
        if marker.version > VERSION {
            return Err(Code::Store.because(format!(
                "The store in {} has format {}, from a newer Lectern. Update Lectern to open it.",
                folder.display(),
                marker.version
            )));
        }
        Ok(marker)
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        replace_file(&folder.join(FILE), &serde_json::to_vec(self).map_err(unwritable)?)
    }
}
