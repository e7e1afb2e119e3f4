//! From a file being written to the status line counting it.

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use lectern_tests::{Scratch, git, write};

use crate::app::App;
use crate::report::Target::Times;
use crate::report::{Report, median};
use crate::size::grouped;
use crate::tree::Tree;

const CHANGES: usize = 7;
const NOTE_THE_CHANGE: &str = "window.changed = new Promise((resolve) =>
    new MutationObserver(() => requestAnimationFrame(() => resolve(Date.now())))
        .observe(document.querySelector('[data-branch]'), { attributes: true }))";

pub async fn status(report: &mut Report, tree: &Tree) {
    let (scratch, root) = (Scratch::new(), tree.repository());
    let app = App::after_a_turn_in(&scratch, &root).await;
    app.wait_for("[data-branch]").await;
    app.until_quiet().await;
    let (mut bases, mut times) = (Vec::new(), Vec::new());
    for n in 0..CHANGES {
        let began = Instant::now();
        git(&root, &["status"]);
        bases.push(began.elapsed().as_secs_f64() * 1000.0);
        app.script(NOTE_THE_CHANGE).await;
        app.pause().await;
        let written = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
        write(root.join(Tree::path(n)), "fn sum() {}\n");
        let shown = app.script("return await window.changed").await.as_f64().unwrap();
        times.push(shown - written.as_secs_f64() * 1000.0);
        app.pause().await;
    }
    let work =
        format!("Status after a change, {} files, against `git status`, ms", grouped(tree.files));
    report.compare(&work, median(&bases), median(&times), Times(1.5));
}
