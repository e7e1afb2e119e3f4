//! Makes the words of a model or a file safe to print. What a terminal would obey is spelled out.

use std::fmt::Write;

/// Keeps line ends and tabs.
pub fn printable(text: &str) -> String {
    escape(&text.replace("\r\n", "\n"), |c| c.is_control() && !matches!(c, '\n' | '\t'))
}

/// For a path or a command, which must also not be reordered or hide a character.
pub fn one_line(text: &str) -> String {
    escape(text, |c| {
        let is_unseen = matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
        c.is_control() || is_unseen
    })
}

/// JSON itself escapes only the first 32 control characters.
pub fn json_line(value: &serde_json::Value) -> String {
    escape(&value.to_string(), char::is_control) + "\n"
}

fn escape(text: &str, is_unsafe: impl Fn(char) -> bool) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if !is_unsafe(c) => safe.push(c),
            '\n' | '\t' => safe.extend(c.escape_default()),
            _ => _ = write!(safe, "\\u{:04x}", u32::from(c)),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_a_terminal_obeys_gets_through() {
        let text = "a\x1b]0;b\x07\u{9b}\r\n\tc\rd\u{202e}é";
        assert_eq!(printable(text), "a\\u001b]0;b\\u0007\\u009b\n\tc\\u000dd\u{202e}é");
        assert_eq!(one_line(text), r"a\u001b]0;b\u0007\u009b\u000d\n\tc\u000dd\u202eé");
        let line = json_line(&text.into());
        assert!(!line.trim_end().contains(char::is_control));
        assert_eq!(serde_json::from_str::<String>(&line).unwrap(), text);
    }
}
