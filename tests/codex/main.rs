//! `lectern-codex` against the real Codex, in both pinned versions.

mod account;
mod chat;
mod faults;
mod history;
mod process;
mod requests;
mod schema;
mod turns;
