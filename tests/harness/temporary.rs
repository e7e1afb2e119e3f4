//! Temporary folders, of which none outlasts the process that runs the tests.

use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

/// Not the temporary folder, which Codex's sandbox treats specially, nor the checkout, whose git
/// repository a workspace would see. It is also short enough for a socket's path.
const PARENT: &str = "/var/tmp";

/// Codex's sandbox mounts on each of these. It makes those that are missing, and leaves them
/// behind when it is killed.
const MOUNT_POINTS: [&str; 4] = ["/tmp/.agents", "/tmp/.aws", "/tmp/.codex", "/tmp/.git"];

/// Takes a folder a line, and removes them all when this process ends, however it does. An engine
/// that ran in this process can save once more after its scratch has gone.
static SWEEPER: LazyLock<ChildStdin> = LazyLock::new(|| {
    let made = MOUNT_POINTS.into_iter().filter(|folder| fs::create_dir(folder).is_ok());
    let mut sh = Command::new("sh");
    sh.args(["-c", r#"folders=$(cat); rmdir "$@"; rm -rf $folders"#, "sh"]).args(made);
    sh.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    #[allow(clippy::zombie_processes, reason = "it outlives us")]
    sh.spawn().unwrap().stdin.take().unwrap()
});

/// The `TMPDIR` of every program that a scratch starts, since those that are killed leave files
/// there. They share one, in which Codex's sandboxes tell each other of their mounts.
pub(crate) fn shared_temporary_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = new_folder_in("/tmp").keep();
        // For the engines that run in this process, which never quit.
        tempfile::env::override_temp_dir(&folder).unwrap();
        folder
    });
    &FOLDER
}

pub(crate) fn new_root() -> TempDir {
    new_folder_in(PARENT)
}

fn new_folder_in(parent: &str) -> TempDir {
    let parent = fs::canonicalize(parent).unwrap();
    let folder = tempfile::Builder::new().prefix("lectern-").tempdir_in(parent).unwrap();
    let line = format!("{}\n", folder.path().display());
    assert!(!line.contains([' ', '\t', '*', '?', '[']), "the shell would split or expand {line}");
    (&*SWEEPER).write_all(line.as_bytes()).unwrap();
    folder
}
