//! What the engine costs with no window, under `serve`.

use std::process::Stdio;
use std::time::Duration;

use lectern_tests::*;
use tokio::process::Command;
use tokio::time::sleep;

use crate::report::Report;
use crate::usage;

/// Long enough for the sweep that lets go of an idle thread, a minute after it was loaded, and for
/// the next and last, which finds none.
const TIDYING: Duration = Duration::from_secs(130);
const REST: Duration = Duration::from_secs(60);
const SAMPLE_GAP: Duration = Duration::from_millis(20);

pub async fn engine(report: &mut Report) {
    let scratch = Scratch::new();
    let (root, bus) = (scratch.repository("app"), Bus::start(&scratch).await);
    scratch.model.on("work", [command("seq 100000 | tee made"), say(texts::mixed(100_000))]);
    let host = |args: &[&str]| {
        let mut command = Command::from(scratch.host(args));
        command.current_dir(&root).stderr(Stdio::null()).kill_on_drop(true);
        command
    };
    let serve = host(&["serve"]).spawn().unwrap();
    let pid = serve.id().unwrap();
    let serves =
        async || host(&["status"]).output().await.unwrap().stdout.starts_with(b"Lectern runs");
    eventually("the engine", serves).await;

    let turn = async {
        assert!(host(&["run", "--detach", "work"]).output().await.unwrap().status.success());
        bus.until_notified(&["app: work | Codex has finished."]).await;
    };
    let mut most = 0_f64;
    let watch = async {
        loop {
            most = most.max(usage::memory(&[pid]));
            sleep(SAMPLE_GAP).await;
        }
    };
    tokio::select! { () = turn => {}, () = watch => {} }
    report.limit("The engine's memory during a detached turn, at most, MiB", most, 30.0);

    sleep(TIDYING).await;
    // sled keeps seven threads that each wake once a second, and has no setting for that.
    let count =
        || [false, true].map(|sleds| usage::wake_ups(pid, |it| it.starts_with("sled") == sleds));
    let (before, cpu) = (count(), usage::cpu(&[pid]));
    sleep(REST).await;
    let [own, sleds] = [0, 1].map(|at| count()[at].abs_diff(before[at]) as f64);
    report.limit("The engine's wake-ups in a minute at rest, sled's aside", own, 0.0);
    report.note("The same: those of sled's threads", sleds);
    report.note("The same: all its CPU, ms", (usage::cpu(&[pid]) - cpu) * 1000.0);
    report.note("The same: its memory, MiB", usage::memory(&[pid]));
}
