//! The snapshot before a message, against `git status`.

use std::fs;

use lectern_files::snapshot::{SnapshotLimits, Snapshots};

use crate::report::Target::Times;
use crate::report::{Report, median};
use crate::size::{grouped, size};
use crate::timing::{Result, git, time};

const ROUNDS: usize = 9;

pub fn snapshot(report: &mut Report) -> Result<()> {
    let count = size("LECTERN_FILES", 100_000);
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
    // Straight into one pack, which is quicker.
    git(root, "-c core.bigFileThreshold=1 add -A")?;
    git(root, "-c user.name=bench -c user.email=bench -c gc.auto=0 commit -qm files")?;

    let store = Snapshots::open(&home.path().join("data"), SnapshotLimits::default())?;
    let first = time(|| Ok(store.take(root)?))?;
    let (mut snapshots, mut statuses) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        fs::write(file(round * count / ROUNDS), "edited between messages\n")?;
        statuses.push(time(|| git(root, "status --porcelain"))?);
        snapshots.push(time(|| Ok(store.take(root)?))?);
    }
    let work = format!("Snapshot of {} files, against `git status`, ms", grouped(count));
    report.compare(&work, median(&statuses), median(&snapshots), Times(2.0));
    report.note("The first one, ms", first);
    Ok(())
}
