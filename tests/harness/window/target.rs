//! Ways to name an element of the page. Only visible elements count.

use serde_json::{Value, json};

/// Defines `found`, the elements that match the target in `arguments[0]`, and `find` to look again.
pub(super) const FIND: &str = "
    const { selector, text, name } = arguments[0];
    const nameOf = (element) => element.getAttribute('aria-label') ?? element.textContent.trim();
    const textsOf = (element) => [element.textContent, element.innerText, element.value];
    const find = () => [...document.querySelectorAll(selector)].filter((element) =>
        element.getClientRects().length > 0
        && (text === null || textsOf(element).some((shown) => shown?.includes?.(text)))
        && (name === null || nameOf(element) === name));
    const found = find();
";

/// A CSS selector, a `(selector, text or value that it contains)`, or a [`button`].
#[derive(Debug, Clone)]
pub struct Target {
    selector: String,
    text: Option<String>,
    name: Option<String>,
}

/// An enabled button, or an item of a menu, with exactly this accessible name.
pub fn button(name: &str) -> Target {
    let selector = ":is(button, [role=menuitem]):not(:disabled)".to_owned();
    Target { selector, text: None, name: Some(name.to_owned()) }
}

impl Target {
    pub(super) fn json(&self) -> Value {
        json!({"selector": self.selector, "text": self.text, "name": self.name})
    }
}

impl From<&str> for Target {
    fn from(selector: &str) -> Self {
        Self { selector: selector.to_owned(), text: None, name: None }
    }
}

impl From<(&str, &str)> for Target {
    fn from((selector, text): (&str, &str)) -> Self {
        Self { text: Some(text.to_owned()), ..selector.into() }
    }
}
