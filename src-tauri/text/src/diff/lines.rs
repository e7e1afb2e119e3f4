//! Finds the runs of lines in which two texts differ.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};

use super::DiffHunk;

/// Past this the answer is still right, but its hunks are coarser.
pub(super) const DEADLINE: Duration = Duration::from_millis(500);

/// Git's rule: a NUL near the start.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes[..bytes.len().min(8000)].contains(&0)
}

/// How many lines were added and removed between two texts.
pub fn count_between(old: &[u8], new: &[u8]) -> (u32, u32) {
    hunks(&split(old), &split(new)).iter().fold((0, 0), |(added, removed), hunk| {
        (
            added + (hunk.new_end - hunk.new_start) as u32,
            removed + (hunk.old_end - hunk.old_start) as u32,
        )
    })
}

/// The runs of lines in which two texts differ.
pub(super) fn between(old: &[u8], new: &[u8], ignore_whitespace: bool) -> Vec<DiffHunk> {
    let (old, new) = (split(old), split(new));
    match ignore_whitespace {
        true => hunks(&without_whitespace(&old), &without_whitespace(&new)),
        false => hunks(&old, &new),
    }
}

/// The newline stays, so that reverting a hunk can never join two lines.
fn without_whitespace(lines: &[&[u8]]) -> Vec<Vec<u8>> {
    let counts = |byte: &u8| *byte == b'\n' || !byte.is_ascii_whitespace();
    lines.iter().map(|line| line.iter().copied().filter(counts).collect()).collect()
}

/// Lines with their endings, so that joining them gives the same bytes.
pub(super) fn split(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

/// The runs that differ, in order, with at least one common item between any two.
pub(super) fn hunks<T: Hash + Eq>(old: &[T], new: &[T]) -> Vec<DiffHunk> {
    slide_down(unslid_hunks(old, new), old, new)
}

/// Lines that only come or only go can often be shown in several places among repeated ones. This
/// picks the last, so that the same edit looks the same whatever else has changed in the file.
fn slide_down<T: Eq>(mut hunks: Vec<DiffHunk>, old: &[T], new: &[T]) -> Vec<DiffHunk> {
    let mut limit = old.len();
    for hunk in hunks.iter_mut().rev() {
        let (side, start, end) = match *hunk {
            DiffHunk { old_start, old_end, .. } if old_start == old_end => {
                (new, hunk.new_start, hunk.new_end)
            }
            DiffHunk { new_start, new_end, .. } if new_start == new_end => {
                (old, hunk.old_start, hunk.old_end)
            }
            _ => (&[][..], 0, 0),
        };
        let repeated = side[start..].iter().zip(&side[end..]).take(limit - hunk.old_end);
        let by = repeated.take_while(|(first, next)| first == next).count();
        for line in [&mut hunk.old_start, &mut hunk.old_end, &mut hunk.new_start, &mut hunk.new_end]
        {
            *line += by;
        }
        limit = hunk.old_start.saturating_sub(1);
    }
    hunks
}

fn unslid_hunks<T: Hash + Eq>(old: &[T], new: &[T]) -> Vec<DiffHunk> {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);

    let mut hunks = Vec::new();
    let mut from = (0, 0);
    for to in common(old, new).into_iter().chain([(old.len(), new.len())]) {
        if to != from {
            hunks.push(DiffHunk {
                old_start: head + from.0,
                old_end: head + to.0,
                new_start: head + from.1,
                new_end: head + to.1,
            });
        }
        from = (to.0 + 1, to.1 + 1);
    }
    hunks
}

/// The positions, on each side, of the items that are kept.
fn common<T: Hash + Eq>(old: &[T], new: &[T]) -> Vec<(usize, usize)> {
    // An item that only one side has cannot be kept. Leaving those out makes a rewritten file
    // cheap to compare, where it would be the search's worst case.
    let ids: HashMap<&T, usize> = old.iter().zip(0..).collect();
    let (new_at, new_ids): (Vec<usize>, Vec<usize>) =
        new.iter().enumerate().filter_map(|(at, item)| Some((at, *ids.get(item)?))).unzip();
    let mut shared = vec![false; old.len()];
    new_ids.iter().for_each(|&id| shared[id] = true);
    let (old_at, old_ids): (Vec<usize>, Vec<usize>) =
        old.iter().map(|item| ids[item]).enumerate().filter(|&(_, id)| shared[id]).unzip();

    let deadline = Some(Instant::now() + DEADLINE);
    let (mut kept, mut i, mut j) = (Vec::new(), 0, 0);
    for op in capture_diff_slices_deadline(Algorithm::Myers, &old_ids, &new_ids, deadline) {
        if let DiffOp::Equal { len, .. } = op {
            kept.extend((0..len).map(|step| (old_at[i + step], new_at[j + step])));
        }
        i += op.old_range().len();
        j += op.new_range().len();
    }
    kept
}
