//! The user's Codex, as they set it up.

mod access;
mod account;
mod folders;
mod guidance;
mod models;
mod rules;
mod sending;
mod servers;

use lectern_tests::Scratch;

fn config_of(scratch: &Scratch) -> String {
    std::fs::read_to_string(scratch.codex_home().join("config.toml")).unwrap()
}

/// Adds text to the end of Codex's `config.toml`, and gives the whole.
fn add_to_config(scratch: &Scratch, more: &str) -> String {
    let text = config_of(scratch) + more;
    lectern_tests::write(scratch.codex_home().join("config.toml"), &text);
    text
}
