//! Takes some of the lines by which two texts differ, as a partial commit does. Every byte is kept.

use std::collections::HashSet;
use std::ops::Range;

use similar::TextDiff;

use super::lines::{DEADLINE, hunks, split};
use super::{DiffHunk, merge};

/// A hunk with more pairs of lines than this is not searched for rewritten ones.
const MOST_PAIRS: usize = 10_000;

/// A flag for each line of the old text, and one for each of the new. Only those in a hunk count.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Picked {
    pub removed: Vec<bool>,
    pub added: Vec<bool>,
}

/// Two texts, and the runs of lines in which they differ.
#[derive(Debug, Clone)]
pub struct Edit {
    pub old: Vec<u8>,
    pub new: Vec<u8>,
    pub hunks: Vec<DiffHunk>,
}

impl Edit {
    pub fn new(old: Vec<u8>, new: Vec<u8>) -> Self {
        Self { hunks: hunks(&split(&old), &split(&new)), old, new }
    }

    /// The lines of each text, with their endings.
    pub fn lines(&self) -> (Vec<&[u8]>, Vec<&[u8]>) {
        (split(&self.old), split(&self.new))
    }

    pub fn nothing(&self) -> Picked {
        let (old, new) = self.lines();
        Picked { removed: vec![false; old.len()], added: vec![false; new.len()] }
    }

    /// The old text, less the picked removals and with the picked additions.
    pub fn apply(&self, picked: &Picked) -> Vec<u8> {
        let (old, new) = self.lines();
        let (mut lines, mut done) = (Vec::new(), 0);
        for hunk in &self.hunks {
            lines.extend(&old[done..hunk.old_start]);
            let removed = runs(&old, &picked.removed, hunk.old_start..hunk.old_end);
            let added = runs(&new, &picked.added, hunk.new_start..hunk.new_end);
            weave(&removed, &added, &mut lines);
            done = hunk.old_end;
        }
        lines.extend(&old[done..]);
        join(&lines)
    }

    /// The changes that `between`, a version on the way from the old text to the new, has too.
    pub fn made_in(&self, between: &[u8]) -> Picked {
        let ((old, new), between) = (self.lines(), split(between));
        let removed = partners(&old, &between).iter().map(Option::is_none).collect();
        let is_new: Vec<_> = partners(&between, &old).iter().map(Option::is_none).collect();
        let added = partners(&new, &between).into_iter().map(|at| at.is_some_and(|at| is_new[at]));
        Picked { removed, added: added.collect() }
    }

    /// Makes each removed line go with the added line that is a rewrite of it. Where two people
    /// changed one line in turn, picking by author would otherwise double it, or drop it.
    pub fn pair_rewrites(&self, picked: &mut Picked) {
        let (old, new) = self.lines();
        for hunk in &self.hunks {
            let (removed, added) = (hunk.old_start..hunk.old_end, hunk.new_start..hunk.new_end);
            let mut flags =
                picked.removed[removed.clone()].iter().chain(&picked.added[added.clone()]);
            let is_mixed = flags.next().is_some_and(|first| flags.any(|flag| flag != first));
            if !is_mixed || removed.len() * added.len() > MOST_PAIRS {
                continue;
            }
            let added: Vec<_> = added.map(|at| (at, letter_pairs(new[at]))).collect();
            let mut pairs = Vec::new();
            for line in removed {
                let own = letter_pairs(old[line]);
                for (at, other) in &added {
                    let shared = own.intersection(other).count();
                    let percent = 200 * shared / (own.len() + other.len()).max(1);
                    let agree = picked.removed[line] == picked.added[*at];
                    pairs.extend((percent >= 50).then_some((percent, agree, line, *at)));
                }
            }
            pairs.sort_by(|a, b| b.cmp(a));
            let (mut lines, mut rewrites) = (HashSet::new(), HashSet::new());
            for (.., line, rewrite) in pairs {
                if !lines.contains(&line) && rewrites.insert(rewrite) {
                    lines.insert(line);
                    picked.removed[line] = picked.added[rewrite];
                }
            }
        }
    }

