//! Which edit wrote each line, and where a line has gone.

use std::ops::Range;

use similar::TextDiff;

use super::lines::{hunks, split};

/// How alike a line must still be to count as the same line, edited.
const LIKENESS: f32 = 0.6;
/// An edited line is looked for among this many new lines, if none is longer than `LONGEST`.
const CANDIDATES: usize = 200;
const LONGEST: usize = 1000;

/// Who made the changes between two versions of a file. Lines count from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Blame<T> {
    /// For each line of the new version, the edit that wrote it.
    pub added: Vec<Option<T>>,
    /// For each line of the old version, the edit that removed it.
    pub removed: Vec<Option<T>>,
}

/// Credits the lines that differ between `old` and `new` to `edits`, each a text before and after,
/// the latest first. It reads no more of them than it needs.
///
/// The edits need not join up with each other or with the two versions: what happened between them
/// is credited to none.
pub fn blame<T: Clone, E>(
    old: &[u8],
    new: &[u8],
    edits: impl IntoIterator<Item = Result<(Vec<u8>, Vec<u8>, T), E>>,
) -> Result<Blame<T>, E> {
    let (old, new) = (split(old), split(new));
    let mut blame = Blame { added: vec![None; new.len()], removed: vec![None; old.len()] };
    let shown = Alignment::of(&old, &new);
    let is_credited = |lines: &[Option<T>], kept: &[Option<usize>]| {
        lines.iter().zip(kept).all(|(line, kept)| line.is_some() || kept.is_some())
    };
    let mut edits = edits.into_iter();
    while !(is_credited(&blame.removed, &shown.forward) && is_credited(&blame.added, &shown.back))
        && let Some(edit) = edits.next()
    {
        let (before, after, author) = edit?;
        let (before, after) = (split(&before), split(&after));
        let edit = Alignment::of(&before, &after);
        let in_before = Alignment::of(&bare(&old), &bare(&before)).forward;
        let in_after = Alignment::of(&bare(&new), &bare(&after)).forward;
        // Two diffs can line up repeated lines differently. So go from one line on which they
        // agree to the next, and if nobody else has been at work between, all of it is this edit's.
        let agreed = shown.forward.iter().enumerate().filter_map(|(i, &j)| {
            (edit.forward[in_before[i]?]? == in_after[j?]?).then_some((i, j?))
        });
        let mut from = (0, 0);
        for to in agreed.chain([(old.len(), new.len())]) {
            let (gone, come) = (from.0..to.0, from.1..to.1);
            let is_whole = is_intact(&in_before, gone.clone(), before.len())
                && is_intact(&in_after, come.clone(), after.len());
            for (lines, credits, kept, in_edit, kept_by_edit) in [
                (gone, &mut blame.removed, &shown.forward, &in_before, &edit.forward),
                (come, &mut blame.added, &shown.back, &in_after, &edit.back),
            ] {
                for line in lines.filter(|&line| kept[line].is_none()) {
                    if is_whole || in_edit[line].is_some_and(|at| kept_by_edit[at].is_none()) {
                        credits[line].get_or_insert_with(|| author.clone());
                    }
                }
            }
            from = (to.0 + 1, to.1 + 1);
        }
    }
    Ok(blame)
}

/// Where `line` of `old` is in `new`: shifted, moved, or edited a little. Lines count from 0.
pub fn follow_line(old: &[u8], new: &[u8], line: usize) -> Option<usize> {
    let (old, new) = (bare(&split(old)), bare(&split(new)));
    let (wanted, hunks) = (old.get(line)?.trim_ascii(), hunks(&old, &new));
    let Some(hunk) = hunks.iter().rfind(|hunk| hunk.old_start <= line) else { return Some(line) };
    if line >= hunk.old_end {
        return Some(hunk.new_end + line - hunk.old_end);
    }
    let added = hunks.iter().flat_map(|hunk| hunk.new_start..hunk.new_end);
    let same: Vec<_> = added.filter(|&at| new[at].trim_ascii() == wanted).collect();
    let is_unique = old.iter().filter(|other| other.trim_ascii() == wanted).count() == 1;
    if let (&[moved], true) = (&same[..], is_unique) {
        return Some(moved);
    }
    let expected = hunk.new_start + line - hunk.old_start;
    let nearby = (hunk.new_start..hunk.new_end).filter(|at| at.abs_diff(expected) < CANDIDATES / 2);
    let scored = nearby.map(|at| (likeness(wanted, new[at].trim_ascii()), at));
    let closer = |a: usize, b: usize| b.abs_diff(expected).cmp(&a.abs_diff(expected));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(closer(a.1, b.1)));
    best.filter(|&(likeness, _)| likeness >= LIKENESS).map(|(_, at)| at)
}

fn likeness(a: &[u8], b: &[u8]) -> f32 {
    if a.len().max(b.len()) > LONGEST {
        return 0.0;
    }
    TextDiff::from_chars(&*String::from_utf8_lossy(a), &*String::from_utf8_lossy(b)).ratio()
}

/// Without their endings, which git may change on the way to a commit.
fn bare<'a>(lines: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let bare = |line: &'a [u8]| {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        line.strip_suffix(b"\r").unwrap_or(line)
    };
    lines.iter().map(|line| bare(line)).collect()
}

/// For each line of two texts, where it is in the other.
struct Alignment {
    forward: Vec<Option<usize>>,
    back: Vec<Option<usize>>,
}

