//! The git command line, run so that it takes no optional lock and fetches nothing.

use std::path::Path;
use std::process::Command;

/// git in `folder`, whatever repository the environment names.
pub fn command(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).args(["--no-optional-locks", "-c", "core.fsmonitor=false"]);
    git.env("GIT_NO_LAZY_FETCH", "1");
    for inherited in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(inherited);
    }
    git
}

/// The address of the remote `origin`, credentials included, where git and that remote exist.
pub fn origin(folder: &Path) -> Option<String> {
    let output = command(folder).args(["remote", "get-url", "origin"]).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
