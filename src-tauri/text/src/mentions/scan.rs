//! How mentions are written, and where they stand in a message.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::markdown::code_ranges;
use crate::pattern::pattern;
use crate::prose::without_closing_punctuation;

/// `@file:path` is another way to write `@path`.
pub(super) const ALIAS: &str = "@file:";
/// A path with spaces and no quotes is recognised up to this many words.
const MAX_WORDS: usize = 6;

static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^"((?:[^"\\\n]|\\.)+)""#));
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\\(["\\])"#));
static LINES: LazyLock<Regex> = LazyLock::new(|| pattern(r"#L[0-9]+(-L?[0-9]+)?$"));
static SKILL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\p{L}([\w:.-]*\w)?"));

pub(super) enum Written<'a> {
    Selection(&'a str),
    /// Without quotes, the path may go on over the next words. Those readings are `longer`.
    Path {
        first: Reading<'a>,
        longer: Vec<Reading<'a>>,
    },
}

pub(super) struct Reading<'a> {
    /// From the `@` on.
    pub typed: &'a str,
    pub path: String,
}

impl Reading<'_> {
    pub(super) fn without_alias(&self) -> String {
        format!("@{}", self.typed.strip_prefix(ALIAS).unwrap_or(&self.typed[1..]))
    }
}

/// `path` as a mention, in quotes where it would otherwise be read as something else.
pub fn mention(path: &str) -> String {
    let bare = format!("@{path}");
    // A bracket that the path leaves open would claim one that follows the mention.
    match read(&format!("{bare})]}}")) {
        Some(Written::Path { first, .. }) if first.path == path && !path.contains('"') => bare,
        _ => format!("@\"{}\"", path.replace('\\', r"\\").replace('"', "\\\"")),
    }
}

/// Each different `$word`, without its `$`. Those that name no skill, such as `HOME`, are just text.
pub fn skills(message: &str) -> Vec<&str> {
    let mut seen = std::collections::HashSet::new();
    let names = starts(message, '$').filter_map(|start| SKILL.find(&message[start + 1..]));
    names.map(|name| name.as_str()).filter(|&name| seen.insert(name)).collect()
}

/// Where `sign` starts a word outside code.
pub(super) fn starts(message: &str, sign: char) -> impl Iterator<Item = usize> {
    let mut code = None;
    message.match_indices(sign).map(|(at, _)| at).filter(move |&at| {
        message[..at].chars().next_back().is_none_or(char::is_whitespace)
            && !contains(code.get_or_insert_with(|| code_ranges(message)), at)
    })
}

fn contains(ranges: &[Range<usize>], at: usize) -> bool {
    ranges
        .get(ranges.partition_point(|range| range.end <= at))
        .is_some_and(|range| range.start <= at)
}

/// Reads the mention that `text` starts with. An `@` by itself is none.
pub(super) fn read(text: &str) -> Option<Written<'_>> {
    let rest = text.strip_prefix(ALIAS).unwrap_or(&text[1..]);
    let typed = |path: &str| &text[..text.len() - rest.len() + path.len()];
    if let Some(found) = QUOTED.captures(rest) {
        let first = Reading { typed: typed(&found[0]), path: unescape(&found[1]) };
        return Some(Written::Path { first, longer: Vec::new() });
    }
    let mut readings = word_ends(rest).map(|end| {
        let written = without_closing_punctuation(&rest[..end]);
        Reading { typed: typed(written), path: LINES.replace(written, "").into_owned() }
    });
    match readings.next().filter(|first| !first.path.is_empty())? {
        Reading { typed: typed @ "@selection", .. } => Some(Written::Selection(typed)),
        first => Some(Written::Path { first, longer: readings.collect() }),
    }
}

pub(super) fn unescape(quoted: &str) -> String {
    ESCAPE.replace_all(quoted, "$1").into_owned()
}

/// Where each of the first words ends, as long as single spaces part them.
fn word_ends(text: &str) -> impl Iterator<Item = usize> {
    // Chinese and Japanese put no space after their punctuation.
    let ends_word = |c: char| c.is_whitespace() || "。，、；：！？".contains(c);
    let end_from = move |start| text[start..].find(ends_word).map_or(text.len(), |at| start + at);
    let next = move |&end: &usize| text[end..].starts_with(' ').then(|| end_from(end + 1));
    std::iter::successors(Some(end_from(0)), next).take(MAX_WORDS)
}