impl Alignment {
    fn of(old: &[&[u8]], new: &[&[u8]]) -> Self {
        let (mut forward, mut back) = (Vec::new(), Vec::new());
        let changes = hunks(old, new).into_iter().map(|it| (it.old_start, it.old_end, it.new_end));
        for (start, old_end, new_end) in changes.chain([(old.len(), old.len(), new.len())]) {
            while forward.len() < start {
                forward.push(Some(back.len()));
                back.push(Some(forward.len() - 1));
            }
            forward.resize(old_end, None);
            back.resize(new_end, None);
        }
        Self { forward, back }
    }
}

/// Whether these lines, and the one on each side, stand together in a text of `length` lines.
fn is_intact(positions: &[Option<usize>], lines: Range<usize>, length: usize) -> bool {
    // Counted from 1, with the start and the end of each text as lines of their own.
    let place = |line: usize| match line.checked_sub(1).map(|line| positions.get(line)) {
        None => Some(0),
        Some(Some(place)) => place.map(|place| place + 1),
        Some(None) => Some(length + 1),
    };
    let follows = |line| place(line).is_some_and(|at| place(line + 1) == Some(at + 1));
    (lines.start..=lines.end).all(follows)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use proptest::prelude::*;

    use super::*;

    fn text(words: &str) -> Vec<u8> {
        words.split_whitespace().flat_map(|word| [word, "\n"]).collect::<String>().into()
    }

    /// Each changed line with its edit, which are given oldest first.
    fn credits(old: &str, new: &str, edits: &[(&str, &str)]) -> String {
        let edits = edits.iter().enumerate().rev();
        let edits = edits.map(|(n, (a, b))| Ok::<_, Infallible>((text(a), text(b), n + 1)));
        let Ok(blame) = blame(&text(old), &text(new), edits);
        let side = |sign, words: &str, authors: Vec<Option<usize>>| -> Vec<String> {
            let lines = words.split_whitespace().zip(authors);
            lines.filter_map(|(word, by)| Some(format!("{sign}{word}:{}", by?))).collect()
        };
        [side('-', old, blame.removed), side('+', new, blame.added)].concat().join(" ")
    }

    #[test]
    fn lines_are_credited_to_the_last_edit_that_wrote_them_and_others_to_none() {
        let edits = [("mine a b c", "mine a B c x y"), ("mine a B too c x y", "mine a B too x Y")];
        let credited = credits("a b c", "mine a B too x Y last", &edits);
        assert_eq!(credited, "-b:1 -c:2 +B:1 +x:1 +Y:2");
    }

    #[test]
    fn an_edit_that_is_committed_is_not_credited_with_what_follows_it() {
        assert_eq!(credits("a f }", "a f } g }", &[("a", "a f }")]), "");
    }

    #[test]
    fn a_line_that_was_undone_and_redone_is_still_its_edits() {
        let edits = [("a b c", "x a b c"), ("a b c", "a b c y")];
        assert_eq!(credits("a b c", "x a b c y", &edits), "+x:1 +y:2");
    }

    #[test]
    fn repeated_lines_that_two_edits_share_are_all_credited() {
        let edits = [("a _ f } _ h }", "a _ f } _ g 1 } _ h }"), ("g 1 } _ h }", "g 2 } _ h }")];
        let credited = credits("a _ f } _ h }", "mine a _ f } _ g 2 } _ h }", &edits);
        assert_eq!(credited, "+g:1 +2:2 +}:1 +_:1");
    }

    #[test]
    fn line_endings_that_git_changes_do_not_hide_an_edit() {
        let edit = (b"a\r\nb\r\n".to_vec(), b"a\r\nB\r\n".to_vec(), 1);
        let Ok(blame) = blame(b"a\nb\n", b"mine\na\nB\n", [Ok::<_, Infallible>(edit)]);
        assert_eq!(blame, Blame { added: vec![None, None, Some(1)], removed: vec![None, Some(1)] });
    }

    #[test]
    fn a_line_is_followed_when_it_shifts_moves_or_is_edited_and_not_when_it_goes() {
        let old =
            b"use a;\nfn total() {\n  let sum = add(items);\n}\nfn unused() {}\nconst A: u8 = 1;\n";
        let new = b"const A: u8 = 1;\r\n// new\r\nuse a;\r\nfn total() {\r\n  log();\r\n  let sum = add(items, tax);\r\n}\r\n";
        let followed: Vec<_> = (0..7).map(|line| follow_line(old, new, line)).collect();
        assert_eq!(followed, [Some(2), Some(3), Some(5), Some(6), None, Some(0), None]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn the_credited_lines_alone_make_the_edit(
            parts in proptest::array::uniform4("([abc] ){0,8}"), users_first in any::<bool>(),
        ) {
            let [base, edited, ..] = &parts;
            let [users_base, users] = [&parts[2], &parts[3]].map(|part| part.to_uppercase());
            let file = |own: &str, users: &str| text(&match users_first {
                true => format!("{users} one two {own}"),
                false => format!("{own} one two {users}"),
            });
            let (old, new) = (file(base, &users_base), file(edited, &users));
            let edit = (old.clone(), file(edited, &users_base), ());
            let Ok(blame) = blame(&old, &new, [Ok::<_, Infallible>(edit.clone())]);
            let (old, new) = (split(&old), split(&new));
            let (mut made, mut done) = (Vec::new(), 0);
            for hunk in hunks(&old, &new) {
                made.extend((done..hunk.old_end).filter(|&at| blame.removed[at].is_none()).map(|at| old[at]));
                made.extend((hunk.new_start..hunk.new_end).filter(|&at| blame.added[at].is_some()).map(|at| new[at]));
                done = hunk.old_end;
            }
            made.extend(&old[done..]);
            prop_assert_eq!(String::from_utf8(made.concat()), String::from_utf8(edit.1));
        }
    }
}
