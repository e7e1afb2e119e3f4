//! The first message in a very large workspace, which has to be snapshotted for undo.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::SystemTime;

use lectern_tests::{COMPOSER, Gate, Scratch, button, command, hold, write};

use super::streaming::millis;
use crate::app::App;
use crate::report::Report;
use crate::size::grouped;
use crate::tree::Tree;

/// The user's own work, which git has no copy of.
const UNTRACKED: &str = "notes.txt";
const MADE: &str = "made.txt";

pub async fn first(report: &mut Report, tree: &Tree) {
    let (in_repository, wrong_there) = message(tree, &tree.repository()).await;
    let files = grouped(tree.files);
    let work =
        format!("First message in a repository of {files} files, until the model has it, ms");
    report.limit(&work, in_repository, 2000.0);
    let (in_folder, wrong_here) = message(tree, &tree.folder()).await;
    report.limit("The same in a folder without git, ms", in_folder, 2000.0);
    let work = "The same: files that differ after an undo of those turns";
    report.limit(work, (wrong_there + wrong_here) as f64, 0.0);
}

/// The time from Enter to the model, and how many files the turn's undo leaves wrong.
async fn message(tree: &Tree, root: &Path) -> (f64, usize) {
    let [early, edited, middle, late] =
        [0, tree.files / 4, tree.files / 2, tree.files - 1].map(Tree::path);
    write(root.join(&edited), "\u{feff}// Not committed yet\r\n");
    write(root.join(UNTRACKED), b"\xff\x00 and no last line break");
    let paths =
        Vec::from_iter((0..tree.files).map(Tree::path).chain([UNTRACKED, MADE].map(String::from)));
    let read = |path: &String| {
        let file = root.join(path);
        Some((fs::read(&file).ok()?, file.metadata().unwrap().permissions().mode()))
    };
    let before = Vec::from_iter(paths.iter().map(read));
    // Reading has changed their times of access.
    tree.flush();
    let differing = || paths.iter().zip(&before).filter(|(path, was)| read(path) != **was).count();

    let (scratch, asked) = (Scratch::new(), Gate::new());
    asked.open();
    // At once, and all over the tree: a snapshot that was still under way would see it.
    let line = format!(
        "echo new | tee {early} {edited} {MADE}; echo more >> {late}; rm {middle} {UNTRACKED}"
    );
    scratch.model.on("tidy", [hold(&asked), command(line)]);
    let app = App::on(&scratch, root).await;
    app.type_into(COMPOSER, "tidy").await;
    let sent_at = SystemTime::now();
    app.press("Enter").await;
    let waited = millis(asked.reached_at().await) - millis(sent_at);

    app.wait_for(button("Undo turn")).await;
    assert_eq!(differing(), 6, "the turn changes its files");
    app.undo_turn().await;
    (waited, differing())
}
