//! A session that has grown long in the window, answer by answer.

use lectern_tests::{Gate, Scratch, say_paced_until, texts};
use tokio::time::sleep;

use super::rest::{TIDYING, floor_memory};
use crate::app::App;
use crate::report::Report;
use crate::report::Target::{self, Times};
use crate::size::{grouped, size};
use crate::usage;

/// A turn with more would fold them away.
const ANSWERS_PER_TURN: usize = 5;
/// An answer then lasts as long as the longest time between two frames of the engine's.
const DELTAS_PER_SECOND: u32 = 800;
/// Codex compacts the conversation from here, so that a late turn is as quick as an early one.
const CONTEXT_TOKENS: u32 = 50_000;

pub async fn streamed(report: &mut Report) {
    let floor = floor_memory().await;
    let (scratch, count) = (Scratch::new(), size("LECTERN_ANSWERS", 2000));
    scratch.configure("model_auto_compact_token_limit", CONTEXT_TOKENS);
    let app = App::after_a_turn(&scratch).await;
    let webkit_before = usage::memory(&app.webkit());
    for numbers in Vec::from_iter(1..=count).chunks(ANSWERS_PER_TURN) {
        turn(&app, &scratch, numbers).await;
    }
    let at_the_end = app.memory();
    sleep(TIDYING).await;
    let work = format!("Memory after {} answers streamed into one session, MiB", grouped(count));
    report.compare(&work, floor, app.memory(), Times(1.5));
    report.compare("The same, the moment that the last ends", floor, at_the_end, Target::None);
    let work = "The same: WebKit's processes, against before, MiB";
    report.compare(work, webkit_before, usage::memory(&app.webkit()), Target::None);
}

/// Returns once the page has painted the turn's end.
async fn turn(app: &App<'_>, scratch: &Scratch, numbers: &[usize]) {
    let (ending, last) = (|n| format!("End of answer {n}."), numbers[numbers.len() - 1]);
    let gates = Vec::from_iter(numbers.iter().map(|_| Gate::new()));
    gates.iter().for_each(Gate::open);
    let answer =
        |(&n, gate)| say_paced_until(&texts::section(n), DELTAS_PER_SECOND, gate, &ending(n));
    scratch.model.on("go;", numbers.iter().zip(&gates).map(answer));
    app.send("go;").await;
    // Each question to the page leaves garbage there, so it gets only one.
    gates[gates.len() - 1].reached().await;
    app.script(&format!("await probe.turnEnded('{}')", ending(last))).await;
}
