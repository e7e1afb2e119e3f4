//! Scenarios in the real window.

mod chat;
mod sessions;
