//! Sessions of many messages, with long turns folded among them.

use std::collections::HashSet;

use lectern_tests::{Keys, Scratch, is_stored_step};

use super::launch;
use super::rest::floor_memory;
use crate::app::App;
use crate::report::Target::Times;
use crate::report::{FRAME, Report, median, percentile};

/// Stored beside the long session, to switch from.
pub const SHORT: u32 = 2;

pub async fn long(report: &mut Report) {
    // Of which 2,002 are messages.
    const BLOCKS: u32 = 4550;
    let floor = floor_memory().await;
    let scratch = Scratch::new();
    scratch.store_sessions_with_folds(&[BLOCKS, SHORT]);
    let app = App::lectern(&scratch).await;
    report.limit("Switch to 2,000 messages, ms", switch(&app, BLOCKS).await, 6.0 * FRAME);
    app.settle().await;
    report.compare("Memory with that session, MiB", floor, app.memory(), Times(1.5));

    let mut seen = HashSet::new();
    loop {
        let before = seen.len();
        seen.extend(app.numbers("probe.scrollUp(1400, 30)").await.iter().map(|&id| id as u32));
        if seen.len() == before {
            break;
        }
    }
    let unseen = (1..=BLOCKS).filter(|id| !is_stored_step(*id) && !seen.contains(id)).count();
    report.limit("Its messages that scrolling does not reach", unseen as f64, 0.0);
}

pub async fn blocks(report: &mut Report) {
    let (small, large) = (costs(200).await, costs(20_000).await);
    for ((work, base), (_, figure)) in small.into_iter().zip(large) {
        report.compare(&format!("20,000 blocks against 200: {work}"), base, figure, Times(1.2));
    }
}

async fn costs(blocks: u32) -> [(&'static str, f64); 5] {
    let scratch = Scratch::new();
    scratch.store_sessions_with_folds(&[blocks, SHORT]);
    let [opening] = launch::times(Keys::TypeAndSelect, [(&scratch, "lectern")]).await;
    let app = App::lectern(&scratch).await;
    let switching = switch(&app, blocks).await;
    let typing = app.key_to_paint().await;
    app.script("probe.watch(); await probe.scrollUp(100, 180)").await;
    let scrolling = percentile(&app.numbers("probe.stop()").await, 95);
    [
        ("launch into it, ms", opening),
        ("switch to it, ms", switching),
        ("key to paint, p95, ms", typing),
        ("frame gap in scrolling, p95, ms", scrolling),
        ("memory, MiB", app.memory()),
    ]
}

/// The median of five switches from the short session to the long one.
pub async fn switch(app: &App<'_>, blocks: u32) -> f64 {
    let to = async |session: u32, last: u32| {
        let script = format!("return probe.switchTo('Session {session}', 'End of block {last}.')");
        let took = app.script(&script).await.as_f64().unwrap();
        tokio::time::sleep(std::time::Duration::from_millis(200)).await;
        took
    };
    app.settle().await;
    let mut times = Vec::new();
    for _ in 0..5 {
        to(2, SHORT).await;
        times.push(to(1, blocks).await);
    }
    median(&times)
}
