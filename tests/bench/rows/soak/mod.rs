//! A working day in one window, with no pauses, and what has piled up by its end.

mod day;
mod holdings;

use std::time::Duration;

use lectern_tests::{Scratch, eventually};
use tokio::time::sleep;

use self::day::Day;
use self::holdings::Holdings;
use crate::report::Report;
use crate::report::Target::{self, Plus, Times};
use crate::size::size;
use crate::usage;

/// WebKit collects its garbage, and spare threads end after ten seconds.
const BREAK: Duration = Duration::from_secs(12);
/// sled's file grows by this many KiB at a time.
const SEGMENT: f64 = 512.0;

pub async fn soak(report: &mut Report) {
    let hours = size("LECTERN_HOURS", 8);
    assert!(hours > 1, "it takes two hours to compare");
    // The first hour loads each feature's code, and fills its caches.
    let early = if hours > 2 { 2 } else { 1 };
    let scratch = Scratch::new();
    let mut day = Day::begin(&scratch).await;
    let (mut holdings, mut disk) = (Vec::new(), vec![day.disk()]);
    for hour in 1..=hours {
        day.work_an_hour().await;
        if hour == early || hour == hours {
            sleep(BREAK).await;
            holdings.push(Holdings::of(&day.app, &scratch));
        }
        disk.push(day.disk());
    }

    let (then, now) = (&holdings[0], &holdings[1]);
    let work = format!("Memory after {hours} hours' work, against {early}, MiB");
    report.compare(&work, then.memory, now.memory, Times(1.1));
    // These vary by a few. Whatever leaks once an hour goes past this.
    let steady = Plus((hours - early - 1) as f64);
    for (what, then, now, target) in [
        ("open files", then.handles, now.handles, steady),
        ("threads", then.threads, now.threads, steady),
        ("inotify watches", then.watches, now.watches, Plus(0.0)),
        ("processes, with Codex's", then.processes, now.processes, Plus(0.0)),
        ("WebKit's share of the memory, MiB", then.webkit, now.webkit, Target::None),
        ("Codex, MiB", then.codex, now.codex, Target::None),
    ] {
        report.compare(&format!("The same: {what}"), then, now, target);
    }

    let half = hours / 2;
    let growth = |from: usize| (disk[from + half] - disk[from]) * 1024.0 / half as f64;
    let work = "The same: an hour's growth on disk, in the second half against the first, KiB";
    report.compare(work, growth(0), growth(hours - half), Plus(SEGMENT / half as f64));
    let remains = day.remains();
    remains.iter().for_each(|it| eprintln!("soak: {it} is still there"));
    let work = "The same: folders and refs left by deleted sessions and removed worktrees";
    report.limit(work, remains.len() as f64, 0.0);

    let data = scratch.lectern_home().join("data");
    let full = usage::disk(&data);
    day.delete_every_session().await;
    day.app.quit().await;
    eventually("the engine to exit", async || scratch.engine().is_none()).await;
    let work = "The data folder after deleting every session and quitting, against before, MiB";
    report.compare(work, full, usage::disk(&data), Target::None);
}
