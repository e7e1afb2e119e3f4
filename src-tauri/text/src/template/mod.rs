//! Prompt files, and the `/prompts:name arguments` messages that run them.

mod arguments;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::pattern::pattern;
use arguments::Arguments;

/// What a message starts with to run a prompt.
pub const PREFIX: &str = "/prompts:";

/// The name and the file of each prompt that ships with Lectern.
pub const BUILT_IN: [(&str, &str); 4] = [
    ("commit", include_str!("../../../../prompts/commit.md")),
    ("debug", include_str!("../../../../prompts/debug.md")),
    ("explain", include_str!("../../../../prompts/explain.md")),
    ("review", include_str!("../../../../prompts/review.md")),
];

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\$(\$|[1-9]|[A-Z][A-Z0-9_]*)"));

/// A message that runs a prompt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Invocation<'a> {
    pub name: &'a str,
    /// As typed, without the white space around them.
    pub arguments: &'a str,
}

impl<'a> Invocation<'a> {
    /// `None` for any message that does not start with [`PREFIX`].
    pub fn parse(message: &'a str) -> Option<Self> {
        let rest = message.trim().strip_prefix(PREFIX)?;
        let (name, arguments) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        Some(Self { name, arguments: arguments.trim_start() })
    }
}

/// The name of the prompt that a file of this name holds, if it holds one.
pub fn prompt_name(file_name: &str) -> Option<&str> {
    let (name, extension) = file_name.rsplit_once('.')?;
    (!name.is_empty() && extension.eq_ignore_ascii_case("md")).then_some(name)
}

/// A prompt file, read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Template {
    pub description: Option<String>,
    pub argument_hint: Option<String>,
    /// The text to expand, without the front matter.
    pub body: String,
}

/// The `$NAME` placeholders that were given no value, in the order of their first use.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "This prompt needs {}=… after its name. To send ${} as it is, write $${} in the prompt's file.",
    .0.join("=… and "), .0[0], .0[0]
)]
pub struct MissingNames(pub Vec<String>);

impl Template {
    /// Reads a prompt file. Front matter that is never closed is part of the body.
    pub fn parse(file: &str) -> Self {
        let file = file.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (front_matter, body) = split_front_matter(&file).unwrap_or(("", &file));
        let mut template = Self { body: body.to_owned(), ..Self::default() };
        // Not YAML, which would refuse a usual hint such as `[env] [tag]`.
        for (key, value) in front_matter.lines().filter_map(|line| line.split_once(':')) {
            let value = Some(unquote(value.trim()).to_owned()).filter(|value| !value.is_empty());
            match key.trim().to_ascii_lowercase().as_str() {
                "description" => template.description = value,
                "argument-hint" | "argument_hint" => template.argument_hint = value,
                _ => {}
            }
        }
        template
    }

    /// Fills in `$1` to `$9`, `$ARGUMENTS`, `$NAME` and `$$`, in one pass.
    ///
    /// Words past the last `$1` to `$9` that the body uses are appended, unless it has `$ARGUMENTS`.
    pub fn expand(&self, arguments: &str) -> Result<String, MissingNames> {
        let placeholders: Vec<_> =
            PLACEHOLDER.find_iter(&self.body).map(|found| &found.as_str()[1..]).collect();
        let is_name = |name: &str| name != "ARGUMENTS" && placeholders.contains(&name);
        let arguments = Arguments::parse(arguments, is_name);
        let mut missing = Vec::new();
        let expanded = PLACEHOLDER.replace_all(&self.body, |found: &Captures| {
            match (&found[1], found[1].parse::<usize>()) {
                ("$", _) => "$".to_owned(),
                ("ARGUMENTS", _) => arguments.all(),
                (_, Ok(position)) => arguments.word(position - 1).to_owned(),
                (name, _) => arguments.named(name).map(String::from).unwrap_or_else(|| {
                    if !missing.iter().any(|known| known == name) {
                        missing.push(name.to_owned());
                    }
                    String::new()
                }),
            }
        });
        if !missing.is_empty() {
            return Err(MissingNames(missing));
        }
        let used = placeholders.iter().filter_map(|&placeholder| match placeholder {
            "ARGUMENTS" => Some(usize::MAX),
            other => other.parse().ok(),
        });
        let unused = arguments.typed_from(used.max().unwrap_or(0));
        Ok(format!("{}\n\n{unused}", expanded.trim_end()).trim().to_owned())
    }
}

/// The front matter and the body.
fn split_front_matter(file: &str) -> Option<(&str, &str)> {
    static FRONT_MATTER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\A[ \t]*---[ \t]*\n((?:.*\n)*?)[ \t]*---[ \t]*(?:\n|\z)"));
    let (whole, [front_matter]) = FRONT_MATTER.captures(file)?.extract();
    Some((front_matter, &file[whole.len()..]))
}

fn unquote(value: &str) -> &str {
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(value)
}
