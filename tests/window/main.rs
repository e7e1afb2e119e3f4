//! Scenarios in the real window.

mod chat;
mod composer;
mod links;
mod search;
mod sessions;
mod settings;
