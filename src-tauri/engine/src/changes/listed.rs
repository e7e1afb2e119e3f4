//! Undo and redo of one file or hunk of an open list, whatever its scope.

use std::path::Path;

use lectern_files::snapshot::{Comparison, SnapshotError, Snapshots, Span};
use lectern_model::Result;
use lectern_text::diff::{Diff, DiffHunk, DiffLine, DiffRow, revert_hunk};

const PREVIEWED_LINES: usize = 200;

/// How much of its spans an undo takes back.
pub(super) enum Extent {
    All,
    Files(Vec<String>),
    Hunk(String, DiffHunk),
}

/// The span to reverse, and how much of it.
pub(super) fn span_for(
    store: &Snapshots,
    root: &Path,
    all: &Comparison,
    path: &str,
    hunk: Option<DiffHunk>,
    redo: bool,
) -> Result<(Span, Extent)> {
    let span = match &all.span {
        // The whole span tells where an undo could destroy the only copy of something.
        Some(span) if !redo => span.clone(),
        _ => store.span_of(root, all, path, hunk.is_none())?,
    };
    let extent = match hunk {
        Some(hunk) => Extent::Hunk(path.into(), if redo { hunk.reversed() } else { hunk }),
        None => {
            let file = all.files.iter().find(|file| file.path == path);
            let source = file.and_then(|file| file.renamed_from.clone());
            Extent::Files(source.into_iter().chain([path.into()]).collect())
        }
    };
    Ok((if redo { span.reversed() } else { span }, extent))
}

/// The first lines of one hunk with their context, and how many more there are.
pub(super) fn lines_of(
    store: &Snapshots,
    all: &Comparison,
    path: &str,
    hunk: DiffHunk,
) -> Result<(Vec<DiffLine>, u32)> {
    let (old, new) = store.sides(all, path)?;
    let without = revert_hunk(&old, &new, hunk).ok_or(SnapshotError::NoSuchHunk(path.into()))?;
    let diff = Diff::new(path.as_ref(), without, new, Default::default());
    let lines = diff.rows(0..PREVIEWED_LINES).into_iter().filter_map(|row| match row {
        DiffRow::Unified { line, .. } => Some(line),
        _ => None,
    });
    Ok((lines.collect(), diff.row_count().saturating_sub(PREVIEWED_LINES) as u32))
}
