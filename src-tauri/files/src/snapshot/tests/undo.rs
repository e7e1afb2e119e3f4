//! What undo must leave alone.

use lectern_text::diff::Diff;

use super::*;

const LINES: &str = "printf '%s\\n' 1 2 3 4 5 6 7";

#[test]
fn later_edits_stay_and_conflicts_are_named() {
    let project = Project::new(&format!("for f in merged clash gone still; do {LINES} > $f; done"));
    let span = project.turn(
        "for f in merged clash; do printf '%s\\n' agent 2 3 4 5 6 7 > $f; done; chmod +x merged
         rm gone; mkdir new; echo a > new/edited; echo b > new/plain",
    );
    project.run("echo 8 >> merged; chmod o-r merged; echo mine | tee clash gone new/edited");
    let untouched =
        || project.root.join("still").metadata().map(|it| tree::Stamp::of(&it)).unwrap();
    let stamp = untouched();

    let plan = project.store.plan_undo(&span).unwrap();
    let actions: Vec<_> = plan.files.iter().map(|file| (file.path.as_str(), file.action)).collect();
    assert_eq!(actions, [("merged", UndoAction::Merge), ("new/plain", UndoAction::Remove)]);
    assert_eq!(project.undo(&span).1, ["clash Conflict", "gone Conflict", "new/edited Conflict"]);
    assert_eq!(project.files()[&project.root.join("merged")].0 & 0o777, 0o640);
    assert_eq!(
        project.run("echo $(cat merged clash gone new/*)"),
        "1 2 3 4 5 6 7 8 mine mine mine\n"
    );
    assert_eq!(untouched(), stamp);
}

#[test]
fn only_selected_files_that_match_the_preview_change() {
    let project = Project::new("for f in a b c; do echo old > $f; done; echo moved > d");
    let span = project.turn("for f in a b c; do echo new > $f; done; mv d e");
    let plan = project.store.plan_undo(&span).unwrap();
    project.run("echo mine | tee b d");
    let outcome = project.store.apply(&plan, &["a", "b", "d", "e"].map(String::from)).unwrap();
    assert_eq!(outcome.undone, ["a"]);
    let expected = ["b ChangedAfterPreview", "d ChangedAfterPreview", "e Conflict"];
    assert_eq!(reasons(&outcome.untouched), expected);
    assert_eq!(project.run("echo $(ls -A) $(cat *)"), "a b c d e old mine new mine moved\n");
    assert_eq!(project.store.plan_undo(&outcome.redo).unwrap().selected(), ["a"]);
}

#[test]
fn one_hunk_can_be_undone_and_then_the_rest() {
    let project = Project::new(&format!("{LINES} > a"));
    let span = project.turn("printf '%s\\n' one 2 3 4 five 6 7 > a");
    project.run("echo 8 >> a");
    let (old, new) = project.store.sides(&project.store.compare(&span).unwrap(), "a").unwrap();
    let hunk = Diff::new(Path::new("a"), old, new, Default::default()).hunks()[1];
    let plan = project.store.plan_hunk_undo(&project.root, &span, "a", hunk).unwrap();
    project.store.apply(&plan, &plan.selected()).unwrap();
    assert_eq!(project.run("echo $(cat a)"), "one 2 3 4 5 6 7 8\n");
    project.undo(&span);
    assert_eq!(project.run("echo $(cat a)"), "1 2 3 4 5 6 7 8\n");
}

#[test]
fn what_was_not_captured_is_left_alone_and_named() {
    let limits = SnapshotLimits { file_bytes: 30, ..Default::default() };
    let project = Project::with_limits(
        "printf 'hidden\\nout\\n*.log\\n' > .gitignore; mkdir out src; echo 1 > hidden; echo 2 > out/a
         echo 3 > src/a; echo 4 > old.log; echo 5 > grows; head -c 99 /dev/zero > shrinks",
        limits,
    );
    let span = project.turn(
        "printf 'src\\n*.log\\n' > .gitignore; rm old.log; head -c 99 /dev/zero | tee grows > big
         echo 6 > shrinks; mkfifo pipe",
    );
    let changes = [
        "Modified .gitignore +1 -2",
        "Created big TooLarge",
        "Modified grows TooLarge",
        "Deleted old.log NotCaptured",
        "Created pipe Unreadable",
        "Modified shrinks TooLarge",
    ];
    assert_eq!(project.changes(&span), changes);
    let mut expected = project.files();
    expected.get_mut(&project.root.join(".gitignore")).unwrap().1 = "hidden\nout\n*.log\n".into();
    expected.insert(project.root.join("old.log"), (0o100644, "4\n".into()));
    let named = "big TooLarge, grows TooLarge, pipe Unreadable, shrinks TooLarge, src Ignored";
    assert_eq!(project.undo(&span).1.join(", "), named);
    assert_eq!(project.files(), expected);
}

#[test]
fn the_only_copy_of_a_file_that_was_moved_in_is_not_removed() {
    let project = Project::new("echo .env > .gitignore; echo key > .env; echo photo > ../photo");
    let span = project.turn("mv .env env; mv ../photo .");
    assert_eq!(project.undo(&span).1, ["env MovedIn", "photo MovedIn"]);
    assert_eq!(project.run("cat .env env photo"), "key\nkey\nphoto\n");
}

#[test]
fn no_symlink_is_followed_out_of_the_root() {
    let swap = "mv dir ../outside; ln -s ../outside dir";
    for before_preview in [true, false] {
        let project = Project::new("mkdir dir; echo 1 > dir/edited; echo 2 > dir/gone");
        let span = project.turn("echo 3 > dir/edited; rm dir/gone; echo 4 > dir/new");
        project.run(if before_preview { swap } else { "" });
        let plan = project.store.plan_undo(&span).unwrap();
        project.run(if before_preview { "" } else { swap });
        let outside = files(&project.home.path().join("outside"));
        assert!(project.store.apply(&plan, &plan.selected()).unwrap().undone.is_empty());
        assert_eq!(files(&project.home.path().join("outside")), outside);
    }
}

#[test]
fn a_folder_that_has_gone_since_comes_back_with_its_mode() {
    let project = Project::new("mkdir -p a/b; echo 1 > a/b/c; ln -s nowhere a/d; chmod 710 a");
    let before = project.files();
    let span = project.turn("rm a/b/c a/d");
    project.run("rm -r a");
    project.undo(&span);
    assert_eq!(project.files(), before);
}

#[test]
fn several_turns_go_back_together_and_what_came_between_stays() {
    let project = Project::new(&format!("{LINES} > both; {LINES} > clash; echo kept > a"));
    let first = project.turn(
        "printf '%s\\n' first 2 3 4 5 6 7 | tee both clash; mv a b; mkdir new; echo 1 > new/brief",
    );
    project.run("printf '%s\\n' first 2 3 mine 5 6 7 > both; echo mine | tee clash own");
    let second = project.turn("echo second | tee -a both clash; mv b c; mv new/brief new/other");

    let plan = project.store.plan_undo_all(&project.root, &[first, second]).unwrap();
    assert_eq!(plan.selected(), ["a", "both", "c", "new/other"]);
    assert_eq!(reasons(&plan.untouched), ["clash Conflict"]);
    project.store.apply(&plan, &plan.selected()).unwrap();
    assert_eq!(
        project.run("echo * $(cat *)"),
        "a both clash own kept 1 2 3 mine 5 6 7 mine second mine\n"
    );
}
