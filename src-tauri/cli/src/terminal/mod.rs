//! The terminal, or the log that stands in for it.

mod keyboard;
mod screen;
mod text;

pub use keyboard::Keyboard;
pub use screen::{Screen, say};
pub use text::{json_line, one_line, printable};
