//! Scenarios in the real window.

mod chat;
mod search;
mod sessions;
