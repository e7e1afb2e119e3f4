//! From a key to the end of the frame that shows it.

use lectern_tests::{COMPOSER, Gate, Scratch, hold, say_paced, texts};
use serde_json::json;

use super::streaming::{COLUMN, DELTA_CHARS};
use crate::app::App;
use crate::report::Target::Times;
use crate::report::{Report, median, percentile};
use crate::size::grouped;
use crate::tree::Tree;

const HIDDEN: usize = 8;
const WORKSPACES: usize = 12;
/// For each session: 1,600 characters a second, several times a real model's pace.
const DELTAS_PER_SECOND: u32 = 100;
/// Two frames, in milliseconds.
const SUGGESTING: f64 = 33.0;
const RUNNING: &str = "[role=tab] [data-mark=running]";

pub async fn floor_key_to_paint() -> f64 {
    let scratch = Scratch::new();
    let floor = App::floor(&scratch).await;
    floor.settle().await;
    floor.key_to_paint().await
}

pub async fn keys(report: &mut Report) {
    let floor = floor_key_to_paint().await;
    report.compare("Key to paint, p95, ms", floor, beside_streams(0).await, Times(2.0));
    let busy = beside_streams(HIDDEN).await;
    report.compare("The same while eight hidden sessions stream, ms", floor, busy, Times(2.0));
}

/// What a key costs in any page that paints an answer meanwhile.
async fn streaming_floor_key_to_paint() -> f64 {
    let scratch = Scratch::new();
    let floor = App::floor(&scratch).await;
    let (text, pace) = (json!(texts::mixed(100_000)), DELTAS_PER_SECOND * DELTA_CHARS);
    floor.script(&format!("probe.narrow({COLUMN}); probe.append({text}, {pace})")).await;
    floor.settle().await;
    floor.key_to_paint().await
}

/// Each has a Codex of its own. The keys go to the last, whose answer is on show.
pub async fn workspaces(report: &mut Report) {
    let (floor, streaming) = (floor_key_to_paint().await, streaming_floor_key_to_paint().await);
    let (scratch, start) = (Scratch::new(), Gate::new());
    scratch.model.on("stream", [hold(&start), say_paced(texts::mixed(100_000), DELTAS_PER_SECOND)]);
    let roots = Vec::from_iter((0..WORKSPACES).map(|n| scratch.repository(&format!("app{n}"))));
    let app = App::on(&scratch, &roots[0]).await;
    for root in &roots {
        let (_, session) = app.add_workspace(root).await;
        app.call("send", json!({"session": session, "text": "stream"})).await;
    }
    app.wait("every turn", async || scratch.model.requests().len() == WORKSPACES).await;
    start.open();
    app.wait_for("[data-block=assistant][data-state=running]").await;
    app.settle().await;
    let latency = app.key_to_paint().await;
    assert_eq!(app.texts(RUNNING).await.len(), WORKSPACES, "the streams outlast the typing");
    report.compare("Key to paint while 12 workspaces stream, p95, ms", floor, latency, Times(2.0));
    report.note("The same in the floor, while it appends one such answer", streaming);
}

pub async fn suggest(report: &mut Report, tree: &Tree) {
    let (scratch, last) = (Scratch::new(), tree.files - 1);
    let app = App::after_a_turn_in(&scratch, &tree.folder()).await;
    app.type_into(COMPOSER, &format!("@invoice_{last}")).await;
    app.wait_for(("[role=option]", &*format!("invoice_{last}.rs"))).await;
    app.until_quiet().await;
    let mut times = Vec::new();
    // Each digit changes the list. Until the first, no file is ruled out.
    app.type_text(" @invoice_").await;
    for key in (43_217 % tree.files).to_string().chars() {
        app.pause().await;
        app.script("probe.suggested = probe.nextSuggestions()").await;
        app.type_text(&key.to_string()).await;
        times.extend(app.numbers("[await probe.suggested]").await);
    }
    let work = format!("Key to painted suggestions, {} files, ms", grouped(tree.files));
    report.limit(&work, median(&times), SUGGESTING);
    report.limit("The same at worst, ms", percentile(&times, 100), SUGGESTING);
}

async fn beside_streams(count: usize) -> f64 {
    let scratch = Scratch::new();
    scratch.model.on("stream", [say_paced(texts::mixed(100_000), DELTAS_PER_SECOND)]);
    let app = App::after_a_turn(&scratch).await;
    for _ in 0..count {
        let session = app.call("new_session", json!({"workspace": 1})).await;
        app.call("send", json!({"session": session, "text": "stream"})).await;
        app.wait_for("[data-block=assistant][data-state=running]").await;
    }
    app.call("show_session", json!({"session": 1})).await;
    app.answered("echo: hello").await;
    let latency = app.key_to_paint().await;
    let running = app.texts(RUNNING).await.len();
    assert_eq!(running, count, "the streams outlast the typing");
    latency
}
