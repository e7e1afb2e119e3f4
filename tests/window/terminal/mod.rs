//! The terminal, actions and `!command`, with a real shell.

mod lines;
mod shell;

use lectern_tests::*;

const TERMINAL: &str = "[aria-label=Terminal]";
/// What the terminal on show has on its screen.
const SCREEN: &str = "[aria-label=Terminal] .xterm-rows";
const TAB: &str = "[aria-label=Terminals] [role=tab]";
const HAS_FOCUS: &str = "document.activeElement.matches('[aria-label=Terminal] textarea')";

/// Types a line into whatever has the focus.
async fn enter(window: &Window<'_>, line: &str) {
    window.type_text(line).await;
    window.press("Enter").await;
}

async fn until_composer_has_focus(window: &Window<'_>) {
    window.wait_until(&format!("document.activeElement.matches('{COMPOSER}')")).await;
}
