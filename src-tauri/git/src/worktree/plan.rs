//! Works out what applying a worktree would do, in its repository and in each submodule.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Worktree;
use super::merge::{Trees, commit, merge_into, whole_tree};
use crate::error::Result;
use crate::run::{Git, fields, path, text};
use crate::submodule;

/// What applying would do. Its paths are from the top of the repository.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ApplyPlan {
    pub files: Vec<IncomingFile>,
    /// While there is any, nothing can be applied.
    pub conflicts: Vec<String>,
    /// Likewise.
    pub refusals: Vec<Refusal>,
    #[serde(skip)]
    pub(super) parts: Vec<Part>,
}

/// A file of the workspace that would change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct IncomingFile {
    pub path: String,
    pub is_new: bool,
    pub is_deleted: bool,
    pub added: u32,
    pub removed: u32,
}

/// Changes that cannot be made by writing files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "ApplyRefusal")]
pub struct Refusal {
    /// Why not, and what to do.
    pub reason: String,
    pub paths: Vec<String>,
}

/// One repository's share of a plan.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Part {
    /// Empty, or a submodule's path.
    pub prefix: PathBuf,
    pub trees: Trees,
    /// The objects of the files to write.
    pub written: Vec<String>,
}

const OUTSIDE_CONE: &str = "The workspace's sparse checkout leaves these out, so they cannot be deleted there. Bring their folder in with `git sparse-checkout add`.";
const NOT_FILLED: &str = "The workspace has not filled these submodules, so their changes have nowhere to go. Run `git submodule update --init --recursive` there.";
const STRAY: &str = "The worktree has not filled these submodules, so git cannot see the files in their folders. Move those files elsewhere.";
const ADDED_OR_REMOVED: &str = "These are submodules or nested repositories that are added or removed, which takes a commit. Commit them in the worktree, and merge its branch.";

impl Worktree {
    /// Changes no file.
    pub fn plan(&self, workspace: &Git) -> Result<ApplyPlan> {
        Ok(self.plan_with_indexes(workspace)?.0)
    }

    /// Also gives the git of each part, whose scratch index is as the workspace is on disk.
    pub(super) fn plan_with_indexes(&self, workspace: &Git) -> Result<(ApplyPlan, Vec<Git>)> {
        let (ours, theirs) = (workspace.top()?, self.git(workspace)?);
        let mut planner = Planner { worktree: self, plan: ApplyPlan::default(), gits: Vec::new() };
        let tree = whole_tree(&theirs.with_scratch_index()?)?;
        planner.add_part(&ours, Path::new(""), self.base(&ours, &theirs), tree)?;
        planner.add_submodules(Some(&ours), &theirs, Path::new(""))?;
        planner.plan.files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok((planner.plan, planner.gits))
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

struct Planner<'a> {
    worktree: &'a Worktree,
    plan: ApplyPlan,
    gits: Vec<Git>,
}

impl Planner<'_> {
    /// Each submodule brings what is uncommitted in it. Its commit is its parent's business.
    fn add_submodules(&mut self, ours: Option<&Git>, theirs: &Git, prefix: &Path) -> Result<()> {
        for submodule in theirs.submodules()? {
            let prefix = prefix.join(&submodule.path);
            let Some(inner) = submodule.open_in(theirs) else {
                if submodule.has_stray_files(theirs) {
                    self.refuse(STRAY, &prefix);
                }
                continue;
            };
            let head = inner.line(&["rev-parse", "HEAD"])?;
            let tree = whole_tree(&inner.with_scratch_index()?)?;
            let is_edited = inner.object("HEAD^{tree}").as_ref() != Some(&tree);
            let ours = ours.and_then(|ours| submodule.open_in(ours));
            match &ours {
                Some(ours) => {
                    // The two have an object store each.
                    if is_edited || ours.commit(&head).is_none() {
                        fetch(ours, &inner, &commit(&inner, &tree, Some(&head))?)?;
                    }
                    if is_edited || ours.object(&self.worktree.applied_ref()).is_some() {
                        self.add_part(ours, &prefix, head, tree)?;
                    }
                }
                None if is_edited => self.refuse(NOT_FILLED, &prefix),
                None => {}
            }
            self.add_submodules(ours.as_ref(), &inner, &prefix)?;
        }
        Ok(())
    }

