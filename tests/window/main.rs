//! Scenarios in the real window.

mod attention;
mod changes;
mod chat;
mod composer;
mod frame;
mod links;
mod palette;
mod search;
mod sessions;
mod settings;