    /// What the index should hold once `picked` has been `committed`, which a hook may have
    /// rewritten: the commit, and all that was `staged`. A staged line is lost only where the
    /// commit took its rewrite.
    pub fn restage(&self, picked: &Picked, committed: &[u8], staged: &[u8]) -> Vec<u8> {
        let made = self.made_in(staged);
        if self.apply(picked) == committed && sorted(&self.apply(&made)) == sorted(staged) {
            let either = |a: &[bool], b: &[bool]| a.iter().zip(b).map(|(a, b)| a | b).collect();
            let removed = either(&picked.removed, &made.removed);
            return self.apply(&Picked { removed, added: either(&picked.added, &made.added) });
        }
        merge(&self.old, staged, committed).unwrap_or_else(|| self.apply_to(staged, picked))
    }

    /// Like [`Self::apply`], to a version that has lines of its own.
    fn apply_to(&self, version: &[u8], picked: &Picked) -> Vec<u8> {
        let origins = partners(&split(version), &split(&self.old));
        let rest = Self::new(version.into(), self.new.clone());
        let removed = origins.iter().map(|origin| origin.is_some_and(|at| picked.removed[at]));
        let mut picked = Picked { removed: removed.collect(), added: picked.added.clone() };
        for hunk in &rest.hunks {
            let added = &picked.added[hunk.new_start..hunk.new_end];
            if !added.is_empty() && !added.contains(&false) {
                for line in (hunk.old_start..hunk.old_end).filter(|&line| origins[line].is_none()) {
                    picked.removed[line] = true;
                }
            }
        }
        rest.apply(&picked)
    }

    /// As unified hunks, with no file header.
    pub fn to_patch(&self) -> String {
        let [old, new] = [&self.old, &self.new].map(|text| String::from_utf8_lossy(text));
        let diff = TextDiff::configure().timeout(DEADLINE).diff_lines(&old, &new);
        diff.unified_diff().to_string()
    }
}

fn sorted(text: &[u8]) -> Vec<&[u8]> {
    let mut lines = split(text);
    lines.sort_unstable();
    lines
}

/// For each line of `own`, where `other` has it.
fn partners(own: &[&[u8]], other: &[&[u8]]) -> Vec<Option<usize>> {
    let (mut found, mut next) = (Vec::new(), 0);
    for hunk in hunks(own, other) {
        found.extend((next..hunk.new_start).map(Some));
        found.resize(hunk.old_end, None);
        next = hunk.new_end;
    }
    found.extend((next..other.len()).map(Some));
    found
}

