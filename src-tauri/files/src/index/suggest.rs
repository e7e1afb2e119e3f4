//! Fuzzy matching of paths, for `@` mentions and the tree's filter.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::num::NonZero;
use std::path::Path;
use std::time::Instant;

use nucleo_matcher::pattern::{Atom, AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::catalog::Entry;
use super::{Index, IndexStatus, SEARCH_TIMEOUT, children, split};
use crate::root::composed;

/// Fewer entries than this are not worth a thread.
const ENTRIES_PER_THREAD: usize = 10_000;
/// The most that the matcher gives for a character, and besides for the first of a word.
const CHARACTER_SCORE: u32 = 25;
const FIRST_BONUS: u32 = 9;

/// A path that fits what was typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileSuggestion {
    /// From the root.
    pub path: String,
    /// Only the children of a folder whose path was typed can be folders.
    pub is_folder: bool,
}

/// The best paths first, and whether the index had every file to choose from.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileSuggestions {
    pub files: Vec<FileSuggestion>,
    pub status: IndexStatus,
}

impl Index {
    /// At most `limit` files that fit `query`. Those in `preferred` (from the root) come first.
    /// An ignored folder's children are offered once its path and a slash are typed.
    pub fn suggest(&self, query: &str, preferred: &[String], limit: usize) -> FileSuggestions {
        let query = composed(query.strip_prefix("./").unwrap_or(query));
        // `new` rather than `parse`: in a path, `!`, `^` and `$` are only characters.
        let pattern =
            Pattern::new(&query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        self.wait_until_ready(Instant::now() + SEARCH_TIMEOUT);

        let mut ranker = Ranker::new(&pattern);
        let mut preferred: Vec<_> = (preferred.iter())
            .filter_map(|path| Some((Reverse(ranker.score(path)?), path)))
            .collect();
        preferred.sort_by_key(|&(score, _)| score);
        let is_file =
            |path: &str| self.root().confine(Path::new(path)).is_ok_and(|it| it.is_file());
        let preferred = (preferred.into_iter())
            .filter(|(_, path)| !is_in_git(path) && is_file(path))
            .map(|(_, path)| FileSuggestion { path: path.clone(), is_folder: false });

        let ignored = self.ignored_children(&query, &mut ranker, limit);
        let all = preferred.chain(ignored).chain(self.best_indexed(&query, &pattern, limit));
        let mut seen = HashSet::new();
        let files = all.filter(|file| seen.insert(file.path.clone())).take(limit).collect();
        FileSuggestions { files, status: self.status() }
    }

    fn ignored_children(
        &self,
        query: &str,
        ranker: &mut Ranker,
        limit: usize,
    ) -> Vec<FileSuggestion> {
        let folder = split(query).0;
        if folder.is_empty()
            || is_in_git(folder)
            || self.shared.catalog().folders().contains_key(folder)
        {
            return Vec::new();
        }
        // Most of what is typed names no folder.
        let children = children(self.root(), Path::new(folder), true).unwrap_or_default();
        let entries: Vec<Entry> = (children.into_iter())
            .map(|child| Entry { path: child.path.into(), is_folder: child.is_folder })
            .collect();
        let mut ranked = Vec::from_iter(entries.iter().filter_map(|entry| ranker.rank(entry)));
        ranked.sort();
        ranked.into_iter().take(limit).map(Ranked::into_suggestion).collect()
    }

    fn best_indexed(&self, query: &str, pattern: &Pattern, limit: usize) -> Vec<FileSuggestion> {
        let catalog = self.shared.catalog();
        let mut sieve = catalog.sieve();
        let marks = sieve.marks(query, catalog.folders().values().map(Vec::len).sum());
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let per_thread = marks.len().div_ceil(cores).max(ENTRIES_PER_THREAD);
        let rank = |(nth, marks): (usize, &mut [bool])| {
            let entries = catalog.folders().values().flatten().skip(nth * per_thread);
            let left = entries.zip(marks).filter(|(entry, is_out)| !**is_out && !entry.is_folder);
            Ranker::new(pattern).best(left, limit)
        };
        let mut best = std::thread::scope(|scope| {
            let mut shares = marks.chunks_mut(per_thread).enumerate();
            let own = shares.next();
            let others: Vec<_> = shares.map(|share| scope.spawn(move || rank(share))).collect();
            let mut best = own.map(rank).unwrap_or_default();
            for other in others {
                best.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            best
        });
        best.sort();
        best.into_iter().take(limit).map(Ranked::into_suggestion).collect()
    }
}

fn is_in_git(path: &str) -> bool {
    path.split('/').any(|name| name == ".git")
}

/// Ordered from best to worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ranked<'a> {
    score: Reverse<u32>,
    length: usize,
    path: &'a str,
    is_folder: bool,
}

impl<'a> Ranked<'a> {
    fn new(Entry { path, is_folder }: &'a Entry, score: u32) -> Self {
        Self { score: Reverse(score), length: path.len(), path, is_folder: *is_folder }
    }

