//! The one way that outside text gets into our HTML.

use serde::Serialize;
use ts_rs::TS;

/// Markup that was made in this process, with all outside text escaped. It is all that the page
/// parses as HTML. It cannot be deserialised, so no engine can send any.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, TS)]
#[ts(type = "string & { readonly isEscaped: true }")]
pub struct Html(pub(crate) String);

impl std::ops::Deref for Html {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl std::borrow::Borrow<str> for Html {
    fn borrow(&self) -> &str {
        self
    }
}

impl<T: AsRef<str> + ?Sized> PartialEq<T> for Html {
    fn eq(&self, other: &T) -> bool {
        self.0 == other.as_ref()
    }
}

/// Appends `text` as an element's content. A character that would hide or reorder text is kept, in
/// `<span class="control" data-code="U+202E">`, for the theme to isolate and label.
pub(crate) fn push_text(html: &mut String, text: &str) {
    let mut done = 0;
    for (at, control) in text.char_indices().filter(|&(_, c)| is_hidden(c)) {
        escape(html, &text[done..at]);
        let code = u32::from(control);
        html.push_str(&format!(
            r#"<span class="control" data-code="U+{code:04X}">{control}</span>"#
        ));
        done = at + control.len_utf8();
    }
    escape(html, &text[done..]);
}

/// Appends `text`, inside a span when there is a `class` (always one of our own).
pub(crate) fn push_span(html: &mut String, class: Option<&str>, text: &str) {
    let Some(class) = class else { return push_text(html, text) };
    html.extend(["<span class=\"", class, "\">"]);
    push_text(html, text);
    html.push_str("</span>");
}

/// Appends ` name="value"` to a tag that is still open.
pub(crate) fn push_attribute(html: &mut String, name: &str, value: &str) {
    html.extend([" ", name, "=\""]);
    escape(html, value);
    html.push('"');
}

fn escape(html: &mut String, text: &str) {
    pulldown_cmark_escape::escape_html(html, text).expect("writing to a String cannot fail");
}

pub(crate) fn is_hidden(c: char) -> bool {
    match c {
        '\t' | '\n' | '\r' => false,
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => true,
        _ => c.is_control(),
    }
}
