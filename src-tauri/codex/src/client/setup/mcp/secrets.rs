//! Finds the secrets in a server's command line, URL and variables.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::super::refused;
use super::form::{variables_of, words_of};
use crate::error::Error;

const MASK: &str = "••••••";
const NAME: &str = r"[\w-]*(?:key|token|secret|passw|auth|credential|cookie)[\w-]*";
/// A variable this long is taken for a secret whatever its name, unless it is a path.
const LONG: usize = 16;
/// Masking anything shorter would garble a message.
const SHORT: usize = 4;

fn pattern(source: &str) -> Regex {
    Regex::new(&format!("(?i){source}")).expect("the pattern is valid")
}

static SECRET_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^{NAME}$")));
/// Whichever group matches is the secret.
static IN_WORD: LazyLock<Regex> = LazyLock::new(|| {
    let named = format!(r#"{NAME}"?(?:=|: |":) *"?(?:bearer |basic )?([^\s&"]+)"#);
    let issued = r"\b((?:sk|gh[pousr]|github_pat|glpat|xox[a-z])[-_][\w-]{12,})";
    pattern(&format!(r"://[^/:@\s]*:([^/\s]+)@|{named}|bearer (\S+)|{issued}"))
});

/// A header's value has spaces, so it runs to the end of its word, or of its quotes in a script.
static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    let whole = format!(r"(?s)^(?:(?:-[\w-]+=)?{NAME}|--headers?=[\w-]+):\s*(\S.*)");
    let name = format!(r#"[\s'"=]{NAME}|--headers?[ =]['"]?[\w-]+"#);
    pattern(&format!(r#"{whole}|(?:{name}): *([^\s'"][^'"]*)|"{NAME}": *"([^"]+)""#))
});
/// After a flag for headers, whatever its name. It is no URL, which `-H` can also take.
static ANY_HEADER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^[\w-]+:\s*(/?[^/\s].*)"));

fn is_header_flag(word: &str) -> bool {
    matches!(word, "-H" | "--header" | "--headers")
}

/// The secrets in the word at `index`.
fn secrets_in(words: &[String], index: usize) -> Vec<&str> {
    let word = words[index].as_str();
    let is_named = match &words[..index] {
        [.., flag, name] if is_header_flag(flag) => SECRET_NAME.is_match(name),
        [.., flag] => flag.starts_with('-') && SECRET_NAME.is_match(flag),
        [] => false,
    };
    if is_named && !word.is_empty() && !word.starts_with('-') {
        return vec![word];
    }
    let mut patterns: Vec<&Regex> = vec![&*IN_WORD, &*HEADER];
    if words[..index].last().is_some_and(|it| is_header_flag(it)) {
        patterns.push(&*ANY_HEADER);
    }
    let secret = |found: regex::Captures| Some(found.iter().skip(1).flatten().next()?.range());
    let found = patterns.into_iter().flat_map(|pattern| pattern.captures_iter(word));
    found.filter_map(secret).map(|range| &word[range]).collect()
}

fn hide<'a>(text: &str, secrets: impl IntoIterator<Item = &'a str>) -> String {
    let mut secrets = Vec::from_iter(secrets);
    // One can be part of another.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    secrets.into_iter().fold(text.to_owned(), |text, secret| text.replace(secret, MASK))
}

pub(super) fn masked(words: &[String]) -> Vec<String> {
    (0..words.len()).map(|index| hide(&words[index], secrets_in(words, index))).collect()
}

/// Puts back the secrets of `saved`, in each word that is as it was shown.
pub(super) fn unmasked(typed: Vec<String>, saved: &[String]) -> Result<Vec<String>, Error> {
    let mut shown = Vec::from_iter(masked(saved).into_iter().zip(saved));
    let masks = |words: &[String]| words.iter().filter(|word| *word == MASK).count();
    // Words that are all mask can be told apart only by their order.
    let is_ambiguous = ![0, masks(&masked(saved))].contains(&masks(&typed));
    let restore = |word: String| {
        if !word.contains('•') {
            return Ok(word);
        }
        match shown.iter().position(|(shown, _)| *shown == word) {
            Some(index) if !is_ambiguous => Ok(shown.remove(index).1.clone()),
            _ => Err(refused(format!("Type the secret in place of the {MASK} in {word}."))),
        }
    };
    typed.into_iter().map(restore).collect()
}

/// What a server or Codex said, without the secrets in the server's settings.
pub(super) fn scrubbed(text: &str, settings: &Value) -> String {
    let words = words_of(settings);
    let in_words = (0..words.len()).flat_map(|index| secrets_in(&words, index));
    let in_variables = variables_of(settings).filter_map(|(name, value)| {
        let value = value.as_str()?;
        let is_long = value.len() >= LONG && !value.starts_with('/');
        (is_long || SECRET_NAME.is_match(name)).then_some(value)
    });
    // A server may name a credential without its scheme, as in "Basic …".
    let secrets = in_words.chain(in_variables);
    let secrets = secrets.flat_map(|it| [it, it.split_once(' ').map_or(it, |(_, rest)| rest)]);
    hide(text, secrets.filter(|secret| secret.len() >= SHORT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_masked_and_come_back() {
        for (line, shown) in [
            ("npx -y @scope/auth-server /tmp", "npx -y @scope/auth-server /tmp"),
            ("x --api-key one --token two --no-auth -v", "x --api-key * --token * --no-auth -v"),
            ("x --access-token=one -e GH_TOKEN=two", "x --access-token=* -e GH_TOKEN=*"),
            ("x postgres://ada:p@55@db/app", "x postgres://ada:*@db/app"),
            ("https://a.test:8/mcp?apiKey=one&v=2", "https://a.test:8/mcp?apiKey=*&v=2"),
            ("x --header 'Authorization: Bearer one'", "x --header Authorization: *"),
            ("x --header X-API-Key:abc123 -v", "x --header X-API-Key:* -v"),
            ("x 'Authorization:Basic abc123'", "x Authorization:*"),
            ("x -H 'Authorization: Token abc123'", "x -H Authorization: *"),
            ("x -H 'X-Own: b 1' --header=X-Own:b2", "x -H X-Own: * --header=X-Own:*"),
            ("x --headers Authorization 'Token abc123'", "x --headers Authorization *"),
            (r#"sh -c "x -H 'Cookie: a=1; b=2' -v""#, "sh -c x -H 'Cookie: *' -v"),
            (r#"x '{"Authorization":"Token abc123"}'"#, r#"x {"Authorization":"*"}"#),
            ("docker -H tcp://box run a/auth:1", "docker -H tcp://box run a/auth:1"),
            (r#"x '{"apiKey":"one"}' sk-0123456789abcdef"#, r#"x {"apiKey":"*"} *"#),
        ] {
            let words = shell_words::split(line).unwrap();
            assert_eq!(masked(&words).join(" "), shown.replace('*', MASK));
            assert_eq!(unmasked(masked(&words), &words), Ok(words));
        }
        let saved = ["https://a.test/?key=one".to_owned()];
        assert!(unmasked(vec![format!("https://b.test/?key={MASK}")], &saved).is_err());
        let settings = serde_json::json!({"command": "x", "args": ["Authorization:Key abc123"]});
        assert_eq!(scrubbed("abc123 is wrong", &settings), format!("{MASK} is wrong"));
    }
}
