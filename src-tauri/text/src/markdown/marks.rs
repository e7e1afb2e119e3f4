//! The marks that OpenAI's models write with private-use characters: U+E200, a kind such as `cite`,
//! each argument after a U+E202, and U+E201. They are meant for a client, and never for a reader.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::compose;
use super::paths::code_ranges;
use crate::pattern::pattern;

const OPEN: char = '\u{e200}';
const CLOSE: char = '\u{e201}';
const ARGUMENT: char = '\u{e202}';
/// A mark that has not closed within this many bytes, or within its line, never will.
const MAX_LENGTH: usize = 8 << 10;

static CITATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"( ?)\u{e200}cite\u{e202}([^\u{e200}\u{e201}\n]*)\u{e201}"));
/// The kind and the ids that a mark begins with.
static START: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[a-z_]*(?:\u{e202}(?:[\[{].*|[A-Za-z0-9_-]*))*"));
/// `["city","Paris",…]`
static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^\[ *"[^"]*", *"([^"]*)""#));
static PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r#""path" *: *("(?:[^"\\]|\\.)*")"#));

/// Takes the marks out of a text, however it is cut into pieces.
#[derive(Default)]
pub(super) struct Filter {
    /// What has followed the U+E200 of a mark that is still open.
    open: Option<String>,
}

impl Filter {
    pub fn push(&mut self, piece: &str, text: &mut String) {
        if self.open.is_none() && !piece.contains(is_private) {
            return text.push_str(piece);
        }
        for c in piece.chars() {
            match &mut self.open {
                Some(mark) if c == CLOSE => {
                    text.extend(stand_in(mark));
                    self.open = None;
                }
                Some(mark) if ![OPEN, '\n'].contains(&c) && mark.len() < MAX_LENGTH => mark.push(c),
                _ => {
                    self.finish(text);
                    self.open = (c == OPEN).then(String::new);
                    text.extend(Some(c).filter(|&c| !is_private(c)));
                }
            }
        }
    }

    /// Ends a mark that was left open, and gives back the prose that it had taken in.
    pub fn finish(&mut self, text: &mut String) {
        let Some(mark) = self.open.take() else { return };
        let (mark, prose) = mark.split_at(START.find(&mark).map_or(0, |start| start.end()));
        text.extend(stand_in(mark));
        text.extend(prose.chars().filter(|&c| !is_private(c)));
    }
}

/// `text` without its marks.
pub fn unmarked(text: &str) -> String {
    let (mut filter, mut clean) = (Filter::default(), String::with_capacity(text.len()));
    filter.push(text, &mut clean);
    filter.finish(&mut clean);
    clean
}

/// `source`, with links in place of each citation whose ids `address` knows.
pub fn with_sources<'a>(source: &str, address: impl Fn(&str) -> Option<&'a str>) -> String {
    if !source.contains(OPEN) {
        return source.to_owned();
    }
    let code = code_ranges(source);
    let replace = |found: &Captures| {
        let at = found.get_match().start();
        let next_code = code.get(code.partition_point(|code| code.end <= at));
        let link = |url| Some(compose::link(compose::site(url)?, url));
        let mut links =
            Vec::from_iter(found[2].split(ARGUMENT).filter_map(|id| link(address(id)?)));
        links.dedup();
        if links.is_empty() || next_code.is_some_and(|code| code.start <= at) {
            return found[0].to_owned();
        }
        let starts_a_line = at == 0 || source[..at].ends_with('\n');
        format!("{}({})", if starts_a_line { &found[1] } else { " " }, links.join(", "))
    };
    CITATION.replace_all(source, replace).into_owned()
}

/// The markdown for a mark that holds part of the answer. Most hold only ids.
fn stand_in(mark: &str) -> Option<String> {
    let parts = Vec::from_iter(mark.split(ARGUMENT).map(|part| part.replace(is_private, "")));
    match &Vec::from_iter(parts.iter().map(String::as_str))[..] {
        ["entity", json] => Some(compose::literal(&ENTITY.captures(json)?[1])),
        ["url", label, url] if compose::site(url).is_some() => Some(compose::link(label, url)),
        ["url", label, ..] => Some(compose::literal(label)),
        ["visualize", json] => {
            Some(format!("::codex-inline-vis{{path={}}}", &PATH.captures(json)?[1]))
        }
        _ => None,
    }
}

/// The later ones stand around a passage that a citation is about.
fn is_private(c: char) -> bool {
    (OPEN..='\u{e206}').contains(&c)
}
