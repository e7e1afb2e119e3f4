//! The diffs of an open list. The window learns how many rows each has, and asks for those in view.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, PoisonError};

use lectern_files::snapshot::Snapshots;
use lectern_text::diff::{self, Diff, DiffHunk, DiffLine, DiffOptions, DiffRow};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::lists::{OpenList, Source};
use crate::Lectern;
use crate::error::{Code, Result};

const CACHED_DIFFS: usize = 24;
const PAGE_LIMIT: usize = 1000;

/// One file's diff, as the user has arranged it.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
pub struct DiffRequest {
    pub path: String,
    pub options: DiffOptions,
    /// The parts of gaps that were opened, each a start and an end.
    pub expanded: Vec<(u32, u32)>,
}

/// What it takes to lay a diff out without its rows.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DiffShape {
    pub rows: u32,
    pub hunks: Vec<DiffHunk>,
    /// The first row of each hunk.
    pub hunk_rows: Vec<u32>,
}

/// The diffs used last, the latest first.
pub(super) type DiffCache = VecDeque<(DiffRequest, Arc<FileDiff>)>;

pub(super) enum FileDiff {
    Whole(Diff),
    /// From Codex's hunks, which have no more context to show.
    Reported(Vec<DiffLine>),
}

impl FileDiff {
    pub fn shape(&self) -> DiffShape {
        let (rows, hunks, hunk_rows) = match self {
            Self::Whole(diff) => (diff.row_count(), diff.hunks(), diff.hunk_rows()),
            Self::Reported(lines) => (lines.len(), &[][..], &[0][..]),
        };
        let hunk_rows = hunk_rows.iter().map(|&row| row as u32).collect();
        DiffShape { rows: rows as u32, hunks: hunks.to_vec(), hunk_rows }
    }

    fn rows(&self, rows: Range<usize>) -> Vec<DiffRow> {
        match self {
            Self::Whole(diff) => diff.rows(rows),
            Self::Reported(lines) => {
                let lines = lines.iter().take(rows.end).skip(rows.start).cloned();
                lines.map(|line| DiffRow::Unified { line, hunk: None }).collect()
            }
        }
    }
}

impl Source {
    pub fn diff(&self, store: &Snapshots, request: &DiffRequest) -> Result<FileDiff> {
        let DiffRequest { path, options, expanded } = request;
        match self {
            Self::Snapshots(comparison) => {
                let (old, new) = store.sides(comparison, path)?;
                let mut diff = Diff::new(path.as_ref(), old, new, *options);
                for &(start, end) in expanded {
                    diff.expand(start as usize..end as usize);
                }
                Ok(FileDiff::Whole(diff))
            }
            Self::Reported(files) => {
                let absent = || {
                    Code::NotFound
                        .because(format!("{path} is not in this diff. Open the diff again."))
                };
                let (_, hunks) = files.iter().find(|(f, _)| f.path == *path).ok_or_else(absent)?;
                Ok(FileDiff::Reported(diff::from_hunks(path.as_ref(), hunks)))
            }
        }
    }
}

impl OpenList {
    fn diff(&self, store: &Snapshots, request: DiffRequest) -> Result<Arc<FileDiff>> {
        let mut cache = self.diffs.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = cache.iter().position(|(cached, _)| *cached == request);
        let diff = match cached.and_then(|at| cache.remove(at)) {
            Some((_, diff)) => diff,
            None => Arc::new(self.source.diff(store, &request)?),
        };
        cache.truncate(CACHED_DIFFS - 1);
        cache.push_front((request, diff.clone()));
        Ok(diff)
    }
}

impl Lectern {
    pub async fn diff_shapes(&self, list: u32, diffs: Vec<DiffRequest>) -> Result<Vec<DiffShape>> {
        let list = self.with(move |hub| hub.changes.lists.get(list)).await?;
        self.with_snapshots(move |store| {
            diffs.into_iter().map(|request| Ok(list.diff(store, request)?.shape())).collect()
        })
        .await
    }

    pub async fn diff_rows(
        &self,
        list: u32,
        diff: DiffRequest,
        from: u32,
        count: u32,
    ) -> Result<Vec<DiffRow>> {
        let list = self.with(move |hub| hub.changes.lists.get(list)).await?;
        let rows = from as usize..from as usize + PAGE_LIMIT.min(count as usize);
        self.with_snapshots(move |store| Ok(list.diff(store, diff)?.rows(rows))).await
    }
}
