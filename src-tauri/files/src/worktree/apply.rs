//! Brings a worktree's changes into the workspace. Both sides become git trees as they are on
//! disk, and git merges those in its object store, so a conflict touches no file.

use std::collections::BTreeSet;
use std::path::Path;

use nix::sys::statvfs::statvfs;
use serde::Serialize;
use ts_rs::TS;

use super::run::{Git, complaint, fields, path, text};
use super::{Result, Worktree, WorktreeError, failed_at};

/// What applying would do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
pub struct ApplyPlan {
    pub files: Vec<IncomingFile>,
    /// While there is any, nothing can be applied.
    pub conflicts: Vec<String>,
    #[serde(skip)]
    trees: Trees,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Trees {
    workspace: String,
    worktree: String,
    merged: String,
}

/// A file of the workspace that would change. Its path is from the top of the repository.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct IncomingFile {
    pub path: String,
    pub is_new: bool,
    pub is_deleted: bool,
    pub added: u32,
    pub removed: u32,
}

const SUBMODULE_MODE: &str = "160000";

impl Worktree {
    /// Changes no file.
    pub fn plan(&self, workspace: &Path) -> Result<ApplyPlan> {
        self.plan_with(&Git::at_top_of(workspace)?.with_scratch_index()?)
    }

    /// Carries out `shown` in the workspace's files, leaving its index and its branch alone.
    pub fn apply(&self, workspace: &Path, shown: &ApplyPlan) -> Result<()> {
        if !shown.conflicts.is_empty() {
            let files = shown.conflicts.join(", ");
            return Err(WorktreeError(format!(
                "Nothing was changed. These conflict: {files}. Settle them on either side."
            )));
        }
        let git = Git::at_top_of(workspace)?.with_scratch_index()?;
        if self.plan_with(&git)? != *shown {
            let reason = "Nothing was changed, because files have changed since the preview. Check the new one, and apply again.";
            return Err(WorktreeError(reason.into()));
        }
        let Trees { workspace, worktree, merged } = &shown.trees;
        check_room(&git, shown)?;
        // Git checks every file before it writes the first.
        git.run(&["read-tree", "-m", "-u", "--no-recurse-submodules", workspace, merged])?;
        git.run(&["update-ref", &self.applied_ref(), worktree]).map(drop)
    }

    /// Leaves the scratch index of `git` as the workspace is on disk.
    fn plan_with(&self, git: &Git) -> Result<ApplyPlan> {
        let theirs = self.git()?.with_scratch_index()?;
        theirs.run(&["add", "--all"])?;
        let worktree = theirs.line(&["write-tree"])?;
        let mut base = self.base(git, &theirs);
        let applied = git.object(&self.applied_ref());
        let sides: Vec<_> = applied.iter().chain([&worktree]).collect();
        let workspace = tree_on_disk(git, &base, &sides)?;
        if let Some(applied) = applied {
            // What was applied before is not brought again, unless the user has thrown it away.
            let (again, conflicts) = merge(git, &base, &workspace, &applied)?;
            if again == workspace || !conflicts.is_empty() {
                base = applied;
            }
        }
        let (merged, mut conflicts) = merge(git, &base, &workspace, &worktree)?;
        let mut files = incoming(git, &workspace, &merged, &mut conflicts)?;
        files.retain(|file| !conflicts.contains(&file.path));
        let conflicts = conflicts.into_iter().collect();
        Ok(ApplyPlan { files, conflicts, trees: Trees { workspace, worktree, merged } })
    }

    /// Where it began, or a later commit that the workspace has too, as after a rebase.
    fn base(&self, ours: &Git, theirs: &Git) -> String {
        let shared = || {
            let shared = ours.line(&["merge-base", "HEAD", &theirs.commit("HEAD")?]).ok()?;
            ours.run(&["merge-base", "--is-ancestor", &self.start, &shared]).ok().map(|_| shared)
        };
        shared().unwrap_or_else(|| self.start.clone())
    }
}

impl ApplyPlan {
    /// What would happen to one of its files, as unified hunks.
    pub fn hunks(&self, workspace: &Path, file: &IncomingFile) -> Result<String> {
        let (Trees { workspace: from, merged, .. }, git) =
            (&self.trees, Git::at_top_of(workspace)?);
        let only = format!(":(literal){}", file.path);
        let patch = text(&git.run(&["diff-tree", "-r", "-p", from, merged, "--", &only])?);
        Ok(patch.find("\n@@").map_or_else(String::new, |at| patch[at + 1..].to_owned()))
    }
}

