//! Follows a reference from the time when it was written to today.

use std::path::{Component, Path, PathBuf};

use lectern_text::diff::follow_line;
use lectern_text::links::{FilePosition, FileReference, Reach};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{FileMatch, MAX_MATCHES, Resolution};
use crate::error::LinkErrorCode;
use crate::label::label;
use crate::preview::read_bytes;
use crate::root::Root;
use crate::snapshot::{AppliedPatch, Past, SnapshotError, Snapshots};

/// How a match differs from what its reference said.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Trace {
    /// The match is today's place. This is the old line, and the old path if that differs.
    Moved { line: Option<u32>, path: Option<String> },
    /// The match is the old place, and `copy` names the file as it was.
    Gone { what: GonePart, copy: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum GonePart {
    Line,
    File,
    Root,
}

/// A root then and now.
pub struct Tracer<'a> {
    pub store: &'a Snapshots,
    pub past: Past<'a>,
    /// The patches that `past` includes, but which came after the reference.
    pub later: &'a [AppliedPatch],
    /// Absent if the folder is gone.
    pub root: Option<&'a Root>,
}

impl Tracer<'_> {
    /// Whether a reading that leads nowhere today named a file then.
    pub fn knew(&self, reading: &FileReference, cwd: Option<&Path>, reach: Reach) -> bool {
        !self.find(reading, cwd, reach).is_empty()
    }

    /// Corrects what a reference resolves to `today`.
    pub fn follow(
        &self,
        reference: &FileReference,
        cwd: Option<&Path>,
        today: Resolution,
    ) -> Result<Resolution, SnapshotError> {
        let found = match &today {
            Resolution::Ok { matches, .. } => &matches[..],
            Resolution::Error { error } if error.code == LinkErrorCode::NotFound => &[],
            Resolution::Error { .. } => return Ok(today),
        };
        // The very file that was meant comes before another that a search has found.
        let mut meant = Vec::new();
        for reach in [Reach::Exact, Reach::Search] {
            if meant.is_empty() && !found.iter().any(|found| found.is_exact_path) {
                meant = self.find(reference, cwd, reach);
            }
        }
        let meant = meant.iter().map(|path| self.at(path, reference.position));
        let meant: Vec<_> = meant.collect();
        let matches = if meant.is_empty() { found } else { &meant };
        let traced = matches.iter().map(|found| self.trace(found));
        let traced = traced.collect::<Result<Vec<_>, _>>()?;
        Ok(if traced.is_empty() { today } else { Resolution::of(traced) })
    }

    fn trace(&self, found: &FileMatch) -> Result<FileMatch, SnapshotError> {
        let (path, FilePosition { line, column, end_line }) =
            (Path::new(&found.relative_path), found.position);
        let exists = |path: &Path| self.root.is_some_and(|root| root.confine(path).is_ok());
        let is_there = exists(path);
        // The root's past knows nothing of an added folder.
        if path.is_absolute() || (is_there && line.is_none()) {
            return Ok(found.clone());
        }
        let Some(then) = self.past.read(path, self.later)? else { return Ok(found.clone()) };
        let gone = |what| {
            let trace = Some(Trace::Gone { what, copy: self.store.keep_copy(&then)? });
            Ok(FileMatch { trace, ..found.clone() })
        };
        let Some(root) = self.root else { return gone(GonePart::Root) };
        let new_path = if is_there { None } else { self.past.moved_to(path)? };
        let place = new_path.as_deref().unwrap_or(path);
        if !exists(place) {
            return gone(GonePart::File);
        }
        // A line past the end never was one, and is shown as any such line is.
        let count = then.split_inclusive(|&byte| byte == b'\n').count();
        let mut position = found.position;
        if let Some(line) = line.filter(|&line| line as usize <= count)
            && let Some(now) = read_bytes(root, place)
        {
            let follow = |line: u32| Some(follow_line(&then, &now, line as usize - 1)? as u32 + 1);
            let Some(moved) = follow(line) else { return gone(GonePart::Line) };
            let end = end_line.map(|end| {
                follow(end).filter(|&end| end >= moved).unwrap_or(moved.saturating_add(end - line))
            });
            position = FilePosition::new(Some(moved), column, end);
        }
        let old_path = new_path.as_ref().map(|_| found.relative_path.clone());
        let has_moved = old_path.is_some() || position.line != line;
        let trace = has_moved.then_some(Trace::Moved { line, path: old_path });
        let base = new_path.map_or_else(|| found.clone(), |path| self.at(&path, position));
        Ok(FileMatch { position, trace, ..base })
    }

    fn at(&self, path: &Path, position: FilePosition) -> FileMatch {
        FileMatch {
            absolute_path: label(&self.past.root().join(path)).into_owned(),
            relative_path: label(path).into_owned(),
            position,
            is_exact_path: true,
            score: 0,
            trace: None,
        }
    }

    /// The files of the past that a reference may mean. Only a root that is gone is searched, since
    /// that reads the whole snapshot.
    fn find(&self, reference: &FileReference, cwd: Option<&Path>, reach: Reach) -> Vec<PathBuf> {
        let root = self.past.root();
        let bases = [root.join(cwd.unwrap_or(root)), root.to_owned()];
        let find = |path: &str| match reach {
            Reach::Exact => {
                let mut places = bases.iter().filter_map(|base| within(root, &base.join(path)));
                Vec::from_iter(places.find(|place| self.past.has(place)))
            }
            Reach::Search if self.root.is_some() => Vec::new(),
            Reach::Search => self.past.ending_with(path.trim_start_matches("./").as_ref()),
        };
        let spellings = if reference.is_valid() { reference.spellings() } else { Vec::new() };
        let mut found = spellings.iter().map(|path| find(path)).find(|found| !found.is_empty());
        found.iter_mut().for_each(|found| found.truncate(MAX_MATCHES));
        found.unwrap_or_default()
    }
}

/// `path` from `root`, going by its names alone.
fn within(root: &Path, path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain.strip_prefix(root).ok().map(Path::to_owned)
}
