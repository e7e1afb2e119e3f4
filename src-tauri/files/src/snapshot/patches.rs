//! Plays Codex's patches backwards from the end of a turn.
//!
//! Where that leads to the earlier snapshot, the patches explain the change. Where the earlier
//! snapshot ignored the file, it recovers what the file held, however soon Codex wrote to it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use lectern_text::diff::unapply;

use super::objects::{Objects, Snapshot};
use super::tree::{Content, Entry, Hash, label};
use super::{Result, UndoObstacle, real_if_gone};

/// One file's part of a patch that Codex has applied. Paths are absolute.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AppliedPatch {
    Add { path: PathBuf, content: String },
    Delete { path: PathBuf, content: String },
    Update { path: PathBuf, moved_to: Option<PathBuf>, hunks: String },
}

impl AppliedPatch {
    /// Where the file is afterwards, if anywhere.
    pub(super) fn result(&self) -> &Path {
        match self {
            Self::Update { moved_to: Some(path), .. } => path,
            Self::Add { path, .. } | Self::Delete { path, .. } | Self::Update { path, .. } => path,
        }
    }
}

/// The patches inside `root`, with their paths made relative to it.
pub(super) fn inside(root: &Path, patches: &[AppliedPatch]) -> Vec<AppliedPatch> {
    let make_relative = |path: &mut PathBuf| {
        let relative = real_if_gone(path)?.strip_prefix(root).ok()?.to_owned();
        *path = relative.to_str()?.into();
        Some(())
    };
    let patches = patches.iter().cloned().filter_map(|mut patch| {
        match &mut patch {
            AppliedPatch::Update { path, moved_to: Some(to), .. } => {
                make_relative(path).and(make_relative(to))?
            }
            AppliedPatch::Add { path, .. }
            | AppliedPatch::Delete { path, .. }
            | AppliedPatch::Update { path, .. } => make_relative(path)?,
        }
        Some(patch)
    });
    patches.collect()
}

enum State {
    Holds(Vec<u8>),
    Absent,
    /// A patch put a file here, and does not say whether it replaced one.
    Overwritten,
    Unknown,
}

/// The earlier tree with the recovered files added, and the files that the patches explain.
pub(super) fn explain(
    objects: &Objects,
    before: &Snapshot,
    after: &Snapshot,
    patches: &[AppliedPatch],
) -> Result<(Hash, BTreeSet<String>)> {
    let (mut edits, mut explained) = (BTreeMap::new(), BTreeSet::new());
    for (path, state) in rewind(objects, after.tree, patches)? {
        let (old, new) = (objects.entry(before.tree, path)?, objects.entry(after.tree, path)?);
        let ignored = old.filter(|old| old.obstacle() == Some(UndoObstacle::Ignored));
        let born = new.and_then(|new| new.stamp?.born);
        let recovered = match (state, ignored) {
            (State::Holds(bytes), Some(old)) => {
                // An entry with no stamp was never seen, and its mode is only a safe guess.
                let seen = if old.stamp.is_some() { old } else { new.unwrap_or(old) };
                let content = Content::File(objects.put(&bytes)?);
                Some(Entry { content, ..seen })
            }
            (State::Overwritten, Some(Entry { stamp: None, .. }))
                if born.is_some_and(|born| born >= before.started) =>
            {
                None
            }
            (state, _) => {
                let agrees = match state {
                    State::Holds(bytes) => {
                        old.and_then(|old| old.blob()) == Some(blake3::hash(&bytes).into())
                    }
                    State::Overwritten => true,
                    State::Absent | State::Unknown => false,
                };
                explained.extend(agrees.then(|| label(path)));
                continue;
            }
        };
        explained.insert(label(path));
        name_neighbours(objects, before.tree, after.tree, path, &mut edits)?;
        edits.insert(path.to_owned(), recovered);
    }
    let tree = if edits.is_empty() { before.tree } else { objects.edit(before.tree, &edits)? };
    // What a command has put in the place of a deleted file is no patch's work.
    let last: BTreeMap<_, _> = patches.iter().map(|patch| (patch.result(), patch)).collect();
    for (path, patch) in last {
        if matches!(patch, AppliedPatch::Delete { .. })
            && objects.entry(after.tree, path)?.is_some()
        {
            explained.remove(&label(path));
        }
    }
    Ok((tree, explained))
}

/// What a file held before the patches, if they changed it and that can be told.
pub(super) fn before(
    objects: &Objects,
    after: Hash,
    patches: &[AppliedPatch],
    path: &Path,
) -> Result<Option<Vec<u8>>> {
    Ok(match rewind(objects, after, patches)?.remove(path) {
        Some(State::Holds(bytes)) => Some(bytes),
        _ => None,
    })
}

fn rewind<'a>(
    objects: &Objects,
    after: Hash,
    patches: &'a [AppliedPatch],
) -> Result<BTreeMap<&'a Path, State>> {
    let mut states = BTreeMap::new();
    for patch in patches.iter().rev() {
        let result = match states.remove(patch.result()) {
            Some(state) => state,
            None => match objects.entry(after, patch.result())?.map(|entry| entry.content) {
                Some(Content::File(hash)) => State::Holds(objects.get(&hash)?),
                Some(_) => State::Unknown,
                None => State::Absent,
            },
        };
        let (path, earlier) = match (patch, result) {
            (AppliedPatch::Add { path, content }, State::Holds(now))
                if now == content.as_bytes() =>
            {
                (path.as_path(), State::Overwritten)
            }
            // The patch holds the whole file, whatever has been put in its place since.
            (AppliedPatch::Delete { path, content }, _) => {
                (path.as_path(), State::Holds(content.clone().into()))
            }
            (AppliedPatch::Update { path, hunks, .. }, State::Holds(now)) => {
                states.insert(patch.result(), State::Overwritten);
                (path.as_path(), unapply(&now, hunks).map_or(State::Unknown, State::Holds))
            }
            _ => (patch.result(), State::Unknown),
        };
        states.insert(path, earlier);
    }
    Ok(states)
}

/// Putting a file in an ignored folder gives that folder a listing. Everything else that is there
/// now must be in it as unknown, or it would look newly created.
fn name_neighbours(
    objects: &Objects,
    before: Hash,
    after: Hash,
    path: &Path,
    edits: &mut BTreeMap<PathBuf, Option<Entry>>,
) -> Result<()> {
    let folders: Vec<_> = path.ancestors().skip(1).collect();
    for folder in folders.into_iter().rev() {
        let skipped = objects.entry(before, folder)?.and_then(|old| old.obstacle());
        let Some((why, now)) = skipped.zip(objects.entry(after, folder)?) else { continue };
        for (name, entry) in objects.tree(&now.children())? {
            let content = Content::Skipped { why, is_folder: entry.is_folder() };
            edits.entry(folder.join(name)).or_insert(Some(Entry::new(content, entry.mode)));
        }
    }
    Ok(())
}
