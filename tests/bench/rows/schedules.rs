//! What a long series of scheduled runs leaves behind.

use std::time::Duration;

use lectern_model::{Layout, SchedulePlan};
use lectern_tests::{Commands, Keys, Scratch, command, eventually, say};
use tokio::time::sleep;

use super::launch;
use crate::report::Report;
use crate::report::Target::{self, Plus, Times};
use crate::size::size;
use crate::{engine, usage};

/// The history is full before this many. From here on only sled's cache and its log may fill.
const WARM_RUNS: usize = 40;
/// A month of hourly runs.
const RUNS: usize = 720;
const CACHE_MIB: f64 = 4.0;

pub async fn month(report: &mut Report) {
    let count = size("LECTERN_RUNS", RUNS);
    let (few, many) = (Scratch::new(), Scratch::new());
    let ([memory_before, disk_before, codex_before], _) = serve(&few, WARM_RUNS).await;
    let ([memory, disk, codex], cpu) = serve(&many, count).await;
    let against = format!("after {count} scheduled runs, against {WARM_RUNS}");
    report.compare(
        &format!("The engine's memory {against}, MiB"),
        memory_before,
        memory,
        Plus(CACHE_MIB),
    );
    report.compare(
        "The same: the data folder and the repository, MiB",
        disk_before,
        disk,
        Plus(4.0),
    );
    report.compare("The same: Codex's folder, MiB", codex_before, codex, Target::None);
    let [before, after] = launch::times(Keys::Paste, [(&few, "lectern"), (&many, "lectern")]).await;
    report.compare("The same: launch to the first key, ms", before, after, Times(1.1));
    report.limit("The engine's CPU while a schedule waits, ms in 10 s", cpu, 10.0);
}

/// Has one engine do `count` runs back to back, each with a command and an answer that nobody
/// reads. Gives its memory and the two sizes on disk while it still runs, and its CPU at rest.
async fn serve(scratch: &Scratch, count: usize) -> ([f64; 3], f64) {
    let root = scratch.repository("app");
    scratch.model.on("Look", [command("git log --oneline"), say("All is well.")]);
    let (mut server, engine) = engine::serve(scratch).await;
    let pid = server.id().unwrap();
    let workspace = engine.add_workspace(root.to_string_lossy().into()).await.unwrap();
    let [prompt, cron, zone] = ["Look around", "0 0 29 2 *", "UTC"].map(String::from);
    let plan = SchedulePlan {
        prompt,
        cron,
        zone,
        worktree: true,
        budget_seconds: 600,
        ..Default::default()
    };
    let id = engine.add_schedule(workspace, plan).await.unwrap();
    for _ in 0..count {
        engine.run_schedule(id).await.unwrap();
        eventually("a run", async || !engine.all_schedules().await.unwrap()[0].is_running).await;
    }
    assert_eq!(scratch.model.requests().len(), 2 * count);
    // So that the launches have a composer to take their keys.
    let session = engine.new_session(workspace).await.unwrap();
    let layout = Layout {
        tabs: vec![session],
        active: Some(session),
        workspace: Some(workspace),
        hidden: Vec::new(),
    };
    engine.set_layout(layout).await.unwrap();
    engine.leave().await.unwrap();
    sleep(Duration::from_secs(5)).await;
    let before = usage::cpu(&[pid]);
    sleep(Duration::from_secs(10)).await;
    let cpu = (usage::cpu(&[pid]) - before) * 1000.0;
    let disk = usage::disk(&scratch.lectern_home().join("data")) + usage::disk(&root);
    let figures = [usage::memory(&[pid]), disk, usage::disk(&scratch.codex_home())];
    lectern_tests::signal(pid, "SIGTERM");
    server.wait().await.unwrap();
    (figures, cpu)
}