    fn add_part(&mut self, ours: &Git, prefix: &Path, base: String, tree: String) -> Result<()> {
        let git = ours.with_scratch_index()?;
        let applied = git.object(&self.worktree.applied_ref());
        let (trees, mut conflicts) = merge_into(&git, base, applied, tree)?;
        let off_disk = git.flagged()?.skipped;
        let (mut written, mut brought_in) = (Vec::new(), BTreeSet::new());
        let diff =
            |form| git.run(&["diff-tree", "-r", "-z", form, &trees.workspace, &trees.merged]);
        let (raw, counts) = (diff("--raw")?, diff("--numstat")?);
        let raw: Vec<_> = fields(&raw).collect();
        for (&[change, name], counts) in raw.as_chunks().0.iter().zip(fields(&counts)) {
            let (change, counts, file) = (text(change), text(counts), path(name));
            let [old_mode, new_mode, _, object, kind] =
                change[1..].split(' ').collect::<Vec<_>>()[..]
            else {
                continue;
            };
            let (whole, is_new, is_deleted) = (prefix.join(file), kind == "A", kind == "D");
            if conflicts.contains(&text(name)) {
                continue;
            } else if [old_mode, new_mode] == [submodule::MODE; 2] {
                let is_filled = git.folder.join(file).join(".git").exists();
                let moved = format!(
                    "The worktree has this submodule at another commit, and Apply moves no HEAD. Run `git checkout {object}` in the workspace's copy of it."
                );
                self.refuse(if is_filled { &moved } else { NOT_FILLED }, &whole);
            } else if [old_mode, new_mode].contains(&submodule::MODE) {
                self.refuse(ADDED_OR_REMOVED, &whole);
            } else if is_deleted && off_disk.contains(file) {
                self.refuse(OUTSIDE_CONE, &whole);
            } else if is_new && git.folder.join(file).is_dir() {
                // Git would replace a folder of ignored files without a word.
                conflicts.insert(text(name));
            } else {
                brought_in.extend(off_disk.contains(file).then_some(file));
                written.extend((!is_deleted).then(|| object.to_owned()));
                // A binary file has dashes for its counts.
                let count =
                    |n| counts.split('\t').nth(n).and_then(|it| it.parse().ok()).unwrap_or(0);
                let (path, added, removed) = (label(&whole), count(0), count(1));
                self.plan.files.push(IncomingFile { path, is_new, is_deleted, added, removed });
            }
        }
        // Once such a file is on disk, git sees it as modified, whatever the cone says.
        git.unflag("--no-skip-worktree", brought_in.into_iter())?;
        self.plan.conflicts.extend(conflicts.iter().map(|file| label(&prefix.join(file))));
        self.plan.parts.push(Part { prefix: prefix.into(), trees, written });
        self.gits.push(git);
        Ok(())
    }

    fn refuse(&mut self, reason: &str, path: &Path) {
        let (refusals, path) = (&mut self.plan.refusals, label(path));
        match refusals.iter_mut().find(|refusal| refusal.reason == reason) {
            Some(refusal) if refusal.paths.last() == Some(&path) => {}
            Some(refusal) => refusal.paths.push(path),
            None => refusals.push(Refusal { reason: reason.into(), paths: vec![path] }),
        }
    }
}

/// Copies a commit's objects, and writes no ref.
fn fetch(to: &Git, from: &Git, commit: &str) -> Result<()> {
    let options =
        "fetch --quiet --no-tags --no-write-fetch-head --no-recurse-submodules --no-auto-gc";
    let args = options.split(' ').map(OsStr::new).chain([from.folder.as_os_str(), commit.as_ref()]);
    to.clone().allowing_paths().run(&args.collect::<Vec<_>>()).map(drop)
}

fn label(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
