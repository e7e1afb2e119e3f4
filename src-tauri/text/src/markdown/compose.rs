//! Writes markdown from outside text.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::links::FilePosition;

/// What would end a link's target, or the table cell around it.
const ENDS_A_TARGET: &AsciiSet = &CONTROLS.add(b'<').add(b'>').add(b'|').add(b'\\').add(b'`');

/// `text` with no markup but its inline code.
pub(super) fn literal(text: &str) -> String {
    let has_code = text.matches('`').count().is_multiple_of(2);
    let (mut escaped, mut is_code) = (String::new(), false);
    for c in text.chars() {
        if c == '`' && has_code {
            is_code = !is_code;
        } else if !is_code && "\\`*_[]<~".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub(super) fn link(label: &str, target: &str) -> String {
    let encode = |c: char| match c.is_ascii() {
        true => utf8_percent_encode(&c.to_string(), ENDS_A_TARGET).to_string(),
        false => c.to_string(),
    };
    let (label, target) = (literal(label), String::from_iter(target.chars().map(encode)));
    match target.contains([' ', '(', ')']) {
        true => format!("[{label}](<{target}>)"),
        false => format!("[{label}]({target})"),
    }
}

/// A link that shows the file's name and lines.
pub(super) fn file_link(path: &str, position: FilePosition) -> String {
    link(&with_lines(file_name(path), position), &with_lines(path, position))
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').find(|name| !name.is_empty()).unwrap_or(path)
}

pub(super) fn with_lines(path: &str, position: FilePosition) -> String {
    match (position.line, position.end_line) {
        (Some(line), Some(end)) if end > line => format!("{path}:{line}-{end}"),
        (Some(line), _) => format!("{path}:{line}"),
        (None, _) => path.to_owned(),
    }
}

/// The host of a web address, without `www.`. `None` for any other address.
pub(super) fn site(url: &str) -> Option<&str> {
    let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"))?;
    let host = rest.split(['/', '?', '#', '\\']).next()?.rsplit('@').next()?;
    Some(host.trim_start_matches("www.")).filter(|host| !host.is_empty())
}
