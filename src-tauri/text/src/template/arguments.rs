//! Splits a prompt's arguments as a shell would, except where they are prose.
//!
//! A shell would refuse `isn't`, drop `#123` and eat the backslash of `\d`. So quotes count only
//! around a whole word, or a whole value after `=`, and everything else stands for itself.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::pattern::pattern;

/// A quoted word or else a bare one, with the white space after it.
static WORD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?s)((?:[\w-]+=)?(?:"(?:[^"\\]|\\.)*"|'[^']*'))(?:\s+|\z)|(?:\\ |\S)+\s*"#)
});

#[derive(Default)]
pub(super) struct Arguments<'a> {
    named: HashMap<String, String>,
    words: Vec<Word<'a>>,
    /// Several lines, an apostrophe or an open quote: then no quote is the shell's to remove.
    is_prose: bool,
}

struct Word<'a> {
    value: String,
    /// With the white space after it.
    typed: &'a str,
}

impl<'a> Arguments<'a> {
    /// `NAME=value` is an ordinary word unless `is_name` knows the name.
    pub(super) fn parse(typed: &'a str, is_name: impl Fn(&str) -> bool) -> Self {
        let typed = typed.trim();
        let first_line = typed.find('\n').unwrap_or(typed.len());
        let mut arguments = Self { is_prose: first_line < typed.len(), ..Self::default() };
        for found in WORD.captures_iter(typed) {
            let whole = found.get_match();
            let quoted =
                found.get(1).and_then(|word| shell_words::split(word.as_str()).ok()?.pop());
            let is_bare = quoted.is_none();
            let value = quoted.unwrap_or_else(|| whole.as_str().trim_end().replace("\\ ", " "));
            // A pasted log must not override a value that was typed before it.
            if let Some((name, value)) = value.split_once('=')
                && name.starts_with(char::is_alphabetic)
                && is_name(name)
                && (whole.start() < first_line || !arguments.named.contains_key(name))
            {
                arguments.named.insert(name.to_owned(), value.to_owned());
            } else {
                arguments.is_prose |= is_bare && value.contains(['"', '\'']);
                arguments.words.push(Word { value, typed: whole.as_str() });
            }
        }
        arguments
    }

    pub(super) fn named(&self, name: &str) -> Option<&str> {
        self.named.get(name).map(String::as_str)
    }

    /// Empty when there are fewer words.
    pub(super) fn word(&self, index: usize) -> &str {
        self.words.get(index).map_or("", |word| &word.value)
    }

    /// Every word, for `$ARGUMENTS`.
    pub(super) fn all(&self) -> String {
        if self.is_prose {
            return self.typed_from(0);
        }
        Vec::from_iter(self.words.iter().map(|word| word.value.as_str())).join(" ")
    }

    /// The words from `index` on, as typed.
    pub(super) fn typed_from(&self, index: usize) -> String {
        let typed: String = self.words.iter().skip(index).map(|word| word.typed).collect();
        typed.trim_end().to_owned()
    }
}
