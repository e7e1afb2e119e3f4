//! The undo and redo of a turn that made many files, each with its preview, against `git clean`
//! and `git checkout` of the same files.

use std::fs;
use std::slice::from_ref;

use lectern_files::snapshot::{SnapshotLimits, Snapshots, Span};

use crate::report::Target::Times;
use crate::report::{Report, median};
use crate::size::{grouped, size};
use crate::timing::{Result, git, time};

const ROUNDS: usize = 3;

pub fn undo(report: &mut Report) -> Result<()> {
    let count = size("LECTERN_FILES", 30_000);
    let home = tempfile::tempdir()?;
    let root = &home.path().join("root");
    fs::create_dir(root)?;
    git(root, "init -q")?;
    let store = Snapshots::open(&home.path().join("data"), SnapshotLimits::default())?;
    let before = store.take(root)?;
    for n in 0..count {
        let file = root.join(format!("made/package{}/module{}/file{n}.rs", n / 1000, n / 20));
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, format!("const NUMBER: usize = {n};\n").repeat(20))?;
    }
    let mut span = store.finish(before, &[])?.span;
    let reverse = |span: &mut Span| {
        let plan = store.plan_undo_all(root, from_ref(span))?;
        let outcome = store.apply(&plan, &plan.selected())?;
        *span = outcome.redo;
        (outcome.undone.len() == count).then_some(()).ok_or("some files stayed".into())
    };

    let [mut undos, mut redos, mut cleans, mut checkouts] = Default::default();
    for _ in 0..ROUNDS {
        Vec::push(&mut undos, time(|| reverse(&mut span))?);
        Vec::push(&mut redos, time(|| reverse(&mut span))?);
    }
    git(root, "add -A")?;
    git(root, "-c user.name=bench -c user.email=bench -c gc.auto=0 commit -qm files")?;
    for _ in 0..ROUNDS {
        git(root, "rm -rq --cached made")?;
        Vec::push(&mut cleans, time(|| git(root, "clean -fdq"))?);
        Vec::push(&mut checkouts, time(|| git(root, "checkout -q HEAD -- made"))?);
    }

    let work = format!("Undo of {} new files, against `git clean`, ms", grouped(count));
    report.compare(&work, median(&cleans), median(&undos), Times(2.0));
    let work = "Their redo, against `git checkout`, ms";
    report.compare(work, median(&checkouts), median(&redos), Times(2.0));
    Ok(())
}
