//! Puts any text into Markdown so that it stays as it is.

fn backticks(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

/// A block of code, or nothing for no text.
pub fn fenced(language: &str, text: &str) -> String {
    let (fence, text) = (backticks(text, 3), text.trim_end_matches(['\r', '\n']));
    if text.is_empty() { String::new() } else { format!("{fence}{language}\n{text}\n{fence}") }
}

/// A span of code, on one line.
pub fn code(text: &str) -> String {
    let (fence, text) = (backticks(text, 1), text.replace(['\r', '\n'], " "));
    let pad = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}