/// Git writes each file in place, so one that did not fit would be left half-written.
fn check_room(git: &Git, plan: &ApplyPlan) -> Result<()> {
    const BLOCK: u64 = 4096;
    let written: BTreeSet<_> = plan.files.iter().map(|file| file.path.as_str()).collect();
    let size = |entry: &[u8]| {
        let entry = text(entry);
        let (facts, _) = entry.split_once('\t').filter(|(_, name)| written.contains(name))?;
        Some(facts.rsplit(' ').next()?.parse::<u64>().ok()?.next_multiple_of(BLOCK))
    };
    let entries = git.run(&["ls-tree", "-r", "-z", "--long", &plan.trees.merged])?;
    let needed: u64 = fields(&entries).filter_map(size).sum();
    let disk = statvfs(&git.folder).map_err(|error| failed_at(&git.folder)(error.into()))?;
    // Some file systems tell nothing of their size.
    let free = u128::from(disk.blocks_available()) * u128::from(disk.fragment_size());
    if disk.blocks() > 0 && free < needed.into() {
        let reason = "Nothing was changed, because the workspace's disk is too full. Make room.";
        return Err(WorktreeError(reason.into()));
    }
    Ok(())
}

/// The workspace's tracked files, and those untracked or ignored ones that are in a side's way.
fn tree_on_disk(git: &Git, base: &str, sides: &[&String]) -> Result<String> {
    git.run(&["add", "--update"])?;
    let mut in_the_way = Vec::new();
    for side in sides {
        for changed in fields(&git.run(&["diff-tree", "-r", "-z", "--name-only", base, side])?) {
            let is_no_folder =
                |part: &&Path| git.folder.join(part).symlink_metadata().is_ok_and(|m| !m.is_dir());
            if let Some(file) = path(changed).ancestors().filter(is_no_folder).last() {
                in_the_way.extend(file.as_os_str().as_encoded_bytes().iter().chain(&[0]));
            }
        }
    }
    git.feed(&["update-index", "--add", "--replace", "-z", "--stdin"], &in_the_way)?;
    git.line(&["write-tree"])
}

/// The merged tree, and the paths that conflict.
fn merge(git: &Git, base: &str, ours: &str, theirs: &str) -> Result<(String, BTreeSet<String>)> {
    // Until git 2.45 it takes only commits, and finds their base by itself.
    let commit = |tree: &str, parent: &[&str]| {
        let tree = format!("{tree}^{{tree}}");
        git.line(&[&["commit-tree", "--no-gpg-sign", "-m", "Merge", &tree], parent].concat())
    };
    let base = commit(base, &[])?;
    let (ours, theirs) = (commit(ours, &["-p", &base])?, commit(theirs, &["-p", &base])?);
    let args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", &ours, &theirs];
    let output = git.output(&args, &[])?;
    let mut printed = fields(&output.stdout).map(text);
    let (Some(tree), Some(code @ (0 | 1))) = (printed.next(), output.status.code()) else {
        return Err(WorktreeError(format!(
            "Applying needs git 2.38 or later. Update git. {}",
            complaint(&output)
        )));
    };
    // Where a file meets a folder, git names it after the commit that it came from.
    let plain =
        |name: String| name.replace(&format!("~{ours}"), "").replace(&format!("~{theirs}"), "");
    let conflicts: BTreeSet<_> = printed.map(plain).collect();
    if code == 1 && conflicts.is_empty() {
        return Err(WorktreeError("The two sides have moved a folder in different ways. Move it to the same place on both.".into()));
    }
    Ok((tree, conflicts))
}

/// The files that differ between two trees. Those that cannot be written join the `conflicts`.
fn incoming(
    git: &Git,
    from: &str,
    to: &str,
    conflicts: &mut BTreeSet<String>,
) -> Result<Vec<IncomingFile>> {
    let diff = |form| git.run(&["diff-tree", "-r", "-z", form, from, to]);
    let (raw, counts) = (diff("--raw")?, diff("--numstat")?);
    let raw: Vec<_> = fields(&raw).collect();
    let describe = |([change, name], counts): (&[&[u8]; 2], &[u8])| {
        let (change, counts) = (text(change), text(counts));
        let is_new = change.ends_with('A');
        let is_submodule = change[1..].split(' ').take(2).any(|mode| mode == SUBMODULE_MODE);
        // Git would replace a folder of ignored files without a word.
        if is_submodule || (is_new && git.folder.join(path(name)).is_dir()) {
            conflicts.insert(text(name));
        }
        // A binary file has dashes for its counts.
        let count = |n| counts.split('\t').nth(n).and_then(|it| it.parse().ok()).unwrap_or(0);
        let is_deleted = change.ends_with('D');
        IncomingFile { path: text(name), is_new, is_deleted, added: count(0), removed: count(1) }
    };
    Ok(raw.as_chunks().0.iter().zip(fields(&counts)).map(describe).collect())
}
