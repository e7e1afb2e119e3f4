//! A project of 100,000 files. It is slow to make, so the rows that need one share it.

use std::fs::rename;
use std::path::PathBuf;
use std::process::Command;

use lectern_tests::{Scratch, git, write};

use crate::size::size;

pub struct Tree {
    pub files: usize,
    root: PathBuf,
    /// Where `.git` is while the tree is a plain folder.
    shelf: PathBuf,
    _scratch: Scratch,
}

impl Tree {
    /// No two files are alike, so that a snapshot has to keep each.
    pub fn plant() -> Self {
        let scratch = Scratch::new();
        let (root, shelf) = (scratch.repository("app"), scratch.root().join("git"));
        let files = size("LECTERN_FILES", 100_000);
        for n in 0..files {
            write(root.join(Self::path(n)), format!("const NUMBER: usize = {n};\n").repeat(20));
        }
        // Straight into one pack, as a clone has them.
        git(&root, &["-c", "core.bigFileThreshold=1", "add", "--all"]);
        git(&root, &["-c", "gc.auto=0", "commit", "--quiet", "--message=Add the files"]);
        Self { files, root, shelf, _scratch: scratch }
    }

    /// That of a file, from the root.
    pub fn path(n: usize) -> String {
        format!("package{}/module{}/invoice_{n}.rs", n / 1000, n / 20)
    }

    /// The root, with nothing left of what an earlier row did there.
    pub fn repository(&self) -> PathBuf {
        if self.shelf.exists() {
            rename(&self.shelf, self.root.join(".git")).unwrap();
        }
        git(&self.root, &["reset", "--quiet", "--hard"]);
        git(&self.root, &["clean", "-fdq"]);
        self.flush();
        self.root.clone()
    }

    /// Likewise, without git.
    pub fn folder(&self) -> PathBuf {
        rename(self.repository().join(".git"), &self.shelf).unwrap();
        self.root.clone()
    }

    /// Or else a row's first save would wait for the disk to take what was done to the tree.
    pub fn flush(&self) {
        assert!(Command::new("sync").arg("-f").arg(&self.root).status().unwrap().success());
    }
}
