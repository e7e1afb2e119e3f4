//! What each of Codex's directives says to a reader. Lectern shows them, and acts on none.

use std::ops::Range;

use super::compose::{file_link, link, literal, site};
use crate::directive::Directive;
use crate::links::{FilePosition, FileReference, citation};

/// The directives that count anywhere in a line, each with the title of a card that brings none.
/// Any other counts only at the start of a line, after two colons or three.
const KNOWN: [(&str, &str); 15] = [
    ("archive-thread", "Suggested archiving this session"),
    ("automation-update", "Suggested an automation"),
    ("code-comment", "Comment"),
    ("codex-annotation", ""),
    ("codex-file-citation", ""),
    ("codex-followup", "Follow-up"),
    ("codex-inline-vis", "Visualization"),
    ("created-thread", "Created a thread"),
    ("git-commit", "Committed"),
    ("git-create-branch", "Switched to a branch"),
    ("git-create-pr", "Opened a pull request"),
    ("git-push", "Pushed"),
    ("git-stage", "Staged changes"),
    ("inbox-item", "Summary"),
    ("writing", "Draft"),
];
/// The line that ends what a directive with three colons holds.
const CONTAINER_END: &str = ":::";
const MAX_NAME_LENGTH: usize = 48;

/// How a directive shows.
pub(super) enum Shown {
    Nothing,
    Citation(FileReference),
    /// Each part is a line of markdown. The head begins with a title in bold.
    Card {
        head: String,
        body: String,
    },
}

impl Shown {
    /// `source` is one of the [`candidates`].
    pub fn of(source: &str) -> Self {
        match (citation(source), Directive::parse(source)) {
            (Some((reference, _)), _) => Self::Citation(reference),
            (_, Some(it)) if known_title(it.name) != Some("") => {
                Self::Card { head: head(&it), body: body(&it) }
            }
            _ => Self::Nothing,
        }
    }

    /// On one line, for a reader that knows no directives.
    pub fn markdown(&self) -> String {
        match self {
            Self::Nothing => String::new(),
            Self::Citation(it) => file_link(&it.path, it.position),
            Self::Card { head, body } if body.is_empty() => head.clone(),
            Self::Card { head, body } => format!("{head}: {body}"),
        }
    }
}

fn known_title(name: &str) -> Option<&'static str> {
    KNOWN.iter().find(|(known, _)| *known == name).map(|(_, title)| *title)
}

fn head(it: &Directive) -> String {
    let given = Some(it.label.trim()).filter(|label| !label.is_empty());
    let mut title = match given.or(it.get(&["title", "subject", "name"])) {
        Some(title) => title.to_owned(),
        None if it.get(&["isDraft"]) == Some("true") => "Opened a draft pull request".to_owned(),
        None => known_title(it.name).map_or_else(
            || it.name[..1].to_uppercase() + it.name[1..].replace('-', " ").trim_end(),
            String::from,
        ),
    };
    if let Some(priority) = it.number(&["priority"]).filter(|_| !title.starts_with("[P")) {
        title = format!("[P{priority}] {title}");
    }
    let mut parts = vec![format!("**{}**", literal(&title))];
    // Half a path or an address would lead to the wrong place.
    if it.is_closed {
        let position = FilePosition::new(it.number(&["start", "line"]), None, it.number(&["end"]));
        let name = it.get(&["branch", "threadId"]);
        parts.extend(name.map(|name| format!("`{}`", name.replace('`', "'"))));
        parts.extend(it.get(&["file", "path"]).map(|path| file_link(path, position)));
        parts.extend(it.get(&["url"]).filter(|url| site(url).is_some()).map(|url| link(url, url)));
    }
    parts.join(" ")
}

fn body(it: &Directive) -> String {
    match it.get(&["body", "summary", "prompt", "reason", "description"]) {
        Some(body) => body.to_owned(),
        None if known_title(it.name).is_some() => String::new(),
        None => {
            let rest = it.attributes.iter().filter(|(key, _)| *key != "title");
            literal(&Vec::from_iter(rest.map(|(key, value)| format!("{key}: {value}"))).join(", "))
        }
    }
}

/// What reads as a directive, whether or not it lies in code, and whether it is closed.
pub(super) fn candidates(source: &str) -> Vec<(Range<usize>, bool)> {
    let (mut found, mut start, mut containers) = (Vec::new(), 0, 0);
    for whole in source.split_inclusive('\n') {
        let line = whole.trim_end();
        let indent = line.len() - line.trim_start_matches([' ', '\t', '>']).len();
        let mut done = 0;
        if containers > 0 && &line[indent..] == CONTAINER_END {
            containers -= 1;
            found.push((start + indent..start + line.len(), true));
        }
        for (at, _) in line.match_indices(':') {
            let counts = at >= done && may_start(line, at, at == indent);
            let Some(it) = counts.then(|| Directive::parse(&line[at..])).flatten() else {
                continue;
            };
            containers += usize::from(line[at..].starts_with(CONTAINER_END));
            done = at + it.length;
            found.push((start + at..start + done, it.is_closed));
        }
        start += whole.len();
    }
    found
}

fn may_start(line: &str, at: usize, is_first: bool) -> bool {
    let before = &line[..at];
    match Directive::opening(&line[at..]) {
        _ if before.ends_with([':', '`', '\\']) => false,
        Some((1, name)) => name.starts_with("codex-") && known_title(name).is_some(),
        Some((_, name)) => is_first || known_title(name).is_some() && !is_in_a_word(before),
        None => false,
    }
}

/// As the colons of `std::vector{1}` are.
fn is_in_a_word(before: &str) -> bool {
    before.ends_with(|c: char| c.is_ascii_alphanumeric())
}

/// `text` without an end such as `::code-com`, which may yet become a directive.
pub(super) fn without_half_a_name(text: &str) -> &str {
    let is_name = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || *byte == b'-';
    let length = text.bytes().rev().take(MAX_NAME_LENGTH).take_while(is_name).count();
    let (marked, name) = text.split_at(text.len() - length);
    let colons = marked.bytes().rev().take(3).take_while(|&byte| byte == b':').count();
    let before = &marked[..marked.len() - colons];
    let may_be_one = match colons {
        0 => false,
        1 if name.is_empty() => before.ends_with(' '),
        1 => "codex-".starts_with(name) || name.starts_with("codex-"),
        _ => !is_in_a_word(before),
    };
    if may_be_one { before } else { text }
}
