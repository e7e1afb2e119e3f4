//! Formulas in TeX: `$…$`, `$$…$$`, `\(…\)` and `\[…\]`.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::source::line_start;
use crate::html::{push_attribute, push_text};
use crate::pattern::pattern;

/// A longer formula stays text.
const MAX_LENGTH: usize = 4096;

/// The delimiters, the escapes that are none, and what no formula holds: code and an empty line.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\[\\$()\[\]]|\$\$?|`|\n[ \t>]*\n"));

/// The formula at `place`, with its delimiters, and without the `>` of a quote around it.
pub(super) fn read<'a>(source: &'a str, place: &Range<usize>) -> Cow<'a, str> {
    let formula = &source[place.clone()];
    let before = || &source[line_start(source, place.start)..place.start];
    if !formula.contains('\n') || !before().trim_start().starts_with('>') {
        return formula.into();
    }
    let lines = formula.lines().map(|line| line.trim_start_matches([' ', '>']));
    Vec::from_iter(lines).join("\n").into()
}

/// Appends a formula as written, for the UI to typeset.
pub(super) fn push(html: &mut String, formula: &str) {
    let mark = if formula.starts_with("$$") || formula.starts_with('\\') { 2 } else { 1 };
    let is_display = formula.starts_with("$$") || formula.starts_with(r"\[");
    html.push_str("<span");
    push_attribute(html, "class", if is_display { "formula display" } else { "formula" });
    push_attribute(html, "data-tex", formula[mark..formula.len() - mark].trim());
    html.push('>');
    push_text(html, formula);
    html.push_str("</span>");
}

/// What reads as a formula, whether or not it lies in prose.
pub(super) fn candidates(source: &str) -> Vec<Range<usize>> {
    let (mut found, mut opening) = (Vec::new(), None::<regex::Match>);
    for token in TOKEN.find_iter(source).filter(|token| !matches!(token.as_str(), r"\\" | r"\$")) {
        match opening.take().filter(|opening| is_formula(source, opening, &token)) {
            Some(opening) => found.push(opening.start()..token.end()),
            None => opening = Some(token),
        }
    }
    found
}

/// Prices, shell variables, paths and escaped brackets use the same signs.
fn is_formula(source: &str, opening: &regex::Match, closing: &regex::Match) -> bool {
    let (before, after) = (&source[..opening.start()], &source[closing.end()..]);
    let tex = &source[opening.end()..closing.start()];
    let is_in_a_word = before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '/');
    if is_in_a_word || tex.len() > MAX_LENGTH || tex.trim().is_empty() {
        return false;
    }
    match (opening.as_str(), closing.as_str()) {
        (r"\(", r"\)") => !after.starts_with('/'),
        ("$$", "$$") | (r"\[", r"\]") => {
            let [before, after] = [before.trim_end_matches(' '), after.trim_start_matches(' ')];
            let stands_alone = (before.is_empty() || before.ends_with(['\n', '>']))
                && (after.is_empty() || after.starts_with('\n'));
            stands_alone || tex.contains(['\\', '^', '_', '=', '+']) && !after.starts_with('/')
        }
        ("$", "$") => {
            let goes_on = |c: char| c.is_ascii_graphic() && !r#".,;:!?)]*_~|-'""#.contains(c);
            tex.trim() == tex
                && !tex.contains(['\n', '"'])
                && !tex.ends_with(['/', '(', ':', '='])
                && !after.starts_with(goes_on)
        }
        _ => false,
    }
}
