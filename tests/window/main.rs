//! Scenarios in the real window.

mod adding_remotes;
mod answers;
mod attempts;
mod attention;
mod background;
mod branches;
mod changes;
mod chat;
mod checks;
mod codex_events;
mod committing;
mod composer;
mod cost;
#[allow(dead_code, reason = "the demo uses the rest")]
#[path = "../demo/day/mod.rs"]
mod day;
mod dialect;
mod doctor;
mod faults;
mod frame;
mod habits;
mod headless;
mod history;
mod hostile_host;
mod hosts;
mod install;
mod keys;
mod landing;
mod links;
mod losses;
mod many_sessions;
mod palette;
mod remote_work;
mod repair;
mod repository;
mod requests;
mod review;
mod schedules;
mod search;
mod sessions;
mod settings;
mod setup;
mod story;
mod terminal;
mod transcript;
mod troubles;
