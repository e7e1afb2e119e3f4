//! Prompts that run by themselves: through the real `lectern-host`, and as the window sees them.

mod commands;
mod runs;
mod times;

use std::path::Path;

use lectern_tests::*;
use serde_json::Value;

/// Runs `lectern-host schedule`, checks its exit code, and gives both of its outputs.
async fn schedule(scratch: &Scratch, folder: &Path, args: &[&str], code: i32) -> (String, String) {
    let mut command = tokio::process::Command::from(scratch.host(&["schedule"]));
    command.args(args).current_dir(folder).env("TZ", "Asia/Kathmandu");
    let output = command.stdin(std::process::Stdio::null()).output().await.unwrap();
    assert_eq!(output.status.code(), Some(code), "{args:?}: {output:?}");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// Each entry as "outcome", or "outcome x COUNT".
fn outcomes(schedule: &Value) -> Vec<String> {
    let named = |run: &Value| match (run["outcome"].as_str().unwrap(), run["count"].as_u64()) {
        (outcome, Some(count @ 2..)) => format!("{outcome} x {count}"),
        (outcome, _) => outcome.to_owned(),
    };
    schedule["runs"].as_array().unwrap().iter().map(named).collect()
}

/// How many worktrees and branches the repository has, besides its own.
fn worktrees_and_branches(root: &Path) -> (usize, usize) {
    let others = |args| git(root, args).lines().count() - 1;
    (others(&["worktree", "list"]), others(&["branch", "--list"]))
}
