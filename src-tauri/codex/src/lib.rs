//! The only code that knows Codex's JSON: its process, its RPC, and its v2 and legacy events.

pub mod event;
pub mod request;
