//! The core against the real Codex, with no window.
