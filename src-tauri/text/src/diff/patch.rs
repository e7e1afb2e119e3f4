//! Reads the unified diffs that Codex reports.

use std::path::{Path, PathBuf};

use super::DiffLineKind::{Added, Context, Gap, Removed};
use super::paint::{Change, paint};
use super::{DiffLine, DiffLineKind, lines};
use crate::highlight::Highlighter;

/// How much of a patch gets colours, in bytes. The rest is plain, so a huge one stays cheap.
const COLOURED: usize = 48 * 1024;

struct Hunk<'a> {
    /// The number of the first line on each side.
    old: u32,
    new: u32,
    /// Lines with their endings.
    lines: Vec<(DiffLineKind, &'a str)>,
}

/// The lines that `hunks` adds and removes.
pub fn count(hunks: &str) -> (u32, u32) {
    let starting = |sign| hunks.lines().filter(|line| line.starts_with(sign)).count() as u32;
    (starting('+'), starting('-'))
}

/// Renders unified hunks that have no file header. `path` chooses the language.
pub fn from_hunks(path: &Path, hunks: &str) -> Vec<DiffLine> {
    let mut rendered = Vec::new();
    let mut spent = 0;
    for Hunk { mut old, mut new, lines } in parse(hunks) {
        if !rendered.is_empty() {
            rendered.push(DiffLine { kind: Gap, old: None, new: None, spans: Vec::new() });
        }
        let mut sides = (spent < COLOURED).then(|| [(); 2].map(|()| Highlighter::for_path(path)));
        for (&(kind, text), change) in lines.iter().zip(changes(&lines)) {
            spent += text.len();
            let mut colours = Vec::new();
            if let Some([old_side, new_side]) = sides.as_mut().filter(|_| spent < COLOURED) {
                if kind != Added {
                    colours = old_side.tokens(text);
                }
                if kind != Removed {
                    colours = new_side.tokens(text);
                }
            }
            let take = |next: &mut u32| std::mem::replace(next, next.saturating_add(1));
            rendered.push(DiffLine {
                kind,
                old: (kind != Added).then(|| take(&mut old)),
                new: (kind != Removed).then(|| take(&mut new)),
                spans: paint(text, &colours, change),
            });
        }
    }
    rendered
}

/// The text of each line that [`from_hunks`] renders, so that their numbers agree.
pub fn plain(hunks: &str) -> String {
    let text = |line: &(_, &str)| format!("{}\n", line.1.trim_end_matches(['\r', '\n']));
    let hunks = parse(hunks).into_iter().map(|hunk| hunk.lines.iter().map(text).collect());
    hunks.collect::<Vec<String>>().join("\n")
}

/// Pairs each run of removed lines with the run of added lines that follows it.
fn changes<'a>(lines: &[(DiffLineKind, &'a str)]) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for run in lines.chunk_by(|a, b| a.0 == b.0 || (a.0, b.0) == (Removed, Added)) {
        if run[0].0 == Context {
            changes.extend(run.iter().map(|_| Change::None));
            continue;
        }
        let (removed, added) = run.split_at(run.partition_point(|line| line.0 == Removed));
        for (own, other) in [(removed, added), (added, removed)] {
            let against = |at| other.get(at).map(|line: &(_, &'a str)| Change::Against(line.1));
            changes.extend((0..own.len()).map(|at| against(at).unwrap_or(Change::Whole)));
        }
    }
    changes
}

/// The text that `hunks` turned into `patched`, or `None` if `patched` is not their result.
pub fn unapply(patched: &[u8], hunks: &str) -> Option<Vec<u8>> {
    let patched = lines::split(patched);
    let (mut earlier, mut done) = (Vec::<&[u8]>::new(), 0);
    for hunk in parse(hunks) {
        let side = |without| {
            let lines = hunk.lines.iter().filter(move |line| line.0 != without);
            lines.map(|line| line.1.as_bytes())
        };
        let expected: Vec<_> = side(Removed).collect();
        // An empty side is numbered by the line before it.
        let start = (hunk.new as usize).checked_sub(usize::from(!expected.is_empty()))?;
        earlier.extend(patched.get(done..start)?);
        done = start + expected.len();
        if patched.get(start..done)? != expected {
            return None;
        }
        earlier.extend(side(Added));
    }
    earlier.extend(&patched[done..]);
    Some(earlier.concat())
}

fn parse(text: &str) -> Vec<Hunk<'_>> {
    let mut hunks: Vec<Hunk> = Vec::new();
    for line in text.split_inclusive('\n') {
        let kind = match line.as_bytes()[0] {
            b' ' => Context,
            b'+' => Added,
            b'-' => Removed,
            b'@' => {
                let start = |sign| line.split(sign).nth(1)?.split([',', ' ']).next()?.parse().ok();
                let (old, new) = (start('-').unwrap_or(1), start('+').unwrap_or(1));
                hunks.push(Hunk { old, new, lines: Vec::new() });
                continue;
            }
            b'\\' => {
                if let Some((_, last)) = hunks.last_mut().and_then(|hunk| hunk.lines.last_mut()) {
                    *last = last.strip_suffix('\n').unwrap_or(last);
                }
                continue;
            }
            _ => continue,
        };
        match hunks.last_mut() {
            Some(hunk) => hunk.lines.push((kind, &line[1..])),
            None => hunks.push(Hunk { old: 1, new: 1, lines: vec![(kind, &line[1..])] }),
        }
    }
    // `similar`, which writes Codex's hunks, can misnumber one side at the top of a file.
    if let Some(first) = hunks.first_mut()
        && first.old.min(first.new) <= 1
        && first.lines.iter().any(|line| line.0 == Context)
    {
        (first.old, first.new) = (1, 1);
    }
    hunks
}

/// One file of a git-style diff.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FilePatch<'a> {
    /// `None` for a created file. Paths are as Codex gives them: relative to the git root, and
    /// outside a repository either relative to its working folder or absolute.
    pub old_path: Option<PathBuf>,
    /// `None` for a deleted file.
    pub new_path: Option<PathBuf>,
    /// For [`from_hunks`] and [`count`]. Empty for a binary file or a plain move.
    pub hunks: &'a str,
}

/// Splits the diff that Codex reports for a whole turn.
pub fn split_files(diff: &str) -> Vec<FilePatch<'_>> {
    const HEADER: &str = "diff --git a/";
    let mut starts: Vec<_> = diff.match_indices(HEADER).map(|(at, _)| at).collect();
    starts.retain(|&at| at == 0 || diff[..at].ends_with('\n'));
    starts.push(diff.len());
    starts.windows(2).map(|pair| file_patch(&diff[pair[0] + HEADER.len()..pair[1]])).collect()
}

fn file_patch(text: &str) -> FilePatch<'_> {
    let (header, hunks) = text.split_at(text.find("\n@@").map_or(text.len(), |at| at + 1));
    let field = |name| header.lines().skip(1).find_map(|line| line.strip_prefix(name));
    // Spaces are not quoted, so " b/" may be part of a name. Unless the file moved, the halves match.
    let names = header.lines().next().unwrap_or_default();
    let splits = || names.match_indices(" b/").map(|(at, _)| (&names[..at], &names[at + 3..]));
    let (old, new) = splits()
        .find(|(old, new)| old == new)
        .or_else(|| splits().next())
        .unwrap_or((names, names));
    let side = |name, label, absent| {
        field(absent).is_none().then(|| PathBuf::from(field(label).unwrap_or(name)))
    };
    FilePatch {
        old_path: side(old, "--- a/", "new file mode"),
        new_path: side(new, "+++ b/", "deleted file mode"),
        hunks,
    }
}