    fn into_suggestion(self) -> FileSuggestion {
        FileSuggestion { path: self.path.to_owned(), is_folder: self.is_folder }
    }
}

struct Ranker<'a> {
    pattern: &'a Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl<'a> Ranker<'a> {
    fn new(pattern: &'a Pattern) -> Self {
        Self { pattern, matcher: Matcher::new(Config::DEFAULT.match_paths()), buffer: Vec::new() }
    }

    /// A match within the file's own name counts twice.
    fn score(&mut self, path: &str) -> Option<u32> {
        let mut score = |text: &str| {
            self.pattern.score(Utf32Str::new(&composed(text), &mut self.buffer), &mut self.matcher)
        };
        score(split(path).1).map(|in_name| in_name * 2).or_else(|| score(path))
    }

    fn rank<'e>(&mut self, entry: &'e Entry) -> Option<Ranked<'e>> {
        Some(Ranked::new(entry, self.score(&entry.path)?))
    }

    /// The best entries, in any order. It sets the marks of those that it finds not to fit.
    ///
    /// Scoring is the slow part, so it leaves out an entry that not even a perfect score would place.
    fn best<'e, 'm>(
        &mut self,
        entries: impl Iterator<Item = (&'e Entry, &'m mut bool)>,
        limit: usize,
    ) -> Vec<Ranked<'e>> {
        let (mut best, perfect) = (BinaryHeap::new(), self.perfect_score());
        for (entry, is_out) in entries {
            *is_out = !self.may_fit(&entry.path);
            let is_full = best.len() >= limit;
            if *is_out || (is_full && best.peek() < Some(&Ranked::new(entry, perfect))) {
                continue;
            }
            let Some(ranked) = self.rank(entry) else {
                *is_out = true;
                continue;
            };
            if !is_full {
                best.push(ranked);
            } else if let Some(mut worst) = best.peek_mut().filter(|worst| ranked < **worst) {
                *worst = ranked;
            }
        }
        best.into_vec()
    }

    /// That of a name which begins with each word.
    fn perfect_score(&self) -> u32 {
        let lengths = self.pattern.atoms.iter().map(|word| word.needle_text().len() as u32);
        2 * lengths.map(|length| length * CHARACTER_SCORE + FIRST_BONUS).sum::<u32>()
    }

    /// Whether `path` has each word's characters in order. Beyond ASCII, only the matcher can tell.
    fn may_fit(&self, path: &str) -> bool {
        let has = |word: &Atom| {
            let Utf32Str::Ascii(word) = word.needle_text() else { return true };
            // From the end, where the name is.
            let mut rest = path.bytes().rev();
            word.iter().rev().all(|&wanted| rest.any(|byte| byte.to_ascii_lowercase() == wanted))
        };
        self.pattern.atoms.iter().all(has) || !path.is_ascii()
    }
}

#[test]
fn the_perfect_score_is_that_of_a_name_which_begins_with_the_query() {
    let pattern = Pattern::new("Cart", CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
    let mut ranker = Ranker::new(&pattern);
    assert_eq!(ranker.score("src/cart.rs"), Some(ranker.perfect_score()));
}
