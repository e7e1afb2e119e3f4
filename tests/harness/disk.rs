//! A small file system in memory, to fill. A test that uses it is marked as ignored, since it needs
//! the right to mount: `scripts/test` runs those apart, in a namespace where it has that right.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Dropping it unmounts it.
pub struct Disk(PathBuf);

impl Disk {
    pub fn mount(folder: &Path) -> Self {
        run(Command::new("mount").args(["-t", "tmpfs", "-o", "size=24m", "tmpfs"]).arg(folder));
        Self(folder.to_owned())
    }

    /// Leaves about this many bytes free.
    pub fn fill(&self, spare: u64) {
        let mut filler = File::options().create(true).append(true).open(self.filler()).unwrap();
        let error = std::iter::repeat_with(|| filler.write_all(&[0; 4096])).find_map(Result::err);
        assert_eq!(error.unwrap().kind(), ErrorKind::StorageFull);
        filler.set_len(filler.metadata().unwrap().len() - spare).unwrap();
    }

    pub fn free(&self) {
        fs::remove_file(self.filler()).unwrap();
    }

    fn filler(&self) -> PathBuf {
        self.0.join("filler")
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        run(Command::new("umount").arg("--lazy").arg(&self.0));
    }
}

fn run(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}
