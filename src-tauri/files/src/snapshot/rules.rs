//! Which files git would ignore. `.gitignore` counts outside a repository too.

use std::collections::HashMap;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ignore::gitignore::{Gitignore, GitignoreBuilder, gitconfig_excludes_path};
use lectern_git::Git;

use super::tree::Stamp;

/// The sorted paths in a repository's index.
type Tracked = Arc<Vec<Box<[u8]>>>;
/// By repository, for as long as its index stays the same.
pub(super) type TrackedCache = Mutex<HashMap<PathBuf, (Stamp, Tracked)>>;

/// The rules in force in one folder.
#[derive(Clone, Default)]
pub(super) struct Rules {
    /// Weakest first.
    lists: Vec<Arc<Gitignore>>,
    repository: Option<Arc<Repository>>,
}

struct Repository {
    top: PathBuf,
    index: PathBuf,
    tracked: OnceLock<Tracked>,
}

impl Rules {
    /// What a root inherits from a repository around it: nothing, if that ignores the root.
    pub fn above(root: &Path) -> Self {
        let folders: Vec<_> = root.ancestors().collect();
        let top = folders.iter().position(|folder| folder.join(".git").exists()).unwrap_or(0);
        let mut rules = Self::default();
        for depth in (1..=top).rev() {
            rules = rules.enter(folders[depth], depth == top, true);
            if rules.ignores(folders[depth - 1], true) {
                return Self::default();
            }
        }
        rules
    }

    /// The rules inside `folder`. A nested repository starts afresh.
    pub fn enter(&self, folder: &Path, has_git: bool, has_gitignore: bool) -> Self {
        let mut rules = self.clone();
        let mut files = Vec::new();
        if has_git {
            let (own, common) = git_folders(folder);
            files.extend(gitconfig_excludes_path());
            files.push(common.join("info/exclude"));
            let (top, index) = (folder.into(), own.join("index"));
            let repository = Some(Arc::new(Repository { top, index, tracked: OnceLock::new() }));
            rules = Self { lists: Vec::new(), repository };
        }
        files.extend(has_gitignore.then(|| folder.join(".gitignore")));
        for file in files.iter().filter(|file| file.is_file()) {
            let mut builder = GitignoreBuilder::new(folder);
            let bad_lines = builder.add(file);
            let bad_list = builder.build().map(|list| rules.lists.push(Arc::new(list))).err();
            if let Some(error) = bad_lines.or(bad_list) {
                tracing::debug!(%error, "some ignore rules do not apply");
            }
        }
        rules
    }

    pub fn is_in_repository(&self) -> bool {
        self.repository.is_some()
    }

    pub fn ignores(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.lists.iter().rev().map(|list| list.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }

    /// Whether git tracks `path` or something in it, which no rule overrides.
    pub fn tracks(&self, path: &Path, git: &Git, cache: &TrackedCache) -> bool {
        let Some(repository) = &self.repository else { return false };
        let Ok(path) = path.strip_prefix(&repository.top) else { return false };
        let tracked = repository.tracked.get_or_init(|| repository.list(git, cache));
        let from = |key: &[u8]| tracked.get(tracked.partition_point(|path| **path < *key));
        let file = path.as_os_str().as_bytes();
        let folder = [file, b"/"].concat();
        from(file).is_some_and(|path| **path == *file)
            || from(&folder).is_some_and(|path| path.starts_with(&folder))
    }
}

impl Repository {
    fn list(&self, git: &Git, cache: &TrackedCache) -> Tracked {
        let Ok(stamp) = self.index.metadata().map(|index| Stamp::of(&index)) else {
            return Tracked::default();
        };
        let cache = || cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, tracked)) = cache().get(&self.top).filter(|(known, _)| *known == stamp) {
            return tracked.clone();
        }
        let tracked = Arc::new(git.at(&self.top).tracked().unwrap_or_else(|error| {
            tracing::warn!(%error, "tracked files that match an ignore rule are not captured");
            Vec::new()
        }));
        cache().insert(self.top.clone(), (stamp, tracked.clone()));
        tracked
    }
}

/// Where git keeps what is a checkout's own, and what it shares with other worktrees.
pub(super) fn git_folders(top: &Path) -> (PathBuf, PathBuf) {
    let own = follow(top, ".git", "gitdir: ").unwrap_or_else(|| top.join(".git"));
    let common = follow(&own, "commondir", "").unwrap_or_else(|| own.clone());
    (own, common)
}

/// Reads one of the files by which a worktree or a submodule points to its repository.
fn follow(folder: &Path, file: &str, prefix: &str) -> Option<PathBuf> {
    Some(folder.join(fs::read_to_string(folder.join(file)).ok()?.strip_prefix(prefix)?.trim_end()))
}
