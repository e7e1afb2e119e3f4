//! The diffs of an open list. The window learns how many rows each has, and asks for those in view.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Arc, PoisonError};

use lectern_files::snapshot::Snapshots;
use lectern_model::{Code, DiffRequest, DiffShape, ListId, Result};
use lectern_text::diff;
use lectern_text::diff::{Diff, DiffLine, DiffRow};

use super::lists::{OpenList, Source, open_list};
use super::with_snapshots;
use crate::hub::Engine;

pub(super) const CACHED_DIFFS: NonZeroUsize = NonZeroUsize::new(24).unwrap();
const PAGE_LIMIT: usize = 1000;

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
    pub fn diff(&self, store: &Snapshots, request: DiffRequest) -> Result<Arc<FileDiff>> {
        let mut cache = self.diffs.lock().unwrap_or_else(PoisonError::into_inner);
        let make = |request: &DiffRequest| self.source.diff(store, request).map(Arc::new);
        cache.try_get_or_insert_with_key(request, make).cloned()
    }
}

pub async fn diff_shapes(
    engine: &Engine,
    list: ListId,
    diffs: Vec<DiffRequest>,
) -> Result<Vec<DiffShape>> {
    let list = open_list(engine, list).await?;
    with_snapshots(engine, move |store| {
        diffs.into_iter().map(|request| Ok(list.diff(store, request)?.shape())).collect()
    })
    .await
}

pub async fn diff_rows(
    engine: &Engine,
    list: ListId,
    diff: DiffRequest,
    from: u32,
    count: u32,
) -> Result<Vec<DiffRow>> {
    let list = open_list(engine, list).await?;
    let rows = from as usize..from as usize + PAGE_LIMIT.min(count as usize);
    with_snapshots(engine, move |store| Ok(list.diff(store, diff)?.rows(rows))).await
}
