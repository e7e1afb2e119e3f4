//! The core against the real Codex, with no window.

mod backend;
mod chat;
mod client;
mod composer;
mod export;
mod launch;
mod search;
mod store;
