//! Times the snapshot before a message against `git status`, and fails past twice as long.
//!
//! `cargo bench -p lectern-files --bench snapshot [-- FILES]`, with 100,000 files by default.

mod timing;

use std::{env, fs};

use lectern_files::snapshot::{SnapshotLimits, Snapshots};
use timing::{Result, git, median, time};

const ROUNDS: usize = 9;

fn main() -> Result<()> {
    let count = env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100_000_usize);
    let home = tempfile::tempdir()?;
    let root = &home.path().join("root");
    let file = |n: usize| root.join(format!("package{}/module{}/file{n}.rs", n / 1000, n / 20));
    for n in 0..count {
        fs::create_dir_all(file(n).with_file_name(""))?;
        fs::write(file(n), format!("const NUMBER: usize = {n};\n").repeat(20))?;
    }
    fs::write(root.join(".gitignore"), "/target\nnode_modules/\n*.log\n.env\n")?;
    fs::write(root.join("build.log"), "ignored")?;
    git(root, "init -q")?;
    git(root, "add -A")?;
    git(root, "-c user.name=bench -c user.email=bench -c gc.auto=0 commit -qm files")?;

    let store = Snapshots::open(&home.path().join("data"), SnapshotLimits::default())?;
    let first = time(|| Ok(store.take(root)?))?;
    let (mut snapshots, mut statuses) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        fs::write(file(round * count / ROUNDS), "edited between messages\n")?;
        statuses.push(time(|| git(root, "status --porcelain"))?);
        snapshots.push(time(|| Ok(store.take(root)?))?);
    }
    let [snapshot, status] = [snapshots, statuses].map(median);
    let ratio = snapshot.div_duration_f64(status);
    println!("{count} files: first snapshot {first:.1?}");
    println!(
        "median of {ROUNDS}: snapshot {snapshot:.1?}, git status {status:.1?}, ratio {ratio:.2}"
    );
    if ratio > 2.0 {
        Err("the snapshot takes over twice as long as git status".into())
    } else {
        Ok(())
    }
}
