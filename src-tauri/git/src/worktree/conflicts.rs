//! The conflicts that an update leaves in a worktree.
//!
//! The disk says what is settled, so a choice, an editor and the agent all count alike. Lines that
//! conflict are settled when their markers are gone. Any other file stays as the worktree had it,
//! and is settled when a side is chosen or the file changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::journal::{Journal, WrittenPart};
use super::merge::Merged;
use super::trees::{edited, label};
use super::{Worktree, markers};
use crate::error::Result;
use crate::run::Git;

/// A file that the last update left in conflict. Its path is from the top of the repository.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ConflictedFile")]
pub struct Conflict {
    pub path: String,
    pub kind: ConflictKind,
    pub is_settled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ConflictKind {
    /// The file has both sides, between markers.
    Lines,
    /// The two cannot be blended, as with a binary file, or a file and a folder.
    Whole,
    /// Only this side has the file, since the other deleted or moved it.
    OnlyInWorktree,
    OnlyInWorkspace,
}

/// As the journal has it. Its path is from the top of its own repository.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LeftConflict {
    pub path: String,
    pub kind: ConflictKind,
    version: String,
    pub is_chosen: bool,
}

impl LeftConflict {
    pub fn as_left_in(&self, folder: &Path) -> Self {
        Self { version: version(&folder.join(&self.path)), ..self.clone() }
    }

    fn is_settled(&self, folder: &Path) -> bool {
        let file = folder.join(&self.path);
        match self.kind {
            ConflictKind::Lines => !read(&file).is_some_and(|text| markers::has_markers(&text)),
            _ => self.is_chosen || version(&file) != self.version,
        }
    }
}

/// A plain file's bytes. The agent could point a link anywhere, so none is followed.
pub(super) fn read(file: &Path) -> Option<Vec<u8>> {
    let is_plain = file.is_file() && file.canonicalize().ok()? == file;
    is_plain.then(|| std::fs::read(file).ok())?
}

pub(super) fn version(file: &Path) -> String {
    let bytes = read(file).or_else(|| Some(label(file.read_link().ok()?).into_bytes()));
    bytes.map_or_else(|| file.exists().to_string(), |it| blake3::hash(&it).to_hex().to_string())
}

/// The tree that an update writes for a merge, and the conflicts in it.
pub(super) fn leave(
    git: &Git,
    merged: &Merged,
    before: &str,
    source: &str,
) -> Result<(String, Vec<LeftConflict>)> {
    let mut marked = Vec::new();
    for mut change in git.tree_differences(before, &merged.tree)? {
        let conflicts = merged.conflicts.contains(&change.path);
        let Some(entry) = change.new.as_mut().filter(|it| conflicts && it.is_file()) else {
            continue;
        };
        let text = git.run(&["cat-file", "blob", &entry.id])?;
        let is_pointer = text.starts_with(b"version https://git-lfs");
        if let Some(text) = markers::relabel(&text, &merged.our_label).filter(|_| !is_pointer) {
            entry.id = git.store(&text)?;
            marked.push(change);
        }
    }
    let has_markers: BTreeSet<_> = marked.iter().map(|it| &it.path).collect();
    let left = |file: &PathBuf| {
        let path = label(file);
        let has = |tree: &str| git.object(&format!("{tree}:{path}")).is_some();
        let kind = match (has(before) || git.folder.join(file).exists(), has(source)) {
            _ if has_markers.contains(file) => ConflictKind::Lines,
            (true, false) => ConflictKind::OnlyInWorktree,
            (false, true) => ConflictKind::OnlyInWorkspace,
            (true, true) => ConflictKind::Whole,
            // The old name of a file that each side moved elsewhere.
            (false, false) => return None,
        };
        Some(LeftConflict { path, kind, version: String::new(), is_chosen: false })
    };
    let conflicts = merged.conflicts.iter().filter_map(left).collect();
    Ok((edited(git, &merged.settled_by(git, before)?, &marked)?, conflicts))
}

pub(super) fn listed(own: &Git, journal: &Journal) -> Vec<Conflict> {
    let parts = journal.records.last().into_iter().flat_map(|last| &last.parts);
    let of_part = |part: &WrittenPart| {
        let conflict = |left: &LeftConflict| Conflict {
            path: label(part.prefix.join(&left.path)),
            kind: left.kind,
            is_settled: left.is_settled(&own.folder.join(&part.prefix)),
        };
        part.conflicts.iter().map(conflict).collect::<Vec<_>>()
    };
    parts.flat_map(of_part).collect()
}

pub(super) fn unsettled(own: &Git) -> Result<Vec<String>> {
    let all = listed(own, &Journal::read(own)?).into_iter();
    Ok(all.filter(|it| !it.is_settled).map(|it| it.path).collect())
}

impl Worktree {
    /// Those of the last update, settled or not, unless it has been undone or landed.
    pub fn conflicts(&self, workspace: &Git) -> Result<Vec<Conflict>> {
        let own = self.git(workspace)?;
        Ok(listed(&own, &Journal::read(&own)?))
    }
}
