//! All that happens where the code is: workspaces, sessions, their Codex and their roots. It serves
//! any number of clients, and knows of no window.
//!
//! One thread, the [hub](hub), owns all state. The other modules are features, whose imports run one
//! way: `docs/contributors/architecture.md` has the map.

mod actions;
mod asking;
mod askpass;
mod attachments;
mod attempts;
mod awake;
mod backend;
mod branching;
mod browsing;
mod bus;
mod cancelling;
mod changes;
mod checkouts;
mod checks;
mod comments;
mod committing;
mod composer;
mod details;
mod diagnostics;
mod erasing;
mod export;
mod hub;
mod images;
mod indexes;
mod landing;
mod launches;
mod leftovers;
mod lifetime;
mod links;
mod notifications;
mod palette;
mod ports;
mod progress;
mod proposals;
mod pull_requests;
mod roots;
mod runs;
mod schedules;
mod search;
mod server;
mod service;
mod sessions;
mod setup;
mod shell;
mod slots;
mod starting;
mod syncing;
mod terminals;
#[cfg(test)]
mod testing;
mod threads;
mod titles;
mod transcript;
mod turns;
mod user_commands;
mod work;
mod workspaces;
mod worktrees;

pub use backend::end_orphans;
pub use export::{damage_among, no_session, render};
pub use schedules::{check_timetable, local_time, system_zone};
pub use server::{Exit, Server};
