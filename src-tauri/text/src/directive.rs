//! The syntax of Codex's directives: `::name[label]{key="value" other=3}`, within one line.

use std::sync::LazyLock;

use regex::Regex;

use crate::pattern::pattern;

static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(:{1,3})([a-z][a-z0-9-]*)[\[{]"));
static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([A-Za-z_][A-Za-z0-9_-]*) *= *"));
/// Models leave quotes inside a value unescaped, so only what follows one says that it is the last.
static AFTER_VALUE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?: *\}|[ ,]+[A-Za-z0-9_-]+ *=|[ ,]*[A-Za-z0-9_-]*$)"));

pub(crate) struct Directive<'a> {
    pub name: &'a str,
    pub label: &'a str,
    pub attributes: Vec<(&'a str, String)>,
    /// In bytes. One that is still arriving, or was cut short, takes the rest of its line.
    pub length: usize,
    pub is_closed: bool,
}

impl<'a> Directive<'a> {
    /// The number of colons and the name, if `line` begins as a directive does.
    pub fn opening(line: &str) -> Option<(usize, &str)> {
        let (_, [colons, name]) = NAME.captures(line)?.extract();
        Some((colons.len(), name))
    }

    /// The directive that `line` begins with.
    pub fn parse(line: &'a str) -> Option<Self> {
        let (colons, name) = Self::opening(line)?;
        let (label, rest) = split_label(&line[colons + name.len()..]);
        let mut it =
            Self { name, label, attributes: Vec::new(), length: line.len(), is_closed: false };
        let after = match rest.strip_prefix('{') {
            Some(attributes) => it.read_attributes(attributes)?,
            None => Some(rest).filter(|rest| !rest.is_empty()),
        };
        if let Some(after) = after {
            (it.length, it.is_closed) = (line.len() - after.len(), true);
        }
        Some(it)
    }

    /// The first of these attributes that is not blank.
    pub fn get(&self, keys: &[&str]) -> Option<&str> {
        let value = |key: &&str| self.attributes.iter().find(|(name, _)| name == key);
        keys.iter().filter_map(value).map(|(_, value)| value.trim()).find(|it| !it.is_empty())
    }

    pub fn number(&self, keys: &[&str]) -> Option<u32> {
        self.get(keys)?.trim_start_matches(['P', 'p']).parse().ok()
    }

    /// Gives what follows the closing brace, if there is one. `None` for braces that hold
    /// something else, as in `::before{content: ""}`.
    fn read_attributes(&mut self, mut rest: &'a str) -> Option<Option<&'a str>> {
        loop {
            rest = rest.trim_start_matches([' ', '\t', ',']);
            let Some((whole, [key])) = KEY.captures(rest).map(|found| found.extract()) else {
                let is_cut = rest.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
                let is_ours = is_cut || rest.starts_with('}') || !self.attributes.is_empty();
                return is_ours.then(|| rest.split_once('}').map(|(_, after)| after));
            };
            // Git's directives name folders, and on Windows one may end with a backslash.
            let (value, after) = split_value(&rest[whole.len()..], !self.name.starts_with("git-"));
            self.attributes.push((key, value));
            rest = after;
        }
    }
}

fn split_label(text: &str) -> (&str, &str) {
    let Some(inside) = text.strip_prefix('[') else { return ("", text) };
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0
    });
    end.map_or((inside, ""), |end| (&inside[..end], &inside[end + 1..]))
}

fn split_value(text: &str, has_escapes: bool) -> (String, &str) {
    let Some(quote) = text.get(..1).filter(|first| ["\"", "'"].contains(first)) else {
        let (value, after) = text.split_at(text.find([' ', '\t', '}']).unwrap_or(text.len()));
        return (value.trim_end_matches(',').to_owned(), after);
    };
    let inside = &text[1..];
    let is_last = |&at: &usize| {
        let backslashes = inside[..at].bytes().rev().take_while(|&byte| byte == b'\\').count();
        !(has_escapes && backslashes % 2 == 1) && AFTER_VALUE.is_match(&inside[at + 1..])
    };
    let end = inside.match_indices(quote).map(|(at, _)| at).find(is_last);
    let (value, after) = end.map_or((inside, ""), |end| (&inside[..end], &inside[end + 1..]));
    (value.replace(&format!("\\{quote}"), quote), after)
}
