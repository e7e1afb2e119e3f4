//! How a checkout stands, from one `git status`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Result;
use crate::run::{Git, fields, split, text};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BranchStatus {
    /// Nothing while `HEAD` is detached.
    pub branch: Option<String>,
    /// Nothing before the first commit.
    pub commit: Option<String>,
    /// Such as "origin/main". Nothing if there is none, or it is gone.
    pub upstream: Option<String>,
    /// Of the upstream, or with none, of every remote.
    pub ahead: u32,
    pub behind: u32,
    /// The files under the folder that are changed, staged or untracked.
    pub uncommitted: u32,
    /// Those of them that have conflicts.
    pub conflicts: u32,
    pub is_merging: bool,
}

impl Git {
    /// Like [`Self::status`], it fetches nothing and runs none of the repository's own filters.
    pub fn branch_status(&self) -> Result<BranchStatus> {
        let git = self.without_own_filters()?.offline();
        let format = ["status", "--porcelain=v2", "-z", "--branch", "--ahead-behind"];
        let scope =
            ["--untracked-files=all", "--no-renames", "--ignore-submodules=dirty", "--", "."];
        let printed = git.run(&[&format[..], &scope].concat())?;
        let (mut status, mut upstream) = (BranchStatus::default(), None);
        for record in fields(&printed) {
            let (kind, rest) = split(record, b' ');
            if kind != b"#" {
                status.uncommitted += 1;
                status.conflicts += u32::from(kind == b"u");
                continue;
            }
            let (key, value) = split(rest, b' ');
            let value = text(value);
            match key {
                b"branch.oid" if value != "(initial)" => status.commit = Some(value),
                b"branch.head" if value != "(detached)" => status.branch = Some(value),
                b"branch.upstream" => upstream = Some(value),
                b"branch.ab" => {
                    let mut counts = value.split(['+', '-', ' ']).flat_map(str::parse);
                    status.ahead = counts.next().unwrap_or(0);
                    status.behind = counts.next().unwrap_or(0);
                    status.upstream = upstream.take();
                }
                _ => {}
            }
        }
        if status.upstream.is_none()
            && status.commit.is_some()
            && !git.line(&["for-each-ref", "--count=1", "refs/remotes"])?.is_empty()
        {
            status.ahead = git.count_commits(&["HEAD", "--not", "--remotes"])?;
        }
        status.is_merging = git.own_path("MERGE_HEAD")?.exists();
        Ok(status)
    }

    /// Where git keeps this checkout's `HEAD` and index, and where it keeps the branches.
    pub fn own_folders(&self) -> Result<[PathBuf; 2]> {
        Ok([self.printed_path(&["rev-parse", "--absolute-git-dir"])?, self.common_folder()?])
    }

    /// Whether `branch` is the one that used to be called `former`.
    pub fn was_renamed(&self, former: &str, branch: &str) -> bool {
        let (name, entry) =
            (format!("refs/heads/{branch}"), format!("renamed refs/heads/{former} to"));
        let log = || self.line(&["log", "-g", "--no-show-signature", "--format=%gs", &name, "--"]);
        self.commit(&format!("refs/heads/{former}")).is_none()
            && log().is_ok_and(|log| log.contains(&entry))
    }
}
