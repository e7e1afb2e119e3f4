//! Measures the real window against the real Codex, beside a floor: an empty Tauri window.
//!
//! Run it with `scripts/bench`. `docs/performance.md` gives the method.

mod app;
mod engine;
mod report;
mod rows;
mod size;
mod tree;
mod usage;

use std::cell::LazyCell;
use std::process::ExitCode;
use std::time::Duration;

use report::{HEADING, print_row};
use tokio::runtime::Runtime;
use tokio::time::timeout;
use tree::Tree;

const USAGE: &str = "Usage: scripts/bench [--runs N] [ROW...]";
/// For one run of one row. Each wait within it gives up much sooner.
const PATIENCE: Duration = Duration::from_secs(15 * 60);

fn main() -> ExitCode {
    let (runs, names) = match parse(std::env::args().skip(1)) {
        Ok(choice) => choice,
        Err(cause) => {
            eprintln!("bench: {cause}\n{USAGE}\nRows: {}", rows::NAMES.join(" "));
            return ExitCode::from(2);
        }
    };
    println!("Medians of {runs} run(s). Load before: {}\n\n{HEADING}", usage::load());
    let tree: LazyCell<Tree> = LazyCell::new(Tree::plant);
    let mut has_passed = true;
    for name in names {
        has_passed &= print_row(&name, |report| {
            for _ in 0..runs {
                let run = async { timeout(PATIENCE, rows::run(&name, report, &tree)).await };
                Runtime::new().unwrap().block_on(run).expect("the row ends in time");
            }
        });
    }
    println!("\nLoad after: {}", usage::load());
    ExitCode::from(u8::from(!has_passed))
}

fn parse(mut args: impl Iterator<Item = String>) -> Result<(u32, Vec<String>), String> {
    let (mut runs, mut names) = (3, Vec::new());
    while let Some(arg) = args.next() {
        match arg.as_str() {
            // `cargo bench` adds it.
            "--bench" => {}
            "--runs" => {
                let count = args.next().and_then(|count| count.parse().ok());
                runs = count.filter(|&count| count > 0).ok_or("--runs takes a number above 0")?;
            }
            name if rows::NAMES.contains(&name) => names.push(arg),
            _ => return Err(format!("no row is called {arg:?}")),
        }
    }
    if names.is_empty() {
        names.extend(rows::NAMES.map(String::from));
    }
    Ok((runs, names))
}
