//! From a key to the end of the frame that shows it.

use lectern_tests::{Scratch, say_paced, texts};
use serde_json::json;

use crate::app::App;
use crate::report::Report;
use crate::report::Target::Times;

const HIDDEN: usize = 8;
/// For each hidden session: 1,600 characters a second, several times a real model's pace.
const DELTAS_PER_SECOND: u32 = 100;

pub async fn keys(report: &mut Report) {
    let floor = {
        let scratch = Scratch::new();
        let floor = App::floor(&scratch).await;
        floor.settle().await;
        floor.key_to_paint().await
    };
    report.compare("Key to paint, p95, ms", floor, beside_streams(0).await, Times(2.0));
    let busy = beside_streams(HIDDEN).await;
    report.compare("The same while eight hidden sessions stream, ms", floor, busy, Times(2.0));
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
