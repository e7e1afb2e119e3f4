//! A command's output, shown as a terminal would show it.

mod diffs;
mod screen;
mod style;
#[cfg(test)]
mod tests;

use anstyle_parse::{Parser, Perform};
pub use diffs::DIFF_EVIDENCE_LINES;

use crate::html::Html;

/// The text without its escape sequences and control characters. Tabs, `\r` and `\n` stay.
pub fn strip(raw: &str) -> String {
    struct Text(String);

    impl Perform for Text {
        fn print(&mut self, c: char) {
            if !c.is_control() {
                self.0.push(c);
            }
        }

        fn execute(&mut self, byte: u8) {
            if matches!(byte, b'\t' | b'\r' | b'\n') {
                self.0.push(byte.into());
            }
        }
    }

    let mut text = Text(String::with_capacity(raw.len()));
    play(raw, &mut text);
    text.0
}

/// One self-contained HTML string for each line left on the screen. A final line end adds no line.
///
/// Spans carry the classes `fg0`…`fg15`, `bg0`…`bg15`, `bold`, `dim`, `italic`, `underline`,
/// `inverse` and `strike`. `raw` may start at any line of a longer stream. A diff that has no
/// colours is given them.
pub fn to_html(raw: &str) -> Vec<Html> {
    let mut screen = screen::Screen::new();
    play(raw, &mut screen);
    let mut lines = screen.into_html();
    diffs::colour(&mut lines);
    lines.into_iter().map(Html).collect()
}

/// Each line gets a new parser, so that an escape that never ends hides one line at most.
fn play(raw: &str, terminal: &mut impl Perform) {
    for line in raw.split_inclusive('\n') {
        let content = line.strip_suffix('\n');
        let mut parser: Parser = Parser::default();
        for byte in content.unwrap_or(line).bytes() {
            parser.advance(terminal, byte);
        }
        if content.is_some() {
            terminal.execute(b'\n');
        }
    }
}
