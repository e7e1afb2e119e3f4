//! What a turn can remove for good, and the choices that must not finish the job.

use super::*;

fn with_big_files(script: &str) -> Project {
    let limits = SnapshotLimits { file_bytes: 1000, ignored_file_bytes: 100, ..Default::default() };
    let start = "git init -q; printf '.env\\nout\\n*.tmp\\n' > .gitignore; seq 5 > a";
    let project = Project::with_limits(&format!("{start}; {COMMIT}"), limits);
    project.run(&format!("yes | head -c 5000 > big; mkdir out; echo built > out/x; {script}"));
    project
}

#[test]
fn new_files_start_deselected_while_something_cannot_come_back() {
    let cases: &[(&str, &[&str])] = &[
        ("gzip big; echo 6 >> a", &["a Revert", "big.gz held: OnlyCopy", "gone: big TooLarge"]),
        ("gzip -k big; : > big", &["big.gz held: OnlyCopy"]),
        ("gzip < big > a; rm big", &["a held: OnlyCopy", "gone: big TooLarge"]),
        ("tar cz out > o.tgz; rm -r out", &["o.tgz held: OnlyCopy", "gone: out Ignored"]),
        ("gzip mid.tmp", &["mid.tmp.gz held: OnlyCopy", "gone: mid.tmp Ignored"]),
        ("gzip mid.tmp; touch mid.tmp", &["mid.tmp.gz held: OnlyCopy"]),
        ("cp mid.tmp kept; : > mid.tmp", &["kept held: OnlyCopy"]),
        ("gzip big; seq 9999 > big; echo 1 > new", &["big.gz held: OnlyCopy", "new Remove"]),
        ("rm big; mv a b", &["a Restore", "b Remove", "gone: big TooLarge"]),
        // Nothing is lost in these.
        ("mv big moved; echo 1 > new", &["new Remove", "gone: big TooLarge"]),
        ("echo y >> big; echo 1 > new", &["new Remove"]),
        ("gzip -k big; tar cz out > o.tgz", &["big.gz Remove", "o.tgz Remove"]),
        ("gzip a", &["a Restore", "a.gz Remove"]),
    ];
    for (command, expected) in cases {
        let project = with_big_files("seq 99 > mid.tmp");
        assert_eq!(project.preview(&[project.turn(command)]), *expected, "{command}");
    }
}

#[test]
fn a_loss_counts_across_turns_and_until_the_file_is_back() {
    let project = with_big_files("");
    let spans = [project.turn("gzip -k big; cp big brief"), project.turn("rm big brief")];
    assert_eq!(project.preview(&spans), ["big.gz held: OnlyCopy", "gone: big TooLarge"]);
    let plan = project.store.plan_undo_all(&project.root, &spans).unwrap();
    assert!(plan.untouched.is_empty() && plan.lost.contains(&"big".into()));

    let project = with_big_files("");
    let spans = [project.turn("gzip big")];
    project.run("gunzip -k big.gz");
    assert_eq!(project.preview(&spans), ["big.gz Remove"]);
}

#[test]
fn what_happens_after_the_turn_neither_hides_a_loss_nor_escapes_notice() {
    // The turn, what came after it, the file that is held, and what it may hold.
    let cases = [
        ("gzip big", "echo fresh > big", "big.gz", "big"),
        ("gzip big", "seq 9999 > big", "big.gz", "big"),
        ("tar cz out > o.tgz; rm -r out", "mkdir out; echo again > out/x", "o.tgz", "out"),
        ("gzip -k big", "rm big", "big.gz", "big"),
        ("gzip -k big", ": > big", "big.gz", "big"),
        ("cp mid.tmp kept", "rm mid.tmp", "kept", "mid.tmp"),
        ("cp out/x kept", "rm -r out", "kept", "out"),
        ("gzip -k a", "rm a", "a.gz", "a"),
        ("gzip < .env > env.gz", "rm .env", "env.gz", ".env"),
    ];
    for (command, later, held, lost) in cases {
        let project = with_big_files("seq 99 > mid.tmp; echo KEY=1 > .env");
        let spans = [project.turn(command)];
        project.run(later);
        assert_eq!(project.preview(&spans), [format!("{held} held: OnlyCopy")], "{later}");
        assert_eq!(project.store.plan_undo(&spans[0]).unwrap().lost, [lost], "{later}");
    }
}

#[test]
fn a_change_inside_an_ignored_folder_holds_back_new_binary_files() {
    for command in [
        "tar czf o.tgz out/* --remove-files",
        "tar czf o.tgz out/old/y --remove-files",
        "gzip < out/old/y > o.tgz; : > out/old/y",
        "tar czf o.tgz out; rm -r out; mkdir out",
    ] {
        let project = with_big_files("mkdir out/old; echo logged > out/old/y");
        let spans = [project.turn(&format!("{command}; echo 1 > new"))];
        assert_eq!(project.preview(&spans), ["new Remove", "o.tgz held: OnlyCopy"], "{command}");
        assert_eq!(project.store.plan_undo(&spans[0]).unwrap().lost, ["what was in out"]);
    }
    let project = with_big_files("");
    let spans = [project.turn(&format!("gzip -k a; {COMMIT}"))];
    assert_eq!(project.preview(&spans), ["a.gz Remove"]);
}

