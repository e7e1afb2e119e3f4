//! Codex as its other clients run it, beside Lectern.

use std::path::Path;
use std::process::Stdio;

use tokio::process::Command;

use crate::Scratch;

impl Scratch {
    /// `codex exec` in `folder`: on a new thread, or on the one to `resume`.
    pub fn exec_command(&self, folder: &Path, resume: Option<&str>, message: &str) -> Command {
        let mut codex = Command::new(self.version.command());
        codex.args(["exec", "--skip-git-repo-check"]);
        codex.args(resume.into_iter().flat_map(|thread| ["resume", thread])).arg(message);
        codex.current_dir(folder).envs(self.env()).stdin(Stdio::null());
        codex.stdout(Stdio::null()).stderr(Stdio::piped());
        codex
    }

    /// Runs [`Self::exec_command`] to its end.
    pub async fn exec(&self, folder: &Path, resume: Option<&str>, message: &str) {
        let output = self.exec_command(folder, resume, message).output().await.unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
