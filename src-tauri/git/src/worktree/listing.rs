//! The worktrees that git knows of, and the room that they take.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::Worktree;
use crate::error::Result;
use crate::run::{Git, fields, path, text};

/// Those of a workspace's repository that lie under `parent`, whether or not a session has them.
/// Git does not know where one began, so each starts where it leaves the workspace's branch.
pub fn worktrees_under(workspace: &Git, parent: &Path) -> Result<Vec<Worktree>> {
    let (git, mut found) = (workspace.top()?, Vec::<Worktree>::new());
    let within = workspace.folder.strip_prefix(&git.folder).unwrap_or(Path::new(""));
    for field in fields(&git.run(&["worktree", "list", "--porcelain", "-z"])?) {
        if let Some(folder) = field.strip_prefix(b"worktree ").map(path) {
            let root = folder.components().chain(within.components()).collect();
            let (branch, start) = Default::default();
            found.push(Worktree { folder: folder.into(), root, branch, start });
        } else if let Some(last) = found.last_mut() {
            if let Some(head) = field.strip_prefix(b"HEAD ").map(text) {
                last.start = git.line(&["merge-base", "HEAD", &head]).unwrap_or(head);
            } else if let Some(branch) = field.strip_prefix(b"branch refs/heads/") {
                last.branch = text(branch);
            }
        }
    }
    let parent = parent.canonicalize().unwrap_or_else(|_| parent.to_owned());
    let is_ours = |it: &Path| it.starts_with(&parent) && it != git.folder && it.is_dir();
    found.retain(|it| is_ours(&it.folder));
    Ok(found)
}

impl Worktree {
    /// The bytes that its folder takes on disk, as far as that can be read.
    pub fn size(&self) -> u64 {
        const BLOCK: u64 = 512;
        let (mut folders, mut bytes) = (vec![self.folder.clone()], 0);
        while let Some(folder) = folders.pop() {
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let Ok(facts) = entry.metadata() else { continue };
                bytes += facts.blocks() * BLOCK;
                folders.extend(facts.is_dir().then(|| entry.path()));
            }
        }
        bytes
    }
}
