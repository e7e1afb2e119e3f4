//! The user's Codex, as they set it up.

mod access;
mod models;
mod sending;
