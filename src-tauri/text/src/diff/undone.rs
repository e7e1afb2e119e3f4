//! Tells which hunks of an old diff have been taken back since.

use std::ops::Range;

use super::DiffHunk;
use super::lines::between;

/// Each hunk between `old` and `new`, and whether the text that there is `now` has its old lines.
pub fn undone_hunks(
    old: &[u8],
    new: &[u8],
    now: &[u8],
    ignore_whitespace: bool,
) -> Vec<(DiffHunk, bool)> {
    let [all, remaining, later] =
        [(old, new), (old, now), (new, now)].map(|(a, b)| between(a, b, ignore_whitespace));
    // Among repeated lines, two comparisons can place one change differently. So both must agree.
    let is_undone = |it: &DiffHunk| {
        !touches(&remaining, it.old_start..it.old_end) && touches(&later, it.new_start..it.new_end)
    };
    all.iter().map(|hunk| (*hunk, is_undone(hunk))).collect()
}

/// Whether a hunk changes these lines of its old side. A place between lines counts its neighbours.
fn touches(hunks: &[DiffHunk], lines: Range<usize>) -> bool {
    let first = hunks.partition_point(|hunk| hunk.old_end < lines.start);
    hunks[first..].iter().take_while(|hunk| hunk.old_start <= lines.end).any(|hunk| {
        let overlaps = hunk.old_start < lines.end && lines.start < hunk.old_end;
        overlaps || lines.is_empty() || hunk.old_start == hunk.old_end
    })
}

#[test]
fn a_hunk_is_undone_only_where_its_old_lines_are_back() {
    let lines = |letters: &str| letters.bytes().flat_map(|it| [it, b'\n']).collect::<Vec<_>>();
    // One line is replaced, one is added, and one is removed.
    let (old, new) = (lines("abcdefgh"), lines("aBcdXefh"));
    for (now, expected) in [
        ("aBcdXefh", [false, false, false]),
        ("abcdefgh", [true, true, true]),
        ("12abcdXefh", [true, false, false]),
        ("aBcdefh", [false, true, false]),
        ("aBcdXefgh", [false, false, true]),
        ("AbcdXefh", [true, false, false]),
        ("aZcdYefGh", [false, false, false]),
        ("", [false, false, false]),
    ] {
        let found = undone_hunks(&old, &new, &lines(now), false);
        assert_eq!(found.iter().map(|it| it.1).collect::<Vec<_>>(), expected, "{now}");
    }
}
