//! From a key to the end of the frame that shows it.

use lectern_tests::{COMPOSER, Scratch, say_paced, texts, write};
use serde_json::json;

use crate::app::App;
use crate::report::Target::Times;
use crate::report::{FRAME, Report, median};

const HIDDEN: usize = 8;
/// For each hidden session: 1,600 characters a second, several times a real model's pace.
const DELTAS_PER_SECOND: u32 = 100;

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

pub async fn suggest(report: &mut Report) {
    const FILES: usize = 100_000;
    let scratch = Scratch::new();
    let root = scratch.workspace("app");
    for n in 0..FILES {
        write(root.join(format!("package{}/module{}/invoice_{n}.rs", n / 1000, n / 20)), "");
    }
    let app = App::after_a_turn(&scratch).await;
    app.type_into(COMPOSER, "@invoice_99999").await;
    app.wait_for(("[role=option]", "invoice_99999.rs")).await;
    // The first snapshot of so many files goes on in the background.
    while app.cpu_share().await > 10.0 {}
    let mut times = Vec::new();
    // Each digit changes the list. Until the first, no file is ruled out.
    app.type_text(" @invoice_").await;
    for key in "43217".chars() {
        app.settle().await;
        app.script("probe.suggested = probe.nextSuggestions()").await;
        app.type_text(&key.to_string()).await;
        times.extend(app.numbers("[await probe.suggested]").await);
    }
    report.limit("Key to painted suggestions, 100,000 files, ms", median(&times), 2.0 * FRAME);
    report.limit("The same while all of them still fit, ms", times[0], 2.0 * FRAME);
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
    let running = app.texts("[role=tab] [data-mark=running]").await.len();
    assert_eq!(running, count, "the streams outlast the typing");
    latency
}
