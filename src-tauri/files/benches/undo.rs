//! Times the undo and redo of a turn that made many files, each with its preview, against `git
//! clean` and `git checkout` of the same files. Fails past twice as long.
//!
//! `cargo bench -p lectern-files --bench undo [-- FILES]`, with 30,000 files by default.

mod timing;

use std::slice::from_ref;
use std::{env, fs};

use lectern_files::snapshot::{SnapshotLimits, Snapshots, Span};
use timing::{Result, git, median, time};

const ROUNDS: usize = 3;

fn main() -> Result<()> {
    let count = env::args().find_map(|argument| argument.parse().ok()).unwrap_or(30_000_usize);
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

    let mut is_missed = false;
    for (name, ours, base, theirs) in
        [("undo", undos, "git clean", cleans), ("redo", redos, "git checkout", checkouts)]
    {
        let (ours, theirs) = (median(ours), median(theirs));
        let ratio = ours.div_duration_f64(theirs);
        println!("{count} files: {name} {ours:.1?}, {base} {theirs:.1?}, ratio {ratio:.2}");
        is_missed |= ratio > 2.0;
    }
    if is_missed { Err("it takes over twice as long as git".into()) } else { Ok(()) }
}
