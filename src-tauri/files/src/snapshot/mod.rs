//! What a turn changed on disk, and how to take it back.
//!
//! A snapshot is a tree of content-addressed objects in Lectern's own data folder. It also names
//! what it left out, so that "not captured" is never mistaken for "did not exist". Two snapshots
//! make a [`Span`], which can be compared or undone. An undo is a span too: undoing it is redo.
//!
//! Every call blocks, and any thread may make it.

mod apply;
mod checkout;
mod compare;
mod denied;
mod difference;
mod disk;
mod flush;
mod forget;
mod git;
mod history;
mod listed;
mod losses;
mod objects;
mod packs;
mod past;
mod patches;
mod plan;
mod prune;
mod renames;
mod repository;
mod risks;
mod rules;
mod scan;
#[cfg(test)]
mod tests;
mod tree;
mod writing;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};
use std::{fs, io};

use lectern_git::Git;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use apply::{LastUndo, UndoOutcome};
pub use compare::{Authorship, ChangedFile, ChangedFileForm, ChangedFileKind, Comparison};
pub use history::History;
pub use listed::{UndoneFile, fingerprint};
pub use objects::SnapshotId;
use objects::{GitState, Objects, Snapshot};
pub use past::Past;
pub use patches::AppliedPatch;
pub use plan::{UndoAction, UndoFile, UndoPlan, UntouchedFile};
pub use repository::{GitHead, HeadMove};
pub use risks::UndoRisk;

/// Why a snapshot, a comparison or an undo could not be made.
#[derive(Debug, thiserror::Error)]
pub enum SnapshotError {
    #[error("This folder holds more than {0}, too much to snapshot. Open a smaller one for undo.")]
    RootTooLarge(String),
    #[error("The folder {} was moved, renamed or deleted. Put it back, or choose \"Locate folder\".", .0.display())]
    RootGone(PathBuf),
    #[error(
        "The snapshot for this was removed to save space, or is damaged. Use git to see or revert these changes."
    )]
    Gone,
    #[error(
        "{0} is not one of these changes, or its contents were not captured. Open the file itself."
    )]
    NotCaptured(String),
    #[error("That change is not part of {0}. Open its diff again.")]
    NoSuchHunk(String),
    #[error("{0} is a submodule. Check out its earlier commit with git.")]
    Submodule(String),
    #[error(
        "Git passes {path} through the filter {filter}, which Lectern does not run. Use `git restore` on it, or undo the turn that changed it."
    )]
    Filtered { path: String, filter: String },
    #[error(
        "Git could not list the uncommitted changes. See that `git status` works here. It said: {0}"
    )]
    Git(String),
    #[error("Could not use {}: {}. Check its permissions and the free space.", path.display(), source.kind())]
    Io { path: PathBuf, source: io::Error },
}

type Result<T, E = SnapshotError> = std::result::Result<T, E>;

fn at(path: &Path) -> impl FnOnce(io::Error) -> SnapshotError {
    move |source| SnapshotError::Io { path: path.into(), source }
}

/// A root with its symlinks resolved.
fn real(root: &Path) -> Result<PathBuf> {
    fs::canonicalize(root).map_err(|error| match disk::is_absent(&error) {
        true => SnapshotError::RootGone(root.into()),
        false => at(root)(error),
    })
}

/// `path` with the symlinks resolved in as much of it as exists.
fn real_if_gone(path: &Path) -> Option<PathBuf> {
    path.ancestors().find_map(|existing| {
        let rest = path.strip_prefix(existing).ok()?;
        Some(existing.canonicalize().ok()?.join(rest).iter().collect())
    })
}

/// Why undo leaves a file alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum UndoObstacle {
    Ignored,
    TooLarge,
    /// It could not be read, or is a socket, a pipe or a device.
    Unreadable,
    /// It was moved here from a place that was not captured, so this may be its only copy.
    MovedIn,
    /// Later changes are in the way.
    Conflict,
    ChangedAfterPreview,
    /// The system refused, as it does when the disk is full.
    Failed,
    /// A permission profile denies it to the agent, which could read a copy.
    Denied,
}

/// How much is captured and kept.
#[derive(Debug, Clone, Copy)]
pub struct SnapshotLimits {
    /// A larger file is listed when it changes, but cannot be restored.
    pub file_bytes: u64,
    /// A root with more files and folders, or more bytes to capture, is refused.
    pub root_files: u64,
    pub root_bytes: u64,
    /// An ignored file outside ignored folders is kept up to this size, the smallest first,
    pub ignored_file_bytes: u64,
    /// until those of a root take this much room.
    pub ignored_bytes: u64,
    /// What [`Snapshots::prune`] holds the store to.
    pub store_bytes: u64,
}

impl Default for SnapshotLimits {
    fn default() -> Self {
        Self {
            file_bytes: 16 << 20,
            root_files: 250_000,
            root_bytes: 2 << 30,
            ignored_file_bytes: 1 << 20,
            ignored_bytes: 64 << 20,
            store_bytes: 5 << 30,
        }
    }
}

impl SnapshotLimits {
    fn admit(&self, files: u64, bytes: u64) -> Result<()> {
        if files > self.root_files {
            Err(SnapshotError::RootTooLarge(format!("{} files", self.root_files)))
        } else if bytes > self.root_bytes {
            Err(SnapshotError::RootTooLarge(format!("{} MiB", self.root_bytes >> 20)))
        } else {
            Ok(())
        }
    }

