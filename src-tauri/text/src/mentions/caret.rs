//! What the composer should suggest, from the text before its caret.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::scan::{ALIAS, starts, unescape};
use crate::pattern::pattern;

/// The last word, or a mention whose quote is still open.
static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:^|\s)(@(?:file:)?"(?:[^"\\\n]|\\.)*|@[^\s"]*|\$[\w:.-]*)\z"#));

/// The unfinished word before the caret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CaretToken {
    pub trigger: CaretTrigger,
    /// As typed, sign included: what an accepted suggestion replaces.
    pub text: String,
    /// What to search for: no sign, `file:` or quote.
    pub query: String,
}

/// The sign that a [`CaretToken`] starts with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum CaretTrigger {
    /// `/`, in the message's first word only.
    Command,
    /// `@`
    Mention,
    /// `$`
    Skill,
}

/// The token that ends at the caret, if it is one that has suggestions.
pub fn token_at_caret(before_caret: &str) -> Option<CaretToken> {
    let token = |trigger, text: &str, query| Some(CaretToken { trigger, text: text.into(), query });
    let first = before_caret.trim_start();
    if first.starts_with('/') && !first.contains(char::is_whitespace) {
        return token(CaretTrigger::Command, first, first[1..].to_owned());
    }
    let found = TOKEN.captures(before_caret)?.get(1)?;
    let text = found.as_str();
    // The added backtick closes inline code that is still being typed.
    starts(&format!("{before_caret}`"), text.chars().next()?).find(|&at| at == found.start())?;
    if let Some(name) = text.strip_prefix('$') {
        return token(CaretTrigger::Skill, text, name.to_owned());
    }
    let path = text.strip_prefix(ALIAS).unwrap_or(&text[1..]);
    token(CaretTrigger::Mention, text, path.strip_prefix('"').map_or(path.to_owned(), unescape))
}
