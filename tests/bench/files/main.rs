//! The benchmark's rows that call `lectern-files` directly. It is an example of the root package,
//! so that the build of the release makes it too, from the same compiled crates.
//!
//! Run it with `scripts/bench`. `docs/performance.md` gives the method.

mod links;
#[expect(dead_code, reason = "the other rows use the rest")]
#[path = "../report.rs"]
mod report;
#[path = "../size.rs"]
mod size;
mod snapshot;
mod timing;
mod undo;

use std::process::ExitCode;

use report::{HEADING, print_row};

fn main() -> ExitCode {
    println!("{HEADING}");
    let mut has_passed = true;
    for name in std::env::args().skip(1) {
        let measure = match name.as_str() {
            "links" => links::links,
            "snapshot" => snapshot::snapshot,
            "undo" => undo::undo,
            _ => {
                eprintln!("bench: no row is called {name:?}\nRows: links snapshot undo");
                return ExitCode::from(2);
            }
        };
        has_passed &= print_row(&name, |report| measure(report).expect("the row runs"));
    }
    ExitCode::from(u8::from(!has_passed))
}
