//! The rows of the table. Each makes one run, with its own floor or other base.

mod engine;
mod launch;
mod long;
mod remote;
mod rest;
mod schedules;
mod status;
mod streaming;
mod terminal;
mod typing;

use lectern_tests::texts;

use crate::report::Report;

pub const NAMES: [&str; 21] = [
    "launch",
    "idle",
    "stream",
    "keys",
    "suggest",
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

pub async fn run(name: &str, report: &mut Report) {
    match name {
        "launch" => launch::launch(report).await,
        "idle" => rest::idle(report).await,
        "stream" => streaming::stream(report).await,
        "keys" => typing::keys(report).await,
        "suggest" => typing::suggest(report).await,
        "echo" => terminal::echo(report).await,
        "terminal" => terminal::flood(report).await,
        "status" => status::status(report).await,
        "long" => long::long(report).await,
        "flood" => streaming::flood(report).await,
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
