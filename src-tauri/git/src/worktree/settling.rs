//! Shows both sides of a conflict, and settles it by a choice.

use std::ops::Range;
use std::path::{Path, PathBuf};

use lectern_text::diff::{self, DiffLine};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Worktree;
use super::apply::write_between;
use super::checkout::keeping_pointers;
use super::conflicts::{ConflictKind, read, version};
use super::journal::{Journal, WrittenPart, replace};
use super::markers::{self, Place};
use super::obstacles::would_bury;
use super::trees::{overlay, tree_on_disk, whole_tree};
use crate::error::{GitError, Result};
use crate::run::{Git, text};

const CONTEXT_LINES: usize = 2;
/// The rest of a file's conflicts show as these are settled, and the rest of a side in the editor.
const SHOWN_PLACES: usize = 30;
const SHOWN_LINES: usize = 200;

/// Both sides of a file's conflicts.
#[derive(Debug, Default, Serialize, Deserialize, TS)]
pub struct ConflictLines {
    /// Stands for the file as it was read.
    pub version: String,
    /// The first of `count`, each between markers.
    pub places: Vec<ConflictPlace>,
    pub count: u32,
    /// For a file without markers: what taking the workspace's would change.
    pub whole: Vec<DiffLine>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ConflictPlace {
    /// That of its first marker, from 1.
    pub line: u32,
    pub worktree: Vec<DiffLine>,
    pub workspace: Vec<DiffLine>,
    /// A side is longer than what is given.
    pub is_cut: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ConflictChoice {
    Worktree,
    Workspace,
    /// The worktree's lines, and then the workspace's.
    Both,
    /// The file goes back to how the update left it.
    Reopen,
}

/// The part that has a conflict, and the conflict's place in it.
fn find<'a>(journal: &'a mut Journal, path: &str) -> Result<(&'a mut WrittenPart, usize)> {
    let mut parts = journal.records.last_mut().into_iter().flat_map(|last| &mut last.parts);
    let found = parts.find_map(|part| {
        let at = part.conflicts.iter().position(|it| part.prefix.join(&it.path) == Path::new(path));
        Some((part, at?))
    });
    found.ok_or_else(|| GitError::Other(format!("{path} is no longer in conflict. Look again.")))
}

impl Worktree {
    pub fn conflict_lines(&self, workspace: &Git, path: &str) -> Result<ConflictLines> {
        let own = self.git(workspace)?;
        let (mut journal, file) = (Journal::read(&own)?, own.folder.join(path));
        let (part, at) = find(&mut journal, path)?;
        let mut found = ConflictLines { version: version(&file), ..ConflictLines::default() };
        if part.conflicts[at].kind != ConflictKind::Lines {
            let only = format!(":(literal){}", part.conflicts[at].path);
            let (from, to) = (&part.trees.before, &part.trees.source);
            let git = own.at(own.folder.join(&part.prefix));
            let patch = text(&git.run(&["diff-tree", "-r", "-p", from, to, "--", &only])?);
            let hunks = patch.find("\n@@").map_or("", |at| &patch[at + 1..]);
            let first = hunks.split("\ndiff --git ").next().unwrap_or_default();
            let first: String = first.split_inclusive('\n').take(SHOWN_LINES).collect();
            found.whole = diff::from_hunks(path.as_ref(), &first);
            return Ok(found);
        }
        let bytes = read(&file).unwrap_or_default();
        let lines = markers::lines(&bytes);
        let places = markers::places(&lines);
        found.count = places.len() as u32;
        for (at, place) in places.iter().enumerate().take(SHOWN_PLACES) {
            let free_from = at.checked_sub(1).map_or(0, |last| places[last].whole.end);
            let free_to = places.get(at + 1).map_or(lines.len(), |next| next.whole.start);
            found.places.push(shown(path, &lines, place, free_from..free_to));
        }
        Ok(found)
    }

    /// Settles one `place` of a file, or all of it. Refuses if it is no longer at `seen`.
    pub fn settle(
        &self,
        workspace: &Git,
        path: &str,
        seen: &str,
        place: Option<u32>,
        choice: ConflictChoice,
    ) -> Result<()> {
        let own = self.git(workspace)?;
        let (mut journal, file) = (Journal::read(&own)?, own.folder.join(path));
        let (part, at) = find(&mut journal, path)?;
        let stale =
            || GitError::Other(format!("{path} has changed since it was shown. Choose again."));
        if version(&file) != seen {
            return Err(stale());
        }
        let has_lines = part.conflicts[at].kind == ConflictKind::Lines;
        let bytes = read(&file).filter(|_| has_lines).unwrap_or_default();
        let lines = markers::lines(&bytes);
        let places = markers::places(&lines);
        if !places.is_empty() && choice != ConflictChoice::Reopen {
            let chosen = place.map_or(0..places.len(), |at| at as usize..at as usize + 1);
            let keep = |it: &Place| {
                let ours = (choice != ConflictChoice::Workspace).then(|| it.worktree.clone());
                let theirs = (choice != ConflictChoice::Worktree).then(|| it.workspace.clone());
                ours.into_iter().chain(theirs).collect()
            };
            let chosen = places.get(chosen).ok_or_else(stale)?;
            return replace(&file, &markers::settle(&lines, chosen, keep));
        }
        let tree = match choice {
            ConflictChoice::Worktree => &part.trees.before,
            ConflictChoice::Workspace => &part.trees.source,
            ConflictChoice::Reopen => &part.trees.after,
            ConflictChoice::Both => return Err(stale()),
        };
        let git = own.at(own.folder.join(&part.prefix)).with_scratch_index()?;
        let git = git.borrowing_from(&workspace.at(workspace.top()?.folder.join(&part.prefix)))?;
        restore(&git, tree, part.conflicts[at].path.clone().into())?;
        part.conflicts[at].is_chosen = choice != ConflictChoice::Reopen;
        journal.save()
    }
}

/// Makes one path as it is in `tree`. `git` needs a scratch index.
fn restore(git: &Git, tree: &String, file: PathBuf) -> Result<()> {
    let now = tree_on_disk(git, &whole_tree(git)?, &[tree])?;
    let wanted = overlay(git, &now, tree, &[file].into())?;
    for change in git.tree_differences(&now, &wanted)? {
        if would_bury(git, &change)? {
            let folder = change.path.display();
            return Err(GitError::Other(format!(
                "The worktree has a folder {folder} with ignored files in it. Move it away first."
            )));
        }
    }
    write_between(&keeping_pointers(git), &now, &wanted, &[])
}

/// Each side of a conflict, among the lines around it that are `free` of other conflicts.
fn shown(path: &str, lines: &[&[u8]], place: &Place, free: Range<usize>) -> ConflictPlace {
    let Range { start, end } = place.whole;
    let above = start.saturating_sub(CONTEXT_LINES).max(free.start)..start;
    let below = end..(end + CONTEXT_LINES).min(free.end);
    let side = |own: &Range<usize>| {
        let mut hunk = format!("@@ -{0} +{0} @@\n", above.start + 1);
        for (sign, range) in [(' ', &above), ('+', own), (' ', &below)] {
            for line in lines[range.clone()].iter().take(SHOWN_LINES) {
                hunk += &format!("{sign}{}\n", text(line).trim_end_matches(['\r', '\n']));
            }
        }
        diff::from_hunks(path.as_ref(), &hunk)
    };
    ConflictPlace {
        line: start as u32 + 1,
        worktree: side(&place.worktree),
        workspace: side(&place.workspace),
        is_cut: place.worktree.len().max(place.workspace.len()) > SHOWN_LINES,
    }
}
