//! What a message is about, for a session's title and a branch's name.

use std::sync::LazyLock;

use regex::Regex;

use crate::attachments;
use crate::pattern::pattern;

const GREETING: &str = "(?:hi|hello|hey|good (?:morning|afternoon|evening)|ok|okay|so|right|great\
    |thanks|thank you|sorry|codex|quick question)(?: there| again| codex)?";
const POLITE: &str = "(?:please|pls|kindly|(?:can|could|would|will) (?:you|we)(?: just| maybe)?\
    |i(?:['’]d| would) like (?:you )?to|i (?:need|want) (?:you )?to|help me(?: to| with)?\
    |i was wondering if you could|let['’]s|go ahead and)";

/// A greeting counts only where it stands apart, since "hello world" can be the topic.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)^(?:{GREETING}(?:[,.!:…]+\s+|[,.!:…]*$|\s+[-–—]\s+))*(?:(?:{GREETING}\s+)*(?:{POLITE},?(?:\s+|$))+)?"
    ))
});
static CLOSING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(?:,?\s+please|[,.]\s+(?:thanks|thank you))[.!?]*$"));
static REST: LazyLock<Regex> = LazyLock::new(|| pattern(r"[?!](?:\s.*)?$|\.(?:\s+\p{Lu}.*)?$"));
/// Any other word with a slash and words after it is a path.
static COMMAND: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^/(?:prompts:(\S+)|(review))(?:\s+|$)|^/([a-z]+)$"));

/// No more of a line is looked at.
const LINE_BYTES: usize = 1000;
const SMALL_WORDS: [&str; 16] = [
    "a", "an", "and", "at", "for", "in", "is", "it", "my", "of", "on", "our", "that", "the",
    "this", "to",
];
const SLUG_WORDS: usize = 5;
const SLUG_BYTES: usize = 40;

/// The first line that says something in the user's own words, without its pleasantries. Code,
/// quotations, a greeting and a bare command say nothing.
pub fn topic(message: &str) -> Option<String> {
    let mut is_code = false;
    let mut own = message.lines().map(str::trim).filter(|line| {
        let is_fence = line.starts_with("```");
        is_code ^= is_fence;
        !(is_code || is_fence || line.starts_with('>'))
    });
    own.find_map(|line| topic_of_line(&line[..line.floor_char_boundary(LINE_BYTES)]))
}

/// The name of the command that is all of `message`, as a word.
pub fn command_name(message: &str) -> Option<String> {
    let (name, rest) = command_in(message.trim())?;
    rest.is_empty().then_some(name)
}

/// The first telling words of a topic, as part of a branch's name. It can be empty.
pub fn slug(topic: &str) -> String {
    let topic = topic.to_lowercase().replace(['\'', '’'], "");
    let words = topic.split(|it: char| !it.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty() && !SMALL_WORDS.contains(word));
    let slug = Vec::from_iter(words.take(SLUG_WORDS)).join("-");
    if slug.len() <= SLUG_BYTES {
        return slug;
    }
    let cut = &slug[..slug.floor_char_boundary(SLUG_BYTES)];
    cut.rsplit_once('-').map_or(cut, |(whole_words, _)| whole_words).to_owned()
}

fn topic_of_line(line: &str) -> Option<String> {
    let line = attachments::rewrite(line, |_| String::new());
    let line = line.trim();
    if let Some((name, rest)) = command_in(line) {
        return (!rest.is_empty()).then(|| format!("{name} {rest}"));
    }
    let topic = match OPENING.find(line).filter(|opening| !opening.is_empty()) {
        Some(opening) => capitalised(&REST.replace(&line[opening.end()..], "")),
        None => line.to_owned(),
    };
    Some(CLOSING.replace(&topic, "").replace('`', "")).filter(|topic| !topic.is_empty())
}

fn command_in(line: &str) -> Option<(String, &str)> {
    let found = COMMAND.captures(line)?;
    let name = found.iter().skip(1).flatten().next()?;
    Some((capitalised(name.as_str()), &line[found.get_match().end()..]))
}

/// A path or a name from code keeps its case.
fn capitalised(text: &str) -> String {
    let word = text.split_whitespace().next().unwrap_or_default();
    match text.split_at_checked(1).filter(|_| word.bytes().all(|it| it.is_ascii_lowercase())) {
        Some((first, rest)) => first.to_uppercase() + rest,
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_skips_pleasantries_commands_code_and_quotations() {
        for (message, wanted) in [
            ("Please can you fix the login? It fails.", Some("Fix the login")),
            ("Hi Codex, could you please add a.rs. Thanks!", Some("Add a.rs")),
            ("hey can you help me with the parser, please?", Some("The parser")),
            ("Hello!\r\n\r\nI’d like you to rename `a`", Some("Rename a")),
            ("please src/a.rs", Some("src/a.rs")),
            ("fix it please", Some("fix it")),
            ("hello world is printed twice", Some("hello world is printed twice")),
            ("ok button is off centre", Some("ok button is off centre")),
            ("pleased users", Some("pleased users")),
            ("Why is it slow?", Some("Why is it slow?")),
            ("> a quote\n```\ncode\n```\nWhy?", Some("Why?")),
            ("[Attached: a.log] what failed", Some("what failed")),
            ("/prompts:explain src/a.rs", Some("Explain src/a.rs")),
            ("/review branch main", Some("Review branch main")),
            ("/tmp is full", Some("/tmp is full")),
            ("שלום עולם", Some("שלום עולם")),
            ("/review", None),
            ("Hi there, thanks!", None),
            (" \n", None),
        ] {
            assert_eq!(topic(message).as_deref(), wanted, "{message}");
        }
        assert_eq!(command_name(" /prompts:commit\n").as_deref(), Some("Commit"));
    }

    #[test]
    fn a_slug_is_short_and_fit_for_git() {
        for (topic, wanted) in [
            ("Fix the login in src/auth.rs, today", "fix-login-src-auth-rs"),
            ("Don't --force ..@{x}.lock", "dont-force-x-lock"),
            ("Internationalise documentation infrastructure", "internationalise-documentation"),
            ("Ändere Größe", "ändere-größe"),
            ("?!", ""),
        ] {
            assert_eq!(slug(topic), wanted);
        }
    }
}
