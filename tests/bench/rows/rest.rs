//! What Lectern costs while nothing happens.

use std::time::{Duration, Instant};

use lectern_tests::{Scratch, command};
use serde_json::json;
use tokio::time::sleep;

use crate::app::App;
use crate::report::Report;
use crate::report::Target::{self, Plus, Times};
use crate::usage;

/// Stands for the ten minutes after which an unused backend stops by default.
const UNUSED_SECONDS: u64 = 10;

/// WebKit collects garbage for some seconds after any work, which is not yet idleness.
pub const TIDYING: Duration = Duration::from_secs(10);

/// The floor's memory at rest.
pub async fn floor_memory() -> f64 {
    let scratch = Scratch::new();
    let floor = App::floor(&scratch).await;
    floor.settle().await;
    floor.memory()
}

pub async fn idle(report: &mut Report) {
    let (floor_cpu, floor_memory) = {
        let scratch = Scratch::new();
        let floor = App::floor(&scratch).await;
        sleep(TIDYING).await;
        (floor.cpu_share().await, floor.memory())
    };
    let scratch = Scratch::new();
    scratch.model.on("wait", [command("sleep 25")]);
    let app = App::after_a_turn(&scratch).await;
    sleep(TIDYING).await;
    let idle = app.cpu_share().await;
    report.compare("Memory, idle after one turn, MiB", floor_memory, app.memory(), Times(1.2));
    report.note("The same: Codex, MiB", usage::memory(&app.codex()));
    report.compare("CPU, idle, % of a core", floor_cpu, idle, Plus(0.0));
    app.send("wait").await;
    app.wait_for("[data-block=command][data-state=running]").await;
    app.settle().await;
    report.compare(
        "CPU during a silent command, against idle, %",
        idle,
        app.cpu_share().await,
        Plus(2.0),
    );
}

pub async fn churn(report: &mut Report) {
    let scratch = Scratch::new();
    let app = App::after_a_turn(&scratch).await;
    let (before, codex_before) = (app.memory(), usage::memory(&app.codex()));
    for _ in 0..50 {
        let session = app.call("new_session", json!({"workspace": 1})).await;
        for turn in 0..4 {
            let text = format!("turn {turn} of session {session}");
            app.call("send", json!({"session": session, "text": text})).await;
            app.answered(&text).await;
        }
        app.call("close_session", json!({"session": session})).await;
    }
    sleep(TIDYING).await;
    let work = "Memory after 200 turns in 50 closed sessions, against before, MiB";
    report.compare(work, before, app.memory(), Times(1.2));
    let codex = usage::memory(&app.codex());
    report.compare("The same: Codex, MiB", codex_before, codex, Target::None);
}

pub async fn backend(report: &mut Report) {
    let scratch = Scratch::new();
    scratch.set("backend_idle_seconds", UNUSED_SECONDS);
    let app = App::after_a_turn(&scratch).await;
    let turn = async |text: &str| {
        let began = Instant::now();
        app.call("send", json!({"session": 1, "text": text})).await;
        app.answered(text).await;
        began.elapsed().as_secs_f64() * 1000.0
    };
    let warm = turn("before the rest").await;
    sleep(Duration::from_secs(UNUSED_SECONDS + 5)).await;
    report.limit("Codex processes once a workspace is unused", app.codex().len() as f64, 0.0);
    let cold = turn("after the rest").await;
    report.compare("The next turn, against the one before, ms", warm, cold, Target::None);
    let errors = app.texts("[data-block=error], [role=alert]").await;
    report.limit("The same: errors shown", errors.len() as f64, 0.0);
}
