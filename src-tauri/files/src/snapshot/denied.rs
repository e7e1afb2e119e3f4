//! What a permission profile denies is never copied, since a sandbox can usually read the store.
//!
//! Every root has the one store, so what is denied to any of them is left out of all.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::UndoObstacle::Denied;
use super::objects::{self, Objects};
use super::tree::{Content, Hash};
use super::{Result, SnapshotError, Snapshots, real};

/// The paths and globs that each root's profile denied when it was last asked.
type Patterns = BTreeMap<OsString, BTreeSet<String>>;

#[derive(Default)]
pub(super) struct Denials {
    patterns: Patterns,
    rules: Vec<Rule>,
}

/// A pattern, cut after the last of its folders that exists, whose symlinks are resolved.
struct Rule {
    base: PathBuf,
    rest: PathBuf,
    glob: Gitignore,
}

impl Rule {
    fn new(pattern: &str) -> Option<Self> {
        let pattern = Path::new(pattern);
        let (base, rest) = pattern.ancestors().find_map(|existing| {
            Some((existing.canonicalize().ok()?, pattern.strip_prefix(existing).ok()?))
        })?;
        let mut glob = GitignoreBuilder::new(".");
        let glob = glob.add_line(None, &format!("/{}", rest.display())).and_then(|it| it.build());
        // What is no glob is still a path.
        Some(Self { base, rest: rest.into(), glob: glob.unwrap_or_else(|_| Gitignore::empty()) })
    }

    fn covers(&self, path: &Path) -> bool {
        path.strip_prefix(&self.base).is_ok_and(|path| {
            let mut names = path.ancestors().filter(|path| path.file_name().is_some());
            path.starts_with(&self.rest) || names.any(|it| self.glob.matched(it, true).is_ignore())
        })
    }
}

impl Denials {
    pub fn load(objects: &Objects) -> Result<Self> {
        match objects::load(&objects.folder.join("denied")) {
            // Each root's are given again before its next turn.
            Err(SnapshotError::Gone) => Ok(Self::default()),
            patterns => Self::new(patterns?, objects),
        }
    }

    fn new(patterns: Patterns, objects: &Objects) -> Result<Self> {
        let store = real(&objects.folder)?;
        let all: BTreeSet<_> = patterns.values().flatten().collect();
        // One that denies the store itself, as that of a whole home folder does, hides its copies.
        let rules = all.into_iter().filter_map(|it| Rule::new(it)).filter(|it| !it.covers(&store));
        Ok(Self { rules: rules.collect(), patterns })
    }

    fn cover(&self, path: &Path) -> bool {
        self.rules.iter().any(|rule| rule.covers(path))
    }

    /// Whether anything in `folder` can be denied.
    fn reach(&self, folder: &Path) -> bool {
        self.rules.iter().any(|it| it.base.starts_with(folder) || folder.starts_with(&it.base))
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

        let denials = Denials::new(all, &self.objects)?;
        if is_new {
            self.erase(&denials)?;
        }
        let note = self.objects.folder.join("denied");
        objects::write(&note, &objects::encode(&denials.patterns), false)?;
        *self.denials.write().unwrap_or_else(PoisonError::into_inner) = denials;
        Ok(())
    }

    pub(super) fn is_denied(&self, path: &Path) -> bool {
        self.denials.read().unwrap_or_else(PoisonError::into_inner).cover(path)
    }

    /// Rewrites every snapshot as if these denials had always held.
    fn erase(&self, denials: &Denials) -> Result<()> {
        let mut eraser = Eraser { objects: &self.objects, denials, done: HashMap::new() };
        for id in self.objects.ids()? {
            let rewritten = self.objects.snapshot(id).and_then(|mut snapshot| {
                let tree = eraser.tree(&snapshot.root, snapshot.tree)?;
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
    denials: &'a Denials,
    /// Snapshots share most of their trees.
    done: HashMap<(PathBuf, Hash), Hash>,
}

impl Eraser<'_> {
    fn tree(&mut self, folder: &Path, hash: Hash) -> Result<Hash> {
        if !self.denials.reach(folder) {
            return Ok(hash);
        }
        if let Some(&done) = self.done.get(&(folder.into(), hash)) {
            return Ok(done);
        }
        let mut tree = self.objects.tree(&hash)?;
        for (name, entry) in &mut tree {
            let path = folder.join(name);
            entry.content = match entry.content {
                Content::Skipped { .. } => continue,
                _ if self.denials.cover(&path) => Content::Skipped {
                    why: entry.obstacle().unwrap_or(Denied),
                    is_folder: entry.is_folder(),
                },
                Content::Folder(inner) => Content::Folder(self.tree(&path, inner)?),
                content => content,
            };
        }
        let erased = self.objects.put_tree(&tree)?;
        self.done.insert((folder.into(), hash), erased);
        Ok(erased)
    }
}
