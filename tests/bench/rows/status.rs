//! From a file being written to the status line counting it.

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use lectern_tests::{Scratch, commit_all, git, write};

use crate::app::App;
use crate::report::Target::Times;
use crate::report::{Report, median};

const FILES: usize = 100_000;
const CHANGES: usize = 7;
const NOTE_THE_CHANGE: &str = "window.changed = new Promise((resolve) =>
    new MutationObserver(() => requestAnimationFrame(() => resolve(Date.now())))
        .observe(document.querySelector('[data-branch]'), { attributes: true }))";

pub async fn status(report: &mut Report) {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    let file = |n| root.join(format!("package{}/module{}/invoice_{n}.rs", n / 1000, n / 20));
    (0..FILES).for_each(|n| write(file(n), "fn total() {}\n"));
    commit_all(&root, "Add the files");
    let app = App::after_a_turn(&scratch).await;
    app.wait_for("[data-branch]").await;
    // The first snapshot of so many files goes on in the background.
    while app.cpu_share().await > 10.0 {}
    let (mut bases, mut times) = (Vec::new(), Vec::new());
    for n in 0..CHANGES {
        let began = Instant::now();
        git(&root, &["status"]);
        bases.push(began.elapsed().as_secs_f64() * 1000.0);
        app.script(NOTE_THE_CHANGE).await;
        app.settle().await;
        let written = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
        write(file(n), "fn sum() {}\n");
        let shown = app.script("return await window.changed").await.as_f64().unwrap();
        times.push(shown - written.as_secs_f64() * 1000.0);
        app.settle().await;
    }
    let work = "Status after a change, 100,000 files, against `git status`, ms";
    report.compare(work, median(&bases), median(&times), Times(1.5));
}
