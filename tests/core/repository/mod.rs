//! An awkward repository, as git treats it: submodules, LFS, hooks, sparse and partial clones.

mod applying;
mod checkout;
mod landing;
mod uncommitted;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use lectern_git::worktree::{Warnings, Worktree};
use lectern_git::{Git, GitError, Watcher};
use lectern_tests::*;

const LIB: &str = "vendor/lib";

struct Project {
    scratch: Scratch,
    folder: PathBuf,
    git: Git,
    progress: RefCell<Vec<String>>,
}

impl Watcher for Project {
    fn is_cancelled(&self) -> bool {
        false
    }

    fn progress(&self, line: &str) {
        self.progress.borrow_mut().push(line.to_owned());
    }
}

impl Project {
    fn new() -> Self {
        let scratch = Scratch::new();
        let folder = scratch.awkward_repository("app");
        let english = [("LC_ALL".to_owned(), "C".to_owned())];
        let git = Git::new(&folder, [scratch.env(), english.into()].concat());
        Self { scratch, folder, git, progress: RefCell::default() }
    }

    fn try_worktree(&self, branch: &str, base: &str) -> Result<(Worktree, Warnings), GitError> {
        let parent = self.scratch.workspace("worktrees");
        Worktree::create(&self.git, &parent, branch, base, &|_| false, self)
    }

    fn worktree(&self, branch: &str) -> Worktree {
        let (worktree, warnings) = self.try_worktree(branch, "main").unwrap();
        assert_eq!(warnings, [""; 0]);
        worktree
    }

    /// Takes a folder of `projects` away, as if the network were down.
    fn lose(&self, path: &str) {
        std::fs::remove_dir_all(self.scratch.workspace(path)).unwrap();
    }
}

fn read(folder: &Path, file: &str) -> String {
    std::fs::read_to_string(folder.join(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
}

fn status(folder: &Path) -> String {
    git(folder, &["-c", "filter.lfs.process=git-lfs filter-process", "status", "--short"])
}
