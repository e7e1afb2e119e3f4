//! Links, suggestions and previews on a generated tree.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use lectern_files::Root;
use lectern_files::index::Index;
use lectern_files::preview::{Place, Previews};
use lectern_files::resolve::{LinkRun, Resolution, Resolver};
use lectern_text::links::{FilePosition, FileReference, LinkContext};

use crate::report::Target::Times;
use crate::report::{Report, median};
use crate::size::{grouped, size};
use crate::timing::Result;

const WORDS: [&str; 10] = [
    "account", "basket", "catalog", "delivery", "export", "filter", "gateway", "history",
    "invoice", "journal",
];
const NEEDLE: &str = "shop/core/needle.rs";

pub fn links(report: &mut Report) -> Result<()> {
    let files = size("LECTERN_FILES", 100_000);
    let folder = tempfile::tempdir()?;
    let root = Root::new(folder.path()).expect("a root");
    plant(&root, files);
    let index = Index::new(root.clone());
    let (ready, is_ready) = std::sync::mpsc::channel();
    index.subscribe(move |_| ready.send(()).is_ok());
    is_ready.recv().expect("the index is built and watched");

    searches(report, &index, files);
    scans(report, &index, files * 10);
    // A query that is repeated is matched against every file again.
    for query in ["i", "inv", "invoice_12", "gtwhst.rs", "zzz"] {
        let took = median_ms(15, || index.suggest(query, &[], 50));
        report.limit(&format!("Suggestions from the index for `{query}`, ms"), took, 33.0);
    }
    previews(report, &root, files);
    Ok(())
}

/// Ten files to a folder, four levels deep.
fn plant(root: &Root, files: usize) {
    let word = |n: usize| WORDS[n % 10];
    let paths = (1..files).map(|n| {
        let folders = [n / 10_000, n / 1000, n / 100, n / 10].map(word).join("/");
        let name = if n % 10 == 0 { "index.ts".into() } else { format!("{}_{n}.rs", word(n)) };
        format!("{folders}/{name}")
    });
    for path in paths.chain([NEEDLE.into()]).map(|path| root.path().join(path)) {
        fs::create_dir_all(path.parent().expect("a folder")).expect("room for the tree");
        fs::write(path, "").expect("room for the tree");
    }
}

fn searches(report: &mut Report, index: &Index, files: usize) {
    let resolve = |index: Index, path: &str| {
        let reference = FileReference { path: path.into(), ..FileReference::default() };
        let resolution = Resolver::new(index, None).resolve(&reference, None);
        assert!(matches!(resolution, Resolution::Ok { .. }), "{resolution:?}");
    };
    let root = index.root();
    let rg = median_ms(7, || {
        let mut rg = Command::new("rg");
        let output = rg.args(["--files", "-g", "needle.rs"]).current_dir(root.path()).output();
        assert!(output.expect("rg is installed").status.success());
    });
    let mut unused = Vec::new();
    let cold = median_ms(7, || {
        // Dropped later, so that freeing one index is not timed with building the next.
        unused.push(Index::unwatched(root.clone()));
        resolve(unused[unused.len() - 1].clone(), "needle.rs");
    });
    let warm = median_ms(25, || resolve(index.clone(), "needle.rs"));
    let common = median_ms(25, || resolve(index.clone(), "index.ts"));
    let explicit = median_ms(25, || resolve(Index::new(root.clone()), NEEDLE));
    let work =
        format!("A link to an explicit path among {} files, with no index, ms", grouped(files));
    report.limit(&work, explicit, 50.0);
    report.compare("A cold search, against `rg --files -g`, ms", rg, cold, Times(1.5));
    report.compare("A warm search, against the same, ms", rg, warm, Times(0.1));
    report.note("A warm search for a name in every folder, ms", common);
    report.limit("The slowest of those searches, ms", cold.max(warm).max(common), 500.0);
}

fn scans(report: &mut Report, index: &Index, bytes: usize) {
    let resolver = Resolver::new(index.clone(), None);
    let scan = |runs, text: String| {
        let run = [LinkRun { text, context: LinkContext::Output, cwd: None }];
        median_ms(runs, || resolver.link_runs(&run))
    };
    let line = format!("error: see {NEEDLE}:41:9, needle.rs(3,1) and \"my notes/gone.md\", line 8");
    report.limit("Scan and check a line, ms", scan(101, line), 2.0);
    for unit in ["a/b.c:1 ", "a", "([\"'", "x/#.rs "] {
        // `#` counts up, so that no answer can be reused.
        let units = || (0..).map(|n: u32| unit.replace('#', &n.to_string()));
        let text = |bytes| units().flat_map(|it| Vec::from_iter(it.chars())).take(bytes).collect();
        let (small, large) = (scan(3, text(bytes)), scan(1, text(bytes * 10)));
        let work = format!("Scan ten times {} bytes of `{unit}`, against once, ms", grouped(bytes));
        report.compare(&work, small, large, Times(12.0));
    }
}

fn previews(report: &mut Report, root: &Root, lines: usize) {
    let (path, line) = (Path::new("long.rs"), lines as u32 * 9 / 10);
    let code = "fn total(items: &[Item]) -> u32 { items.len() as u32 } // sum\n".repeat(lines);
    fs::write(root.path().join(path), code).expect("room for a long file");
    let position = FilePosition::new(Some(line), None, None);
    let open = median_ms(7, || {
        Previews::default().open(Place::Disk(root, path), position).expect("a preview")
    });
    let previews = Previews::default();
    let screen =
        median_ms(15, || previews.lines(Place::Disk(root, path), line, 60, "").expect("lines"));
    report.limit(&format!("Preview of {} lines: first screen, ms", grouped(lines)), open, 50.0);
    report.limit("The same: a coloured screen near the end, ms", screen, 33.0);
}

fn median_ms<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed().as_secs_f64() * 1000.0
    };
    median(&Vec::from_iter((0..runs).map(time)))
}
