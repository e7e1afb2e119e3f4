//! The conflict markers that an update leaves in a file. Only ours count, which their labels tell.

use std::ops::Range;

const OPENING: (u8, &str) = (b'<', " worktree");
const BASE: (u8, &str) = (b'|', " base");
const MIDDLE: (u8, &str) = (b'=', "");
const CLOSING: (u8, &str) = (b'>', " workspace");
/// The `conflict-marker-size` attribute can make them longer.
const LEAST_SIZE: usize = 7;

/// One conflict, by lines counted from 0.
#[derive(Debug, PartialEq, Eq)]
pub struct Place {
    /// From its first marker to its last.
    pub whole: Range<usize>,
    pub worktree: Range<usize>,
    pub workspace: Range<usize>,
}

pub fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').collect()
}

/// A marker's size, and what follows it on its line.
fn run_of(sign: u8, line: &[u8]) -> Option<(usize, &[u8])> {
    let size = line.iter().take_while(|&&byte| byte == sign).count();
    (size >= LEAST_SIZE).then(|| (size, line[size..].trim_ascii_end()))
}

fn size_of((sign, label): (u8, &str), line: &[u8]) -> Option<usize> {
    run_of(sign, line).filter(|(_, rest)| *rest == label.as_bytes()).map(|(size, _)| size)
}

/// Puts our labels in place of git's, which begin with a commit: `ours` for the first side.
/// Nothing if git left no markers.
pub fn relabel(text: &[u8], ours: &str) -> Option<Vec<u8>> {
    let (mut labelled, mut expected, mut found) = (Vec::new(), OPENING, false);
    for line in lines(text) {
        let is_gits = |&(_, rest): &(usize, &[u8])| match expected {
            OPENING => rest.trim_ascii_start().starts_with(ours.as_bytes()),
            _ => rest.get(1..LEAST_SIZE).is_some_and(|id| id.iter().all(u8::is_ascii_hexdigit)),
        };
        let Some((size, _)) = run_of(expected.0, line).filter(is_gits) else {
            labelled.extend(line);
            continue;
        };
        let ending = &line[line.trim_ascii_end().len()..];
        labelled.extend([&line[..size], expected.1.as_bytes(), ending].concat());
        found = true;
        expected = match expected {
            OPENING => BASE,
            BASE => CLOSING,
            _ => OPENING,
        };
    }
    found.then_some(labelled)
}

/// Whether any is left, even of a conflict that has been half removed.
pub fn has_markers(text: &[u8]) -> bool {
    let is_marker = |line| [OPENING, BASE, CLOSING].iter().any(|&it| size_of(it, line).is_some());
    lines(text).into_iter().any(is_marker)
}

pub fn places(lines: &[&[u8]]) -> Vec<Place> {
    let (mut places, mut open) = (Vec::new(), None);
    let (mut base, mut middle) = (None, None);
    for (at, line) in lines.iter().enumerate() {
        if let Some(size) = size_of(OPENING, line) {
            (open, base, middle) = (Some((at, size)), None, None);
        }
        let Some((start, size)) = open else { continue };
        let is = |marker| size_of(marker, line) == Some(size);
        if is(BASE) {
            // What looked like the middle was a line of the first side, such as a heading's rule.
            (base, middle) = (Some(at), None);
        } else if is(MIDDLE) && middle.is_none() {
            middle = Some(at);
        } else if is(CLOSING) {
            places.extend(middle.map(|middle| Place {
                whole: start..at + 1,
                worktree: start + 1..base.unwrap_or(middle),
                workspace: middle + 1..at,
            }));
            open = None;
        }
    }
    places
}

/// The text, with the lines that `keep` gives in place of each of `places`.
pub fn settle(
    lines: &[&[u8]],
    places: &[Place],
    keep: impl Fn(&Place) -> Vec<Range<usize>>,
) -> Vec<u8> {
    let (mut kept, mut done) = (Vec::new(), 0);
    for place in places {
        kept.push(done..place.whole.start);
        kept.extend(keep(place));
        done = place.whole.end;
    }
    kept.push(done..lines.len());
    kept.into_iter().flat_map(|range| lines[range].concat()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_markers_count_and_line_endings_are_kept() {
        let sample = "<<<<<<< HEAD\r\n=======\r\n>>>>>>> other\r\n";
        let conflict = "<<<<<<< abc1234:a\r\nTitle\r\n=======\r\n||||||| 0123456\r\nold\r\n=======\r\nnew\r\n>>>>>>> def5678\r\n";
        assert_eq!(relabel(sample.as_bytes(), "abc1234"), None);
        let text = relabel([sample, conflict, "end"].concat().as_bytes(), "abc1234").unwrap();
        let lines = lines(&text);
        assert_eq!(lines[3], b"<<<<<<< worktree\r\n");
        let found = places(&lines);
        assert_eq!(found, [Place { whole: 3..11, worktree: 4..6, workspace: 9..10 }]);
        let both = settle(&lines, &found, |it| vec![it.worktree.clone(), it.workspace.clone()]);
        assert_eq!(both, [sample, "Title\r\n=======\r\nnew\r\nend"].concat().as_bytes());
        assert!(!has_markers(&both) && has_markers(&lines[4..].concat()));
    }
}
