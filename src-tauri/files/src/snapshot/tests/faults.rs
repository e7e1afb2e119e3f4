//! Crashes, a full disk and a damaged store.

use std::env;
use std::process::{Child, Stdio};

use super::*;

const HOME_OF_UNDO: &str = "LECTERN_TEST_UNDO_IN";

/// Runs the current test again in a process of its own, where [`be_the_undo`] takes over.
fn undo_in_child(project: &Project, span: &Span, shell_setup: &str) -> Child {
    fs::write(project.home.path().join("span"), objects::encode(span)).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{shell_setup} exec \"$0\" --exact \"$1\"")]);
    shell.arg(env::current_exe().unwrap()).arg(std::thread::current().name().unwrap());
    shell.env(HOME_OF_UNDO, project.home.path()).stdout(Stdio::null()).spawn().unwrap()
}

fn be_the_undo() -> Option<UndoOutcome> {
    let home = PathBuf::from(env::var_os(HOME_OF_UNDO)?);
    let store = Snapshots::open(&home.join("data"), SnapshotLimits::default()).unwrap();
    let plan = store.plan_undo(&objects::load(&home.join("span")).unwrap()).unwrap();
    Some(store.apply(&plan, &plan.selected()).unwrap())
}

#[test]
fn an_undo_that_is_killed_can_be_redone_or_finished() {
    if be_the_undo().is_some() {
        return;
    }
    let each = |command| format!("i=10; while [ $i -lt 60 ]; do {command}; i=$((i+1)); done");
    for (moment, finish) in [(10, false), (17, true), (25, false), (33, true)] {
        let mut project = Project::new(&each("echo old $i > a$i; echo gone $i > b$i"));
        let before = project.files();
        let span = project.turn(&each("echo new $i > a$i; rm b$i; echo made $i > c$i"));
        let after = project.files();

        let mut child = undo_in_child(&project, &span, "");
        let watched = project.root.join(format!("a{moment}"));
        while fs::read(&watched).unwrap().starts_with(b"new") && child.try_wait().unwrap().is_none()
        {
        }
        child.kill().unwrap();
        child.wait().unwrap();

        project.reopen();
        for (path, file) in project.files() {
            assert!(
                [&before, &after].iter().any(|side| side.get(&path) == Some(&file)),
                "{path:?}"
            );
        }
        let last = project.store.last_undo(&project.root).unwrap().unwrap();
        project.undo(&if finish { last.redo.reversed() } else { last.redo });
        assert_eq!(project.files(), if finish { before } else { after });
    }
}

#[test]
fn among_many_files_one_that_changes_after_the_preview_stays_and_no_draft_does() {
    let each = |command| format!("for i in $(seq 100); do {command}; done");
    let project = Project::new(&each("echo old $i > a$i; echo gone $i > b$i"));
    let mut expected = project.files();
    let span = project.turn(&each("echo new $i > a$i; rm b$i; echo made $i > c$i"));
    // From here on a file is taken for unchanged by its stamp, without being read.
    while tree::Stamp::before_reading(&project.root.join("c100").metadata().unwrap()).racy {}
    let plan = project.store.plan_undo(&span).unwrap();
    project.run("cp -p a7 .. ; echo NEW 7 > a7; touch -r ../a7 a7; echo mine | tee b8 > c9");
    let outcome = project.store.apply(&plan, &plan.selected()).unwrap();

    let kept = ["a7", "b8", "c9"];
    assert_eq!(reasons(&outcome.untouched), kept.map(|it| format!("{it} ChangedAfterPreview")));
    for (name, text) in kept.into_iter().zip(["NEW 7\n", "mine\n", "mine\n"]) {
        expected.insert(project.root.join(name), (0o100644, text.into()));
    }
    assert_eq!(project.files(), expected);
}

#[test]
fn a_write_that_runs_out_of_room_leaves_the_file_whole() {
    if let Some(outcome) = be_the_undo() {
        assert_eq!(reasons(&outcome.untouched), ["big Failed", "to Conflict"]);
        return assert_eq!(reasons(&outcome.gone), ["from Failed"]);
    }
    let project = Project::new(
        "for f in big from; do head -c 200000 /dev/urandom > $f; done; echo 1 > small",
    );
    let span = project.turn("echo 2 | tee big small; mv from to");
    let mut expected = project.files();
    expected.get_mut(&project.root.join("small")).unwrap().1 = "1\n".into();
    assert!(
        undo_in_child(&project, &span, "trap '' XFSZ; ulimit -f 100;").wait().unwrap().success()
    );
    assert_eq!(project.files(), expected);
}

#[test]
fn a_damaged_object_is_never_restored() {
    let project = Project::new("echo old > a");
    let span = project.turn("echo new > a");
    fs::write(project.store.objects.path(&blake3::hash(b"old\n").into()), "bad\n").unwrap();
    let plan = project.store.plan_undo(&span).unwrap();
    assert!(matches!(project.store.apply(&plan, &plan.selected()), Err(SnapshotError::Gone)));
    assert_eq!(project.run("cat a"), "new\n");
}

#[test]
fn an_object_that_a_power_cut_emptied_is_captured_again() {
    let mut project = Project::new("echo old > a");
    // Until then the file would be read again anyway.
    while tree::Stamp::before_reading(&project.root.join("a").metadata().unwrap()).racy {}
    project.store.take(&project.root).unwrap();
    fs::write(project.store.objects.path(&blake3::hash(b"old\n").into()), "").unwrap();
    project.reopen();
    project.undo(&project.turn("rm a"));
    assert_eq!(project.run("cat a"), "old\n");
}
