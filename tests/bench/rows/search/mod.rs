//! A search of all sessions, against `rg` on the same text as plain files, one a session.

mod corpus;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use lectern_config::Home;
use lectern_model::SearchFilter;
use lectern_tests::{Commands, Scratch, eventually};

use crate::engine::serve;
use crate::report::Target::Times;
use crate::report::{Report, median};
use crate::size::{grouped, size};

const RUNS: usize = 9;
/// What the window asks for first.
const LIMIT: u32 = 50;
const QUERIES: [(&str, &str); 7] = [
    ("a rare identifier", "retry_budget_exhausted"),
    ("part of a path", "net/wire_for"),
    ("two CJK characters", "连接"),
    ("a common word", "error"),
    ("an absent word", "zeppelin"),
    ("two common letters", "er"),
    ("two absent letters", "qz"),
];

pub async fn search(report: &mut Report) {
    let (scratch, blocks) = (Scratch::new(), size("LECTERN_BLOCKS", 100_000));
    let (home, plain) = (Home::within(&scratch.lectern_home()), scratch.root().join("plain"));
    let bytes = corpus::fill(&home, &plain, blocks as u32).unwrap();
    let (_server, engine) = serve(&scratch).await;
    let search = async |text: &str| {
        engine.search_sessions(text.into(), SearchFilter::default(), LIMIT).await.unwrap()
    };
    let began = Instant::now();
    eventually("the index", async || search("zeppelin").await.indexing.is_none()).await;
    let built = began.elapsed().as_secs_f64();

    for (name, text) in QUERIES {
        let (ours, found) = time(async || !search(text).await.groups.is_empty()).await;
        let (theirs, agreed) = time(async || ripgrep(text, &plain)).await;
        assert_eq!(found, agreed, "only one of them found {text}");
        let work = format!("Search of {} blocks for {name}, against `rg`, ms", grouped(blocks));
        report.compare(&work, theirs, ours, Times(1.0));
    }
    report.note(&format!("Building the index of those {} MB of text, s", bytes / 1_000_000), built);
    let index = home.data.join("search.sqlite").metadata().unwrap().len();
    report.note("The same: its size, MB", index as f64 / 1e6);
}

/// The median in milliseconds, and whether anything was found.
async fn time(find: impl AsyncFn() -> bool) -> (f64, bool) {
    let (mut times, mut found) = (Vec::new(), false);
    for _ in 0..RUNS {
        let began = Instant::now();
        found = find().await;
        times.push(began.elapsed().as_secs_f64() * 1000.0);
    }
    (median(&times), found)
}

/// Like Lectern, it ignores case and stops at five hits a session.
fn ripgrep(text: &str, folder: &Path) -> bool {
    let mut rg = Command::new("rg");
    rg.args(["--no-config", "--no-ignore", "-iF", "--max-count=5", text]).arg(folder);
    rg.output().expect("ripgrep is installed").status.success()
}
