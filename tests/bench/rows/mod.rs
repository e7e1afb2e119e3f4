//! The rows of the table. Each makes one run, with its own floor or other base.

mod commands;
mod diff;
mod engine;
mod first;
mod launch;
mod long;
mod remote;
mod rest;
mod schedules;
mod search;
mod soak;
mod status;
mod streamed;
mod streaming;
mod terminal;
mod typing;

use std::cell::LazyCell;

use lectern_tests::texts;

use crate::report::Report;
use crate::tree::Tree;

pub const NAMES: [&str; 28] = [
    "launch",
    "idle",
    "stream",
    "streamed",
    "keys",
    "workspaces",
    "commands",
    "diff",
    "first",
    "suggest",
    "search",
    "soak",
    "echo",
    "terminal",
    "status",
    "long",
    "flood",
    "blocks",
    "answer",
    "fence",
    "paragraph",
    "churn",
    "backend",
    "remote",
    "hosts",
    "engine",
    "attempts",
    "schedules",
];

pub async fn run(name: &str, report: &mut Report, tree: &LazyCell<Tree>) {
    match name {
        "launch" => launch::launch(report).await,
        "idle" => rest::idle(report).await,
        "stream" => streaming::stream(report).await,
        "streamed" => streamed::streamed(report).await,
        "keys" => typing::keys(report).await,
        "workspaces" => typing::workspaces(report).await,
        "commands" => commands::commands(report).await,
        "diff" => diff::diff(report).await,
        "first" => first::first(report, tree).await,
        "suggest" => typing::suggest(report, tree).await,
        "search" => search::search(report).await,
        "soak" => soak::soak(report).await,
        "echo" => terminal::echo(report).await,
        "terminal" => terminal::flood(report).await,
        "status" => status::status(report, tree).await,
        "long" => long::long(report).await,
        "flood" => commands::flood(report).await,
        "blocks" => long::blocks(report).await,
        "answer" => streaming::scale(report, name, texts::mixed).await,
        "fence" => streaming::scale(report, name, texts::fence).await,
        "paragraph" => streaming::scale(report, name, texts::paragraph).await,
        "churn" => rest::churn(report).await,
        "backend" => rest::backend(report).await,
        "remote" => remote::remote(report).await,
        "attempts" => remote::attempts(report).await,
        "hosts" => remote::hosts(report).await,
        "engine" => engine::engine(report).await,
        "schedules" => schedules::month(report).await,
        _ => unreachable!("{name} is not among the names"),
    }
}
