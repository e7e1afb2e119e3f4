//! References, the index, previews and editors, on real folders.

mod cases;
mod editor;
mod index;
mod preview;
mod resolve;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lectern_files::Root;
use lectern_files::index::Index;
use lectern_files::resolve::Resolver;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// A root at `ws` in a home folder of its own.
struct Workspace {
    home: tempfile::TempDir,
    root: Root,
}

impl Workspace {
    fn with(files: &[&str]) -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("ws")).unwrap();
        let workspace = Self { root: Root::new(&home.path().join("ws")).unwrap(), home };
        files.iter().for_each(|name| workspace.write(name, "line\n".repeat(100)));
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn symlink(&self, name: &str, target: impl AsRef<Path>) {
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    /// With its index ready, so that no answer depends on the machine's speed.
    fn resolver(&self) -> Resolver {
        let index = Index::unwatched(self.root.clone());
        assert!(index.wait_until_ready(Instant::now() + PATIENCE));
        Resolver::new(index, Some(self.home.path().to_owned()))
    }
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "never true: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
