//! One folder's children, for a tree that opens a folder at a time.

use std::collections::HashSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::walk::walk;
use super::{MAX_ENTRIES, join, split};
use crate::error::{LinkError, LinkErrorCode};
use crate::label::label;
use crate::root::Root;

/// A child of a folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FolderEntry {
    pub name: String,
    /// From the root.
    pub path: String,
    /// Also true for a symlink to a folder.
    pub is_folder: bool,
    pub is_ignored: bool,
}

/// The children of `folder` as they are on disk now: folders first, then by name, and never `.git`.
/// It needs no index, so it never waits for one.
pub fn children(
    root: &Root,
    folder: &Path,
    with_ignored: bool,
) -> Result<Vec<FolderEntry>, LinkError> {
    let real = root.confine(folder)?;
    let real_path = root.relative(&real).unwrap_or_default();
    let listings = walk(root, MAX_ENTRIES, &|above| Path::new(&*real_path).starts_with(above));
    let kept = listings.get(&*real_path).into_iter().flatten();
    let kept: HashSet<&str> = kept.map(|entry| split(&entry.path).1).collect();

    // Under the name that was asked for, so that a symlinked folder's children stay below it.
    let asked: std::path::PathBuf = root.path().join(folder).components().collect();
    let asked = root.relative(&asked).unwrap_or_else(|| real_path.clone());
    let unreadable = |error: std::io::Error| {
        LinkError::from(LinkErrorCode::ExecFailed)
            .with_remedy(format!("Cannot list it: {error}. Check its permissions."))
    };
    let mut entries = Vec::new();
    for entry in real.read_dir().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = label(entry.file_name().as_ref()).into_owned();
        let is_ignored = !kept.contains(&*name);
        if name != ".git" && (with_ignored || !is_ignored) {
            let is_folder = (entry.file_type())
                .is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && entry.path().is_dir()));
            entries.push(FolderEntry { path: join(&asked, &name), name, is_folder, is_ignored });
        }
    }
    entries.sort_by_cached_key(|it| (!it.is_folder, it.name.to_lowercase(), it.name.clone()));
    Ok(entries)
}
