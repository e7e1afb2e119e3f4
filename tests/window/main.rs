//! Scenarios in the real window.

mod chat;
mod composer;
mod search;
mod sessions;
