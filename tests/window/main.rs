//! Scenarios in the real window.

mod changes;
mod chat;
mod composer;
mod links;
mod search;
mod sessions;
mod settings;
