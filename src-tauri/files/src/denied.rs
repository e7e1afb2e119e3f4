//! Matches paths against what a permission profile denies.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// Absolute paths and globs, each with all that is under it.
#[derive(Default)]
pub struct DeniedPaths(Vec<Rule>);

impl DeniedPaths {
    pub fn new<'a>(patterns: impl IntoIterator<Item = &'a String>) -> Self {
        Self(patterns.into_iter().filter_map(|it| Rule::new(it)).collect())
    }

    /// Whether `path` is denied to an agent that works in `root`. The nearest rule wins, and a
    /// profile opens the root, so the denial of a folder around it says nothing of what it holds.
    pub fn cover(&self, root: &Path, path: &Path) -> bool {
        let is_reopened = |rule: &Rule| rule.surrounds(root) && path.starts_with(root);
        self.0.iter().any(|rule| rule.covers(path) && !is_reopened(rule))
    }

    /// Whether anything in `folder` can be denied.
    pub(crate) fn reach(&self, folder: &Path) -> bool {
        self.0.iter().any(|it| it.base.starts_with(folder) || folder.starts_with(&it.base))
    }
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

    /// A glob never does, since nothing reopens what it matches.
    fn surrounds(&self, root: &Path) -> bool {
        root.parent().is_some_and(|parent| parent.starts_with(self.base.join(&self.rest)))
    }
}