    /// How much of a file of this size is copied.
    fn cost(&self, size: u64) -> u64 {
        if size <= self.file_bytes { size } else { 0 }
    }
}

/// A root at two moments.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub before: SnapshotId,
    pub after: SnapshotId,
    /// The files whose change is wholly explained by Codex's patches.
    pub patched: BTreeSet<String>,
    /// For the caller to set: another session was running in this root at the time.
    pub shared: bool,
}

impl Span {
    /// With nothing known of who made the changes.
    pub fn between(before: SnapshotId, after: SnapshotId) -> Self {
        Self { before, after, patched: BTreeSet::new(), shared: false }
    }

    /// The same two moments, the other way round.
    pub fn reversed(self) -> Self {
        Self { before: self.after, after: self.before, ..self }
    }
}

/// A turn's changes.
#[derive(Debug)]
pub struct Turn {
    /// Its own, as if any checkout had come before them.
    pub span: Span,
    /// Those that git made when it moved `HEAD`.
    pub checkout: Option<Span>,
}

/// The store. Open one for each data folder.
pub struct Snapshots {
    objects: Objects,
    limits: SnapshotLimits,
    /// Never captured, even inside a root: undo must not roll back Lectern's own files.
    data_folder: PathBuf,
    git: Git,
    tracked: rules::TrackedCache,
    repositories: repository::RepositoryCache,
    denials: RwLock<denied::Denials>,
    /// The roots whose cached objects have been checked since launch, and so since any power cut.
    checked: Mutex<BTreeSet<PathBuf>>,
    /// Shared while objects wait for a snapshot to refer to them; exclusive while any are removed.
    writing: RwLock<()>,
    undoing: Mutex<()>,
}

impl Snapshots {
    /// Opens or creates `snapshots` in `data_folder`, and tidies up after an undo that was cut off.
    pub fn open(data_folder: &Path, limits: SnapshotLimits) -> Result<Self> {
        let objects = Objects::open(&data_folder.join("snapshots"))?;
        let store = Self {
            denials: denied::Denials::load(&objects)?.into(),
            objects,
            limits,
            data_folder: fs::canonicalize(data_folder).map_err(at(data_folder))?,
            git: Git::default(),
            tracked: Default::default(),
            repositories: Default::default(),
            checked: Default::default(),
            writing: Default::default(),
            undoing: Default::default(),
        };
        if let Err(error) = store.remove_drafts() {
            tracing::warn!(%error, "could not tidy up after an interrupted undo");
        }
        Ok(store)
    }

    /// Runs git with the environment that `git` has.
    pub fn with_git(self, git: Git) -> Self {
        Self { git, ..self }
    }

    /// Snapshots `root`. Only files that changed since its last snapshot are read, so take one in
    /// the background when a root opens, and the one before a message is quick.
    pub fn take(&self, root: &Path) -> Result<SnapshotId> {
        let _writing = self.writing.read();
        Ok(self.capture(real(root)?, BTreeSet::new())?.0)
    }

    /// Ends a turn with a second snapshot. `patches` are those that Codex applied, in order: they
    /// tell who changed what, and what an ignored file held before.
    pub fn finish(&self, before: SnapshotId, patches: &[AppliedPatch]) -> Result<Turn> {
        let _writing = self.writing.read();
        let earlier = self.objects.snapshot(before)?;
        let patches = patches::inside(&earlier.root, patches);
        let mut extra = earlier.extra.clone();
        extra.extend(patches.iter().map(|patch| patch.result().to_owned()));
        let (after, later) = self.capture(earlier.root.clone(), extra)?;
        let (start, checked_out) = (before, self.check_out(&earlier, &later)?);
        let before = checked_out.as_ref().map_or(Ok(start), |it| self.objects.add(it))?;
        let checkout = (before != start).then(|| Span::between(start, before));
        let earlier = checked_out.unwrap_or(earlier);
        let (tree, patched) = patches::explain(&self.objects, &earlier, &later, &patches)?;
        let amended = tree != earlier.tree;
        let before =
            if amended { self.objects.add(&Snapshot { tree, ..earlier })? } else { before };
        Ok(Turn { span: Span { patched, ..Span::between(before, after) }, checkout })
    }

    /// False once pruning has taken the span, which can then be neither shown nor undone.
    pub fn keeps(&self, span: &Span) -> bool {
        self.objects.snapshot(span.before).is_ok() && self.objects.snapshot(span.after).is_ok()
    }

    fn capture(
        &self,
        root: PathBuf,
        mut extra: BTreeSet<PathBuf>,
    ) -> Result<(SnapshotId, Snapshot)> {
        let started = self.objects.clock()?;
        let latest = self.objects.latest(&root);
        extra.extend(latest.iter().flat_map(|latest| latest.extra.clone()));
        extra.retain(|path| root.join(path).symlink_metadata().is_ok());
        let cached = latest.map_or(tree::EMPTY, |latest| latest.tree);
        let checked = || self.checked.lock().unwrap_or_else(PoisonError::into_inner);
        let trusted = checked().contains(&root);
        let scanned = scan::scan(self, &root, &extra, cached, trusted);
        // A root that went before or during the scan is not a root whose files were deleted.
        real(&root)?;
        let (tree, repositories) = scanned?;
        let git = GitState { repositories, tangled: Vec::new() };
        let snapshot = Snapshot { root, tree, started, extra, git };
        let id = self.objects.add(&snapshot)?;
        self.objects.set_latest(&snapshot.root, id)?;
        checked().insert(snapshot.root.clone());
        Ok((id, snapshot))
    }
}
