//! What a long series of scheduled runs leaves behind.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use lectern_config::Home;
use lectern_model::{Layout, SchedulePlan};
use lectern_tests::{Commands, Keys, Scratch, command, eventually, say};
use lectern_workbench::Connection;
use tokio::time::sleep;

use super::launch;
use crate::report::Report;
use crate::report::Target::{self, Plus, Times};
use crate::usage;

/// The history is full before this many. From here on only sled's cache and its log may fill.
const WARM_RUNS: u32 = 40;
/// A month of hourly runs. `LECTERN_RUNS` gives another count.
const RUNS: u32 = 720;
const CACHE_MIB: f64 = 4.0;

pub async fn month(report: &mut Report) {
    let count = std::env::var("LECTERN_RUNS").map_or(RUNS, |it| it.parse().expect("a count"));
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
async fn serve(scratch: &Scratch, count: u32) -> ([f64; 3], f64) {
    let root = scratch.repository("app");
    scratch.model.on("Look", [command("git log --oneline"), say("All is well.")]);
    let mut server = tokio::process::Command::from(scratch.host(&["serve"]));
    let mut server = server.stderr(std::process::Stdio::null()).spawn().unwrap();
    let (home, pid) = (Home::within(&scratch.lectern_home()), server.id().unwrap());
    let (engine, _heard) =
        eventually("serve", async || Connection::open(&home).await.unwrap()).await;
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
    assert_eq!(scratch.model.requests().len() as u32, 2 * count);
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
    let figures =
        [usage::memory(&[pid]), size(&home.data) + size(&root), size(&scratch.codex_home())];
    lectern_tests::signal(pid, "SIGTERM");
    server.wait().await.unwrap();
    (figures, cpu)
}

/// In MiB.
fn size(folder: &Path) -> f64 {
    let printed = Command::new("du").arg("-sk").arg(folder).output().unwrap().stdout;
    let kibibytes = String::from_utf8_lossy(&printed).split('\t').next().map(str::parse::<f64>);
    kibibytes.unwrap().unwrap() / 1024.0
}
