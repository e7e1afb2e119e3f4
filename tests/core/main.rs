//! The core against the real Codex, with no window.

mod answers;
mod arguments;
mod attempts;
mod backend;
mod changes;
mod chat;
mod client;
mod codex_events;
mod codex_setup;
mod committing;
mod composer;
mod cost;
mod export;
mod folding;
mod headless;
mod history;
mod launch;
mod remotes;
mod repair;
mod repository;
mod saving;
mod search;
mod server;
mod sessions;
mod store;
mod terminals;
