//! What it takes to undo a worktree's transfers, and the conflicts that the last one left.
//!
//! It lies in git's own folder for the worktree. So it goes when that goes, all of the worktree's
//! sessions share it, and the sandbox cannot write to it.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::conflicts::LeftConflict;
use super::plan::{Transfer, Trees};
use crate::error::{Result, failed_at};
use crate::run::Git;

const KEPT_RECORDS: usize = 20;

pub struct Journal {
    file: PathBuf,
    /// Oldest first.
    pub records: Vec<Record>,
}

/// What a transfer did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "TransferSummary")]
pub struct Summary {
    pub transfer: Transfer,
    pub files: u32,
    pub conflicts: u32,
    /// The branch that moved, and by how many commits.
    pub branch: Option<String>,
    pub commits: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub summary: Summary,
    pub parts: Vec<WrittenPart>,
    pub moved: Option<Moved>,
    /// Our own refs, as they were before.
    pub refs: Vec<SavedRef>,
}

#[derive(Serialize, Deserialize)]
pub struct WrittenPart {
    pub prefix: PathBuf,
    pub trees: Trees,
    pub conflicts: Vec<LeftConflict>,
}

/// The commits that the receiver's branch went between.
#[derive(Serialize, Deserialize)]
pub struct Moved {
    pub from: String,
    pub to: String,
}

#[derive(Serialize, Deserialize)]
pub struct SavedRef {
    /// A submodule has one repository in the worktree, and another in the workspace.
    pub in_worktree: bool,
    pub prefix: PathBuf,
    pub name: String,
    pub object: Option<String>,
}

impl Journal {
    /// `own` is git in the worktree.
    pub fn read(own: &Git) -> Result<Self> {
        let file = own.own_path("lectern-transfers.json")?;
        let records = match std::fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => serde_json::from_slice(&read.map_err(failed_at(&file))?).unwrap_or_else(|error| {
                tracing::warn!(%error, "a worktree's earlier transfers can no longer be undone");
                Vec::new()
            }),
        };
        Ok(Self { file, records })
    }

    pub fn save(&self) -> Result<()> {
        let kept = &self.records[self.records.len().saturating_sub(KEPT_RECORDS)..];
        let json = serde_json::to_vec(kept).map_err(|error| failed_at(&self.file)(error.into()))?;
        replace(&self.file, &json)
    }
}

/// Writes a file whole or not at all. One that is there keeps its mode.
pub fn replace(file: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut draft = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(file))?;
        draft.write_all(bytes)?;
        if let Ok(old) = file.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(file)?;
        Ok(())
    };
    write().map_err(failed_at(file))
}