/// Neighbouring lines that are all picked, or all not.
type Run<'a> = (bool, &'a [&'a [u8]]);

fn runs<'a>(lines: &'a [&'a [u8]], flags: &[bool], range: Range<usize>) -> Vec<Run<'a>> {
    let mut start = range.start;
    let run = |flags: &[bool]| {
        start += flags.len();
        (flags[0], &lines[start - flags.len()..start])
    };
    flags[range].chunk_by(|a, b| a == b).map(run).collect()
}

/// Orders what is left of a hunk, so that picked additions stand where picked removals stood.
fn weave<'a>(mut removed: &[Run<'a>], mut added: &[Run<'a>], lines: &mut Vec<&'a [u8]>) {
    while !removed.is_empty() || !added.is_empty() {
        let in_step = removed.first().map(|run| run.0) == added.first().map(|run| run.0);
        let old_leads = removed.len() >= added.len();
        if in_step || old_leads {
            lines.extend(if removed[0].0 { &[] } else { removed[0].1 });
            removed = &removed[1..];
        }
        if in_step || !old_leads {
            lines.extend(if added[0].0 { added[0].1 } else { &[] });
            added = &added[1..];
        }
    }
}

/// A line that was last, and had no ending, gets that of the others when one now follows it.
fn join(lines: &[&[u8]]) -> Vec<u8> {
    let ended = lines.iter().find(|line| line.ends_with(b"\n"));
    let ending = if ended.is_some_and(|line| line.ends_with(b"\r\n")) { "\r\n" } else { "\n" };
    let mut text = Vec::new();
    for line in lines {
        if text.last().is_some_and(|&byte| byte != b'\n') {
            text.extend(ending.as_bytes());
        }
        text.extend(*line);
    }
    text
}

fn letter_pairs(line: &[u8]) -> HashSet<&[u8]> {
    line.trim_ascii().windows(2).take(400).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lines are written with `|` for their ends, and are picked by their text.
    fn picking(old: &str, new: &str, picks: &[&str]) -> (Edit, Picked) {
        let edit = Edit::new(old.replace('|', "\n").into(), new.replace('|', "\n").into());
        let flags = |lines: Vec<&[u8]>| {
            let is_picked =
                |line: &&[u8]| picks.iter().any(|it| it.as_bytes() == line.trim_ascii());
            lines.iter().map(is_picked).collect()
        };
        let picked = Picked { removed: flags(edit.lines().0), added: flags(edit.lines().1) };
        (edit, picked)
    }

    fn shown(text: Vec<u8>) -> String {
        String::from_utf8(text).unwrap().replace('\n', "|")
    }

    #[test]
    fn picked_additions_stand_where_picked_removals_stood() {
        for (old, new, picks, expected) in [
            ("a|b|", "A|B|", &["a", "A"][..], "A|b|"),
            ("a|b|", "A|B|", &["b", "B"], "a|B|"),
            ("a|b|", "A|A2|B|", &["a", "A", "A2"], "A|A2|b|"),
            ("a|b|", "U|A|B|", &["a", "A"], "A|b|"),
            ("x|a|b|", "A|B|", &["x", "b", "B"], "a|B|"),
            ("b|", "A|B|", &["A"], "A|b|"),
            ("x\r|a", "x\r|A\r|b", &["b"], "x\r|a\r|b"),
            ("a|b", "A", &["a", "A"], "A|b"),
        ] {
            let (edit, picked) = picking(old, new, picks);
            assert_eq!(shown(edit.apply(&picked)), expected, "{old} {new} {picks:?}");
        }
    }

    #[test]
    fn a_removed_line_goes_with_its_rewrite_and_with_no_stranger() {
        for (new, picks, expected) in [
            ("let tax = 3;|", &["let tax = 3;"][..], "let tax = 3;|"),
            ("let tax = 3;|", &["let tax = 1;"], "let tax = 1;|"),
            ("print()|", &["print()"], "let tax = 1;|print()|"),
        ] {
            let (edit, mut picked) = picking("let tax = 1;|", new, picks);
            edit.pair_rewrites(&mut picked);
            assert_eq!(shown(edit.apply(&picked)), expected);
        }
    }

    #[test]
    fn what_was_staged_stays_staged_beside_what_is_committed() {
        for (old, new, picks, staged, expected) in [
            ("a|b|c|", "A|b|C|", &["c", "C"][..], "A|b|c|", "A|b|C|"),
            ("a|", "a|U|S|later|", &["S"], "a|U|", "a|U|S|"),
            ("a|b|", "A|B|", &["b", "B"], "A|b|", "A|B|"),
            ("a|", "a|1|2|", &["2"], "a|1|2|", "a|1|2|"),
            ("a|x|y|", "A|x|y|", &["a", "A"], "a|x|y|gone|", "A|x|y|gone|"),
            ("a|x|y|", "C|x|y|", &["a", "C"], "B|x|y|gone|", "C|x|y|gone|"),
        ] {
            let ((edit, picked), staged) = (picking(old, new, picks), staged.replace('|', "\n"));
            let index = edit.restage(&picked, &edit.apply(&picked), staged.as_bytes());
            assert_eq!(shown(index), expected, "{old} {new} {picks:?}");
        }
    }
}
