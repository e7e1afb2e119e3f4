//! Links, as elements that do nothing until the UI acts on them.

use std::sync::LazyLock;

use regex::Regex;

use super::compose::with_lines;
use crate::html::{push_attribute, push_text};
use crate::links::{citation, is_file_target};
use crate::pattern::pattern;
use crate::prose::without_closing_punctuation;

static EXTERNAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?i-u:https?://|mailto:)"));
/// Ends at white space, at what a URL cannot hold, and at CJK punctuation, which no space precedes.
static BARE_URL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?-u:\b)https?://[\w\[][^\s\p{C}<>"`“”\u{3000}-\u{303F}\u{FF00}-\u{FF65}]*"#)
});

/// Opens a link or an image and returns its closing tag, or leaves it as text and returns `None`.
pub(super) fn open(html: &mut String, target: &str, is_image: bool) -> Option<&'static str> {
    let target = target.trim();
    let close = if EXTERNAL.is_match(target) {
        html.push_str(r#"<a role="link" tabindex="0""#);
        push_attribute(html, "data-url", target);
        // The label can say anything, so hovering shows where it really leads.
        push_attribute(html, "title", target);
        "</a>"
    } else if is_file_target(target) {
        html.push_str("<span");
        let cited = citation(target).map(|(file, _)| with_lines(&file.path, file.position));
        push_attribute(html, "data-target", cited.as_deref().unwrap_or(target));
        "</span>"
    } else {
        return None;
    };
    html.push_str(if is_image { " data-image>" } else { ">" });
    Some(close)
}

/// Appends prose, with each bare web address in it as a link.
pub(super) fn push_prose(html: &mut String, text: &str) {
    let mut done = 0;
    for found in BARE_URL.find_iter(text) {
        let url = without_closing_punctuation(found.as_str());
        push_text(html, &text[done..found.start()]);
        let close = open(html, url, false);
        push_text(html, url);
        html.extend(close);
        done = found.start() + url.len();
    }
    push_text(html, &text[done..]);
}
