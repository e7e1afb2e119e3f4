//! Measures the real window against the real Codex, beside a floor: an empty Tauri window.
//!
//! Run it with `scripts/bench`. `docs/performance.md` gives the method.

mod app;
mod report;
mod rows;
mod usage;

use std::process::ExitCode;

use report::Report;

const USAGE: &str = "Usage: scripts/bench [--runs N] [ROW...]";

#[tokio::main]
async fn main() -> ExitCode {
    let (runs, names) = match parse(std::env::args().skip(1)) {
        Ok(choice) => choice,
        Err(cause) => {
            eprintln!("bench: {cause}\n{USAGE}\nRows: {}", rows::NAMES.join(" "));
            return ExitCode::from(2);
        }
    };
    println!("Medians of {runs} run(s). Load before: {}\n", usage::load());
    println!("| Work | Base | Lectern | Result | Target | |\n|---|---|---|---|---|---|");
    let mut missed = false;
    for name in names {
        let mut report = Report::default();
        for _ in 0..runs {
            rows::run(&name, &mut report).await;
        }
        print!("{report}");
        missed |= report.has_miss();
    }
    println!("\nLoad after: {}", usage::load());
    ExitCode::from(u8::from(missed))
}

fn parse(mut args: impl Iterator<Item = String>) -> Result<(u32, Vec<String>), String> {
    let (mut runs, mut names) = (3, Vec::new());
    while let Some(arg) = args.next() {
        match arg.as_str() {
            // Cargo adds it.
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