#[test]
fn small_ignored_files_come_back_and_are_never_shown() {
    let project =
        with_big_files("git add big; echo KEY=1 > .env; chmod 600 .env; seq 99 > mid.tmp");
    let span = project.turn("git clean -qfdx");
    let changes = ["Deleted .env NotCaptured", "Deleted mid.tmp Ignored", "Deleted out Ignored"];
    assert_eq!(project.changes(&span), changes);
    let sides = project.store.sides(&project.store.compare(&span).unwrap(), ".env");
    assert!(matches!(sides, Err(SnapshotError::NotCaptured(_))));
    assert!(!project.store_holds("built"));

    let (redo, untouched) = project.undo(&span);
    assert!(untouched.is_empty());
    assert_eq!(project.files()[&project.root.join(".env")], (0o100600, "KEY=1\n".into()));
    project.undo(&redo);
    assert!(!project.root.join(".env").exists());
}

#[test]
fn an_ignored_file_moves_back_and_one_that_was_overwritten_is_offered() {
    let project = with_big_files("mkdir app; echo KEY=1 | tee .env app/.env");
    let before = project.files();
    let span = project.turn("mv app web");
    assert_eq!(project.changes(&span), ["Renamed app/.env > web/.env NotCaptured"]);
    project.undo(&span);
    assert_eq!(project.files(), before);

    let spans = [project.turn("echo KEY= > .env")];
    assert!(project.changes(&spans[0]).is_empty());
    assert_eq!(project.preview(&spans), [".env held: Ignored"]);
    project.store.apply(&project.store.plan_undo(&spans[0]).unwrap(), &[".env".into()]).unwrap();
    assert_eq!(project.files(), before);
}

#[test]
fn the_smallest_ignored_files_are_kept_first_and_never_make_a_root_too_large() {
    let limits = SnapshotLimits { ignored_bytes: 10_000, root_bytes: 20, ..Default::default() };
    let script = "echo '*.o' > .gitignore; seq 2000 > a.o; seq 200 > b.o; seq 20 > c.o";
    let project = Project::with_limits(script, limits);
    let preview = project.preview(&[project.turn("rm *.o")]);
    assert_eq!(preview, ["b.o Restore", "c.o Restore", "gone: a.o Ignored"]);
}

#[test]
fn the_edits_of_a_stash_that_is_gone_start_deselected() {
    let held: &[&str] = &["a held: Stash", "draft held: Stash", "own Remove"];
    let cases: &[(&str, &str, &[&str])] = &[
        ("git stash pop", "", held),
        ("git stash apply; git stash clear", "", held),
        ("git stash apply", "git stash drop", held),
        ("git stash branch side", "", held),
        ("git stash apply", "", &["a Revert", "draft Remove", "own Remove"]),
        (
            "git stash pop; mv draft final",
            "",
            &["a held: Stash", "final held: Stash", "own held: Stash"],
        ),
    ];
    for (command, later, expected) in cases {
        let project = Project::in_git("seq 5 > a");
        project.run("echo mine >> a; echo idea > draft; git stash -u");
        let spans = [project.turn(&format!("{command}; echo 1 > own"))];
        project.run(later);
        assert_eq!(project.preview(&spans), *expected, "{command}");
    }

    let project = Project::in_git("seq 5 > a");
    project.run("echo mine >> a");
    assert_eq!(project.preview(&[project.turn("git stash")]), ["a Revert"]);
    assert_eq!(project.preview(&[project.turn("git stash drop; echo 1 > own")]), ["own Remove"]);
}

#[test]
fn a_repository_that_moved_keeps_its_files() {
    let project = Project::new(&format!("mkdir lib; cd lib; git init -q; echo 1 > a; {COMMIT}"));
    let spans = [project.turn("mkdir vendor; mv lib vendor; echo 1 > own")];
    let expected = [
        "lib/a held: Repository",
        "own Remove",
        "vendor/lib/a held: Repository",
        "gone: lib/.git Ignored",
    ];
    assert_eq!(project.preview(&spans), expected);
    project.undo(&spans[0]);
    assert_eq!(project.run("ls; git -C vendor/lib status --short"), "vendor\n");

    let preview = project.preview(&[project.turn("rm -rf vendor")]);
    assert_eq!(preview, ["vendor/lib/a Restore", "gone: vendor/lib/.git Ignored"]);
}

#[test]
fn a_root_that_moved_is_named_and_its_turns_are_undone_where_it_is_now() {
    let mut project = Project::new("echo old > a");
    let spans = [project.turn("echo new > a")];
    let before = project.take_later();
    project.run("mv ../root ../moved");
    assert!(matches!(project.store.finish(before, &[]), Err(SnapshotError::RootGone(_))));
    assert!(matches!(project.store.plan_undo(&spans[0]), Err(SnapshotError::RootGone(_))));

    project.root.set_file_name("moved");
    let plan = project.store.plan_undo_all(&project.root, &spans).unwrap();
    project.store.apply(&plan, &plan.selected()).unwrap();
    assert_eq!(project.run("cat a"), "old\n");
}

#[test]
fn a_record_that_knows_nothing_of_git_still_opens() {
    let project = Project::in_git("echo old > a");
    let span = project.turn("echo new > a");
    for id in [span.before, span.after] {
        let Snapshot { root, tree, started, extra, .. } =
            project.store.objects.snapshot(id).unwrap();
        let record = objects::encode(&(root.as_os_str(), tree, started, extra));
        fs::write(project.store.objects.record(id), record).unwrap();
    }
    project.undo(&span);
    assert_eq!(project.run("cat a"), "old\n");
}
