//! Which parts of an uncommitted file some turns, or some landings, changed.

use std::path::Path;

use lectern_files::snapshot::{Authorship, History, Snapshots};
use lectern_git::commit::{Change, PartKind};
use lectern_model::{LineOrigin, LineRuns, Result};
use lectern_text::diff::{Blame, Picked};

/// One history's share of a file.
#[derive(Default)]
pub(super) struct Share {
    /// For each of the file's parts. Empty if it has no share.
    pub parts: Vec<LineRuns>,
    /// It leaves something out that changed in its turns, since another session ran then too.
    pub has_doubt: bool,
}

/// `path` is the change's, from `root`.
pub(super) fn share(
    store: &Snapshots,
    history: &History<LineOrigin>,
    root: &Path,
    path: &str,
    change: &Change,
) -> Result<Share> {
    if !history.touches(path) {
        return Ok(Share::default());
    }
    let mut has_doubt = false;
    let mut is_own = |origin: Option<&LineOrigin>| {
        let is_doubtful = origin.is_some_and(|it| it.authorship == Authorship::MaybeAnotherSession);
        has_doubt |= is_doubtful;
        origin.is_some() && !is_doubtful
    };
    let mut lines = Picked::default();
    if let Ok(edit) = &change.content {
        let Blame { added, removed } = store.blame(history, path, &edit.old, &edit.new)?;
        lines.added = added.iter().map(|it| is_own(it.as_ref())).collect();
        lines.removed = removed.iter().map(|it| is_own(it.as_ref())).collect();
        edit.pair_rewrites(&mut lines);
    }
    let mut parts = Vec::new();
    for part in &change.parts {
        let is_whole_own = match part.kind {
            PartKind::Whole => is_own(store.last_change(history, root, path)?.as_ref()),
            PartKind::Rename => is_own(history.creator(path)),
            PartKind::Mode => is_own(history.mode_changer(path)),
            PartKind::Lines(_) => false,
        };
        parts.push(runs(&part.kind.flags(&lines, is_whole_own)));
    }
    Ok(Share { parts, has_doubt })
}

pub(super) fn runs(flags: &[bool]) -> LineRuns {
    let mut end = 0;
    let run = |same: &[bool]| {
        let start = end;
        end += same.len() as u32;
        same[0].then_some((start, end))
    };
    flags.chunk_by(|a, b| a == b).filter_map(run).collect()
}
