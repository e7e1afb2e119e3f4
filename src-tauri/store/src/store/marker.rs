//! A small file beside sled that says what the store should hold.
//!
//! A truncated sled opens as an older or an empty one, and only a count kept outside can tell.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use lectern_model::{Code, Result};
use serde::{Deserialize, Serialize};

use super::{DB, replace_file, unwritable};

pub const FILE: &str = "format.json";
const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
pub struct Marker {
    version: u64,
    #[serde(default)]
    pub commits: u64,
    /// The size of sled's main file.
    #[serde(default)]
    pub bytes: u64,
    /// After a clean close, the sizes and times of sled's files.
    #[serde(default)]
    seal: Option<String>,
}

impl Marker {
    /// Gives nothing if there is none that can be read.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let json = match std::fs::read(folder.join(FILE)) {
            Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
                return Err(denied(folder, &error));
            }
            read => read.unwrap_or_default(),
        };
        let json: serde_json::Value = serde_json::from_slice(&json).unwrap_or_default();
        // Before the other fields, which a newer format may have changed.
        match json["version"].as_u64() {
            Some(version) if version > VERSION => Err(Code::Store.because(format!(
                "The store in {} has format {version}, from a newer Lectern. Update Lectern to \
                 open it.",
                folder.display(),
            ))),
            _ => Ok(serde_json::from_value(json).ok()),
        }
    }

    /// After a commit, which makes the store one of this format.
    pub fn write(folder: &Path, commits: u64) -> Result<()> {
        Self::put(folder, VERSION, commits, None)
    }

    /// At a clean close. A store that was only read keeps its format.
    pub fn seal(folder: &Path, commits: u64) -> Result<()> {
        let unchanged = Self::read(folder)?.filter(|marker| marker.commits == commits);
        let version = unchanged.map_or(VERSION, |marker| marker.version);
        Self::put(folder, version, commits, fingerprint(folder))
    }

    fn put(folder: &Path, version: u64, commits: u64, seal: Option<String>) -> Result<()> {
        let bytes = folder.join(DB).join("db").metadata().map_or(0, |file| file.len());
        let marker = Self { version, commits, bytes, seal };
        replace_file(&folder.join(FILE), &serde_json::to_vec(&marker).map_err(unwritable)?)
    }

    /// Whether sled's files are as a clean close left them.
    pub fn is_sealed(&self, folder: &Path) -> bool {
        self.seal.is_some() && self.seal == fingerprint(folder)
    }
}

/// As after Lectern has once been run with sudo. The store is whole, and must not be rebuilt.
pub fn denied(folder: &Path, cause: &std::io::Error) -> lectern_model::Error {
    Code::Store.because(format!(
        "Lectern cannot use its store in {}: {cause}. Check the owner and the permissions of the \
         files there.",
        folder.display()
    ))
}

fn fingerprint(folder: &Path) -> Option<String> {
    let describe = |file: std::io::Result<std::fs::DirEntry>| {
        let stat = file.ok()?.metadata().ok()?;
        Some(format!("{}@{}.{}", stat.len(), stat.ctime(), stat.ctime_nsec()))
    };
    let mut files: Vec<_> =
        folder.join(DB).read_dir().ok()?.map(describe).collect::<Option<_>>()?;
    files.sort();
    Some(files.join(" "))
}
