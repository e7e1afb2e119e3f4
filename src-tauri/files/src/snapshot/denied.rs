//! What a permission profile denies is never copied, since a sandbox can usually read the store.
//!
//! Every root has the one store, so what is denied to any of them is left out of all.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use super::UndoObstacle::Denied;
use super::objects::{self, Layout, Objects};
use super::tree::{Content, Hash};
use super::{Result, SnapshotError, Snapshots, real};
use crate::denied::DeniedPaths;

/// The paths and globs that each root's profile denied when it was last asked.
type Patterns = BTreeMap<OsString, BTreeSet<String>>;

#[derive(Default)]
pub(super) struct Denials {
    patterns: Patterns,
    paths: DeniedPaths,
}

impl Denials {
    pub fn load(objects: &Objects) -> Result<Self> {
        match objects::load(&objects.folder.join("denied")) {
            // Each root's are given again before its next turn.
            Err(SnapshotError::Gone) => Ok(Self::default()),
            patterns => patterns.map(Self::new),
        }
    }

    fn new(patterns: Patterns) -> Self {
        let paths = DeniedPaths::new(BTreeSet::from_iter(patterns.values().flatten()));
        Self { patterns, paths }
    }
}

impl Snapshots {
    /// Sets the absolute paths and globs that the profile of `root` denies. Once this returns, the
    /// store holds no copy of them, from any root or any earlier snapshot.
    pub fn deny(&self, root: &Path, patterns: &[String]) -> Result<()> {
        let (root, wanted) = (real(root)?.into_os_string(), BTreeSet::from_iter(patterns.to_vec()));
        let known = || self.denials.read().unwrap_or_else(PoisonError::into_inner).patterns.clone();
        if known().remove(&root).unwrap_or_default() == wanted {
            return Ok(());
        }
        let _exclusive = self.writing.write();
        let mut all = known();
        let is_new = wanted.iter().any(|it| !all.values().any(|known| known.contains(it)));
        // What is lifted here may be lifted everywhere. A root that still denies it says so again.
        let lifted = &all.remove(&root).unwrap_or_default() - &wanted;
        all.values_mut().for_each(|known| known.retain(|it| !lifted.contains(it)));
        all.insert(root, wanted);

        let denials = Denials::new(all);
        if is_new {
            self.erase(&denials.paths)?;
        }
        self.keep_denials(denials)
    }

    /// For a root that is gone. Any other that denies the same says so before its next turn.
    pub(super) fn forget_denials(&self, root: &Path) -> Result<()> {
        let known = || self.denials.read().unwrap_or_else(PoisonError::into_inner).patterns.clone();
        if !known().contains_key(root.as_os_str()) {
            return Ok(());
        }
        let _exclusive = self.writing.write();
        let mut all = known();
        all.remove(root.as_os_str());
        self.keep_denials(Denials::new(all))
    }

    fn keep_denials(&self, denials: Denials) -> Result<()> {
        let note = self.objects.folder.join("denied");
        objects::write(&note, &objects::encode(&denials.patterns), false)?;
        *self.denials.write().unwrap_or_else(PoisonError::into_inner) = denials;
        Ok(())
    }

    /// Whether a permission profile keeps `path` from an agent that works in `root`.
    pub fn is_denied(&self, root: &Path, path: &Path) -> bool {
        self.denials.read().unwrap_or_else(PoisonError::into_inner).paths.cover(root, path)
    }

    /// Rewrites every snapshot as if these denials had always held.
    fn erase(&self, denied: &DeniedPaths) -> Result<()> {
        let mut eraser = Eraser { objects: &self.objects, denied, done: HashMap::new() };
        for id in self.objects.ids()? {
            let rewritten = self.objects.snapshot(id).and_then(|mut snapshot| {
                let tree = eraser.tree(&snapshot.root, &snapshot.root, snapshot.tree)?;
                let is_same = std::mem::replace(&mut snapshot.tree, tree) == tree;
                if is_same { Ok(()) } else { self.objects.replace(id, &snapshot) }
            });
            match rewritten {
                // A damaged snapshot keeps no object from the sweep.
                Err(SnapshotError::Gone) => {}
                rewritten => rewritten?,
            }
        }
        self.sweep()
    }
}

struct Eraser<'a> {
    objects: &'a Objects,
    denied: &'a DeniedPaths,
    /// Snapshots share most of their trees.
    done: HashMap<(PathBuf, PathBuf, Hash), Hash>,
}

impl Eraser<'_> {
    fn tree(&mut self, root: &Path, folder: &Path, hash: Hash) -> Result<Hash> {
        if !self.denied.reach(folder) {
            return Ok(hash);
        }
        let key = (root.into(), folder.into(), hash);
        if let Some(&done) = self.done.get(&key) {
            return Ok(done);
        }
        let mut tree = self.objects.tree(&hash)?;
        for (name, entry) in &mut tree {
            let path = folder.join(name);
            entry.content = match entry.content {
                Content::Skipped { .. } => continue,
                _ if self.denied.cover(root, &path) => Content::Skipped {
                    why: entry.obstacle().unwrap_or(Denied),
                    is_folder: entry.is_folder(),
                },
                Content::Folder(inner) => Content::Folder(self.tree(root, &path, inner)?),
                content => content,
            };
        }
        let erased = self.objects.put_tree(&tree, Layout::Loose)?;
        self.done.insert(key, erased);
        Ok(erased)
    }
}
