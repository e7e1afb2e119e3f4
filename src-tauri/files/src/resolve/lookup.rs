//! The order in which a reference is tried: the command's folder, the root, a search.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use lectern_text::links::{FileReference, Reach, ReferenceOrigin};

use super::MAX_MATCHES;
use super::disk::Disk;
use crate::error::LinkErrorCode;
use crate::index::{Index, SEARCH_TIMEOUT};
use crate::label::locate;

/// A step up from the command's folder counts as this many steps down.
const UP_COST: usize = 100;
/// Past this many answers misses are not remembered, as text can hold any number of them.
const MAX_REMEMBERED: usize = 10_000;

#[derive(Clone)]
pub(super) enum Found {
    /// Never empty, and the best first.
    Inside(Rc<[Candidate]>),
    Outside(PathBuf),
}

pub(super) struct Candidate {
    pub path: PathBuf,
    pub is_folder: bool,
    pub score: u32,
}

/// Looks up the references of one call that share a folder.
pub(super) struct Lookup<'a> {
    index: &'a Index,
    /// Of the folders that count as inside besides the root, and are tried after it.
    added: &'a [Index],
    home: Option<&'a Path>,
    cwd: PathBuf,
    /// Set by the first search, so that a whole call waits for the index once.
    deadline: Rc<OnceCell<Instant>>,
    disk: Disk,
    answers: HashMap<(Reach, ReferenceOrigin), HashMap<String, Option<Found>>>,
}

impl<'a> Lookup<'a> {
    pub fn new(
        index: &'a Index,
        added: &'a [Index],
        home: Option<&'a Path>,
        cwd: Option<&Path>,
    ) -> Self {
        let root = index.root().path();
        // A command's folder may be gone by now.
        let cwd = cwd.and_then(|cwd| root.join(cwd).canonicalize().ok());
        let cwd = cwd.unwrap_or_else(|| root.to_owned());
        Self {
            index,
            added,
            home,
            cwd,
            deadline: Rc::default(),
            disk: Disk::default(),
            answers: HashMap::new(),
        }
    }

    /// A lookup from another folder, within the same deadline.
    pub fn beside(&self, cwd: Option<&Path>) -> Self {
        Self {
            deadline: self.deadline.clone(),
            ..Self::new(self.index, self.added, self.home, cwd)
        }
    }

    pub fn resolve(&mut self, reference: &FileReference) -> Result<Found, LinkErrorCode> {
        match self.find(reference, Reach::Exact) {
            Err(LinkErrorCode::NotFound) => self.find(reference, Reach::Search),
            other => other,
        }
    }

    /// Answers the scanner about one reading.
    pub fn confirm(&mut self, reading: &FileReference, reach: Reach) -> Option<Found> {
        let found = self.find(reading, reach).ok()?;
        // `test(1)` and `db:5432` do not mean the folders of those names.
        let is_word_and_number = reading.position.line.is_some() && !reading.path.contains('/');
        let is_folder =
            matches!(&found, Found::Inside(places) if places.iter().all(|it| it.is_folder));
        (!(is_word_and_number && is_folder)).then_some(found)
    }

    fn find(&mut self, reference: &FileReference, reach: Reach) -> Result<Found, LinkErrorCode> {
        if !reference.is_valid() {
            return Err(LinkErrorCode::BadRequest);
        }
        let kind = (reach, reference.origin);
        if let Some(answer) = self.answers.get(&kind).and_then(|it| it.get(&reference.path)) {
            return answer.clone().ok_or(LinkErrorCode::NotFound);
        }
        let answer = self.try_spellings(reference, reach)?;
        let answers = self.answers.entry(kind).or_default();
        if answer.is_some() || answers.len() < MAX_REMEMBERED {
            answers.insert(reference.path.clone(), answer.clone());
        }
        answer.ok_or(LinkErrorCode::NotFound)
    }

