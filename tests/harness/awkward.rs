//! A repository as awkward as real ones, made from local paths alone.

use std::path::{Path, PathBuf};

use crate::{Scratch, git, write, write_program};

const FROM_PATHS: [&str; 2] = ["-c", "protocol.file.allow=always"];

impl Scratch {
    /// A sparse, partial clone of `projects/remotes/NAME`, with nothing uncommitted.
    ///
    /// | Path | Is |
    /// |---|---|
    /// | `README.md`, `src/main.rs` | Plain. The branch `origin/next` has a `src/next.rs`, not yet fetched. |
    /// | `assets/words.dat` | In LFS. `origin/next` has another version, not yet fetched. |
    /// | `far/notes.md`, `far/old.md` | Outside the cone, and not fetched |
    /// | `vendor/lib` | A submodule with a `lib.txt` and LFS, from `projects/remotes/lib` |
    /// | `vendor/lib/inner` | A submodule of that, with a `README.md` |
    /// | `hook.log` | Ignored. The `post-checkout` hook writes its arguments there. |
    pub fn awkward_repository(&self, name: &str) -> PathBuf {
        let inner = self.repository("remotes/inner");
        let lib = self.remote_with_lfs("lib", &inner, "inner");
        write(lib.join("lib.txt"), "one\ntwo\nthree\nfour\nfive\n");
        write(lib.join("table.dat"), "table\n");
        commit_all(&lib, "Write the library");

        let remote = self.remote_with_lfs(name, &lib, "vendor/lib");
        for (file, text) in [
            (".gitignore", "*.log\n"),
            ("src/main.rs", "fn main() {}\n"),
            ("assets/words.dat", "alpha\nbeta\n"),
            ("far/notes.md", "Notes\n"),
            ("far/old.md", "Old\n"),
        ] {
            write(remote.join(file), text);
        }
        commit_all(&remote, "Write the program");
        git(&remote, &["switch", "--create", "next"]);
        write(remote.join("src/next.rs"), "fn next() {}\n");
        write(remote.join("assets/words.dat"), "gamma\n");
        commit_all(&remote, "Go on");
        git(&remote, &["switch", "main"]);
        git(&remote, &["config", "uploadpack.allowFilter", "true"]);

        // A new worktree's submodules have only the user's own configuration.
        let lfs = "[filter \"lfs\"]\nprocess = git-lfs filter-process\nrequired = true\n";
        write(self.root().join("home/.gitconfig"), lfs);
        let folder = self.workspace(name);
        let url = format!("file://{}", remote.display());
        git(&folder, &["clone", "--filter=blob:none", "--no-checkout", &url, "."]);
        git(&folder, &["lfs", "install", "--local"]);
        git(&folder, &["sparse-checkout", "set", "--cone", "assets", "src", "vendor"]);
        git(&folder, &["checkout", "main"]);
        let update = ["-c", "filter.lfs.process=git-lfs filter-process", "submodule", "update"];
        git(&folder, &[&FROM_PATHS[..], &update, &["--init", "--recursive"]].concat());
        git(&folder.join("vendor/lib"), &["lfs", "install", "--local"]);
        write_hook(&folder, "post-checkout", r#"echo "$@" > hook.log"#);
        folder
    }

    fn remote_with_lfs(&self, name: &str, submodule: &Path, at: &str) -> PathBuf {
        let folder = self.repository(&format!("remotes/{name}"));
        git(&folder, &["lfs", "install", "--local"]);
        write(folder.join(".gitattributes"), "*.dat filter=lfs -text\n");
        let add = ["submodule", "add", submodule.to_str().unwrap(), at];
        git(&folder, &[&FROM_PATHS[..], &add].concat());
        folder
    }
}

/// Commits all that has changed in a checkout, and gives the commit.
pub fn commit_all(folder: &Path, subject: &str) -> String {
    let author = ["-c", "user.name=Lectern", "-c", "user.email=lectern@example.com"];
    git(folder, &["add", "--all"]);
    git(folder, &[&author[..], &["commit", "--message", subject]].concat());
    git(folder, &["rev-parse", "HEAD"]).trim().to_owned()
}

/// Gives a repository a hook that runs `script`.
pub fn write_hook(repository: &Path, name: &str, script: &str) {
    let file = repository.join(".git/hooks").join(name);
    write_program(file, &format!("#!/bin/sh\n{script}\n"));
}

/// Holds git up, by a filter, when it writes files of one name in a repository.
pub struct SlowCheckout(PathBuf);

impl SlowCheckout {
    pub fn of(scratch: &Scratch, repository: &Path, name: &str) -> Self {
        let signals = scratch.root().to_owned();
        let wait = "touch reached; until test -e go || ! test -e reached; do sleep 0.1; done";
        let filter = format!("cd '{}'; {wait}; cat", signals.display());
        git(repository, &["config", "filter.slow.smudge", &filter]);
        write(repository.join(".git/info/attributes"), format!("{name} filter=slow\n"));
        Self(signals)
    }

    pub async fn reached(&self) {
        crate::eventually("git to reach the file", async || self.0.join("reached").exists()).await;
    }

    pub fn go_on(&self) {
        write(self.0.join("go"), "");
    }
}
