//! The core against the real Codex, with no window.

mod backend;
mod chat;
mod client;
mod export;
mod search;