    fn try_spellings(
        &mut self,
        reference: &FileReference,
        reach: Reach,
    ) -> Result<Option<Found>, LinkErrorCode> {
        for path in reference.spellings() {
            // Outside a diff, a missing `a/b.c` is no reason to search for any `b.c`.
            let lost_prefix = reference.path.get(2..) == Some(&*path);
            let found = match reach {
                _ if path.contains('\0') => return Err(LinkErrorCode::BadRequest),
                Reach::Exact => self.exact(&path, reference.origin),
                Reach::Search if lost_prefix && reference.origin != ReferenceOrigin::Diff => None,
                Reach::Search => self.search(&path)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn exact(&mut self, path: &str, origin: ReferenceOrigin) -> Option<Found> {
        let root = self.index.root().path();
        let real = if let Some(path) = path.strip_prefix("~/") {
            self.disk.find(self.home?, path)?
        } else if let Some(from_root) = path.strip_prefix('/') {
            let real = self.disk.find(root, path);
            let is_inside = real.as_ref().is_some_and(|real| self.is_inside(real));
            let may_mean_root = origin == ReferenceOrigin::Link && !is_inside;
            may_mean_root.then(|| self.disk.find(root, from_root)).flatten().or(real)?
        } else {
            // Git writes a diff's paths from the top, wherever it runs.
            let bases = match origin {
                ReferenceOrigin::Diff => [root, &self.cwd],
                _ => [&self.cwd, root],
            };
            let count = if self.cwd.as_os_str() == root { 1 } else { 2 };
            let added = self.added.iter().map(|index| index.root().path());
            bases[..count]
                .iter()
                .copied()
                .chain(added)
                .find_map(|base| self.disk.find(base, path))?
        };
        self.sort_out([(0, real)].into_iter())
    }

    fn search(&self, path: &str) -> Result<Option<Found>, LinkErrorCode> {
        if path.starts_with('/') || path.starts_with("~/") || path.starts_with("../") {
            return Ok(None);
        }
        let mut found =
            [self.index].into_iter().chain(self.added).map(|it| self.search_in(it, path));
        found.find_map(Result::transpose).transpose()
    }

    fn search_in(&self, index: &Index, path: &str) -> Result<Option<Found>, LinkErrorCode> {
        let root = index.root().path();
        let suffix = path.trim_start_matches("./").trim_end_matches('/');
        let deadline = *self.deadline.get_or_init(|| Instant::now() + SEARCH_TIMEOUT);
        let paths = index.search(suffix, deadline)?;
        if paths.is_empty() {
            return Ok(None);
        }
        let cwd = self.cwd.strip_prefix(root).unwrap_or(Path::new(""));
        let mut scored: Vec<_> =
            paths.into_iter().map(|path| (distance(cwd, &path), path)).collect();
        scored.sort_unstable_by(|a, b| (a.0, a.1.as_os_str()).cmp(&(b.0, b.1.as_os_str())));
        let wants_folder = path.ends_with('/');
        let real = scored.into_iter().filter_map(|(score, path)| {
            let real = locate(root, &path).canonicalize().ok()?;
            (!wants_folder || real.is_dir()).then_some((score, real))
        });
        Ok(self.sort_out(real))
    }

    fn is_inside(&self, path: &Path) -> bool {
        [self.index].into_iter().chain(self.added).any(|it| path.starts_with(it.root().path()))
    }

    /// The first few distinct paths inside the root, or failing that the first outside it.
    fn sort_out(&self, real_paths: impl Iterator<Item = (u32, PathBuf)>) -> Option<Found> {
        let mut inside: Vec<Candidate> = Vec::new();
        let mut outside = None;
        for (score, path) in real_paths {
            if !self.is_inside(&path) {
                outside.get_or_insert(path);
            } else if inside.iter().all(|place| place.path != path) {
                inside.push(Candidate { is_folder: path.is_dir(), path, score });
            }
            if inside.len() == MAX_MATCHES {
                break;
            }
        }
        if inside.is_empty() {
            outside.map(Found::Outside)
        } else {
            Some(Found::Inside(inside.into()))
        }
    }
}

/// How far `path` is from `cwd`; never 0, which is an exact path's score.
fn distance(cwd: &Path, path: &Path) -> u32 {
    let shared = cwd.iter().zip(path).take_while(|(a, b)| a == b).count();
    let (up, down) = (cwd.iter().count() - shared, path.iter().count() - shared);
    (up * UP_COST + down).max(1) as u32
}
