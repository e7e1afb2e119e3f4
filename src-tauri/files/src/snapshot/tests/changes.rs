//! What is reported.

use super::*;

const FILES: &str =
    "mkdir -p dir/deep; chmod 700 dir; printf 'one\\ntwo\\nthree\\n' > a; echo b > b
    echo space > 'with space'; echo 1 > x.tmp; echo 2 > dir/y.tmp; echo key > dir/deep/key
    chmod 600 dir/deep/key; printf 'int  main( ){ }\\r\\n' > main.c";

#[test]
fn each_command_is_reported_exactly_then_undone_and_redone() {
    let python = "python3 -c \"import os; os.remove('b'); open('made', 'wb').write(bytes(3))\"";
    let cases: &[(&str, &[&str])] = &[
        ("rm a b", &["Deleted a +0 -3", "Deleted b +0 -1"]),
        ("rm \"with space\"", &["Deleted with space +0 -1"]),
        ("rm -rf dir", &["Deleted dir/deep/key +0 -1", "Deleted dir/y.tmp +0 -1"]),
        ("rm *.tmp", &["Deleted x.tmp +0 -1"]),
        ("find . -name '*.tmp' -delete", &["Deleted dir/y.tmp +0 -1", "Deleted x.tmp +0 -1"]),
        ("echo b x.tmp | xargs rm", &["Deleted b +0 -1", "Deleted x.tmp +0 -1"]),
        ("git rm -q b", &["Deleted b +0 -1"]),
        ("mv a dir/c", &["Renamed a > dir/c +0 -0"]),
        ("mv a c; echo four >> c", &["Renamed a > c +1 -0"]),
        ("sed -i.old s/two/TWO/ a; rm a.old", &["Modified a +1 -1"]),
        ("echo more >> b", &["Modified b +1 -0"]),
        ("chmod +x a", &["ModeChanged a +0 -0"]),
        (python, &["Deleted b +0 -1", "Created made Binary"]),
        ("tr -s ' ' < main.c > tidy; mv tidy main.c", &["Modified main.c +1 -1"]),
        ("echo c > b; git commit -qam edit", &["Modified b +1 -1"]),
        ("echo gone > brief; rm brief; touch a", &[]),
        ("(echo c > b; sh -c 'kill $PPID'; rm a) || true", &["Modified b +1 -1"]),
        (
            "echo c > dir/deep/key; chmod 500 dir/deep",
            &["ModeChanged dir/deep Folder", "Modified dir/deep/key +1 -1"],
        ),
        ("rm b; ln -s a b", &["Modified b Symlink"]),
        (
            "mkdir -p new/empty; chmod 750 dir",
            &["ModeChanged dir Folder", "Created new/empty Folder"],
        ),
        ("rm b; mkdir b; echo in > b/c", &["Modified b Folder", "Created b/c +1 -0"]),
        (
            "rm -r dir/deep; echo x > dir/deep",
            &["Modified dir/deep +1 -0", "Deleted dir/deep/key +0 -1"],
        ),
    ];
    for (command, expected) in cases {
        let project = Project::in_git(FILES);
        let before = project.files();
        let span = project.turn(command);
        let (after, git) = (project.files(), files(&project.root.join(".git")));
        assert_eq!(project.changes(&span), *expected, "{command}");

        let (redo, left) = project.undo(&span);
        assert_eq!((project.files(), left), (before, vec![]), "{command}");
        project.undo(&redo);
        assert_eq!(project.files(), after, "{command}");
        assert_eq!(files(&project.root.join(".git")), git, "{command}");
        project.run("chmod -R u+w .");
    }
}

#[test]
fn ignore_rules_follow_git_in_subfolders_worktrees_and_nested_repositories() {
    let mut project = Project::in_git(
        "printf '*.log\\nout/\\n' > .gitignore; echo secret > .git/info/exclude
         mkdir -p sub/out; echo 1 > sub/kept.log; echo 1 > sub/out/kept
         git add -f sub/kept.log sub/out/kept",
    );
    project.run("git worktree add -q ../tree");
    for folder in ["root/sub", "tree/sub"] {
        project.root = project.home.path().join(folder);
        project.run("git init -q nested");
        let span = project.turn(
            "for f in a.log kept.log out/kept out/new secret nested/b.log; do echo $f > $f; done",
        );
        let expected =
            ["Modified kept.log +1 -1", "Created nested/b.log +1 -0", "Modified out/kept +1 -1"];
        assert_eq!(project.changes(&span), expected, "{folder}");
    }
}

#[test]
fn a_root_that_an_outer_repository_ignores_is_still_captured() {
    let project = Project::new("git init -q ..; echo '*' > ../.gitignore");
    assert_eq!(project.changes(&project.turn("echo a > a")), ["Created a +1 -0"]);
}

#[test]
fn a_rewrite_that_keeps_size_and_time_is_seen() {
    let project = Project::new("echo a > a; touch -t 202001010000 a");
    let span = project.turn("echo b > a; touch -t 202001010000 a");
    assert_eq!(project.changes(&span), ["Modified a +1 -1"]);
    let comparison = project.store.compare(&span).unwrap();
    assert_eq!(project.store.sides(&comparison, "a").unwrap(), ("a\n".into(), "b\n".into()));
}

#[test]
fn a_file_read_just_after_a_write_is_read_again() {
    let project = Project::new("");
    let path = project.root.join("a");
    // On a busy machine the read may come too late to be racy, so try until it does not.
    let stamp = (0..1000).find_map(|_| {
        fs::write(&path, "a").unwrap();
        let read = project.store.read(&project.root, &path, objects::Layout::Loose);
        read.unwrap()?.stamp.filter(|stamp| stamp.racy)
    });
    assert_ne!(stamp.unwrap(), tree::Stamp::of(&path.metadata().unwrap()));
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_stay_distinct() {
    let project = Project::new("");
    let span = project.turn("echo 1 > $(printf 'a\\376'); echo 2 > $(printf 'a\\377')");
    assert_eq!(project.changes(&span), ["Created a\\xfe +1 -0", "Created a\\xff +1 -0"]);
    project.undo(&span);
    assert_eq!(project.files(), Files::new());
}

#[test]
fn patches_recover_ignored_files_and_explain_only_their_own_changes() {
    let project = Project::new(
        "printf '.env\\nout\\n' > .gitignore; echo 1 > .env; chmod 640 .env; echo 1 > a; echo 1 > b
         mkdir -p out/deep; for f in deep/edited deep/other gone replaced; do echo 1 > out/$f; done
         chmod 600 out/gone",
    );
    let path = |name| project.root.join(name);
    let hunks = "@@ -1 +1 @@\n-1\n+2\n";
    let update =
        |name| AppliedPatch::Update { path: path(name), moved_to: None, hunks: hunks.into() };
    let add = |name| AppliedPatch::Add { path: path(name), content: "2\n".into() };
    let mut patches = Vec::from([".env", "a", "b", "out/deep/edited"].map(update));
    patches.extend(["out/new", "out/replaced"].map(add));
    patches.push(AppliedPatch::Delete { path: path("out/gone"), content: "1\n".into() });
    let mut expected = project.files();
    expected.get_mut(&path("out/replaced")).unwrap().1 = "2\n".into();

    let script = "for f in .env a b out/deep/edited out/new out/replaced; do echo 2 > $f; done
                  rm out/gone; echo 3 >> b";
    let mut span = project.patching_turn(script, &patches);
    let changes = [
        "Modified .env +1 -1",
        "Modified a +1 -1",
        "Modified b +2 -1",
        "Modified out/deep/edited +1 -1",
        "Deleted out/gone +0 -1",
        "Created out/new +1 -0",
        "Modified out/replaced Ignored",
    ];
    assert_eq!(project.changes(&span), changes);
    span.shared = true;
    let selected = [".env", "a", "out/deep/edited", "out/gone", "out/new"];
    assert_eq!(project.store.plan_undo(&span).unwrap().selected(), selected);
    span.shared = false;
    assert_eq!(project.undo(&span).1, ["out/replaced Ignored"]);
    assert_eq!(project.files(), expected);
    assert_eq!(project.changes(&project.turn("echo 3 > .env")), ["Modified .env +1 -1"]);
}

#[test]
fn uncommitted_changes_need_no_lock_hook_or_filter() {
    let mut project = Project::new("git init -q; mkdir sub; echo first > sub/first");
    assert_eq!(
        show(&project.store.uncommitted(&project.root).unwrap()),
        ["Created sub/first +1 -0"]
    );
    project.run(&format!(
        "echo top > top; cd sub; for f in edited gone moved run same; do echo $f > $f; done
         printf 'a\\r\\nb\\r\\n' > dos; printf '* filter=spy\\ndos text eol=crlf\\n' > .gitattributes
         {COMMIT}; git mv moved 'moved on'; git rm -q --cached first
         echo x >> ../top; echo x >> edited; rm gone; chmod +x run; echo new > new
         touch -t 202001010000 same; printf 'a\\r\\nB\\r\\n' > dos
         spy=\"touch $PWD/../../ran\"; git config filter.spy.required true
         for key in filter.spy.clean filter.spy.smudge core.fsmonitor; do git config $key \"$spy\"; done"
    ));
    let git = files(&project.root.join(".git"));
    project.root.push("sub");
    let expected = [
        "Modified dos +1 -1",
        "Modified edited +1 -0",
        "Deleted gone +0 -1",
        "Renamed moved > moved on +0 -0",
        "Created new +1 -0",
        "ModeChanged run +0 -0",
    ];
    assert_eq!(show(&project.store.uncommitted(&project.root).unwrap()), expected);
    assert!(!project.home.path().join("ran").exists());
    assert_eq!(files(&project.home.path().join("root/.git")), git);

    let plain = Project::new("");
    assert!(matches!(plain.store.uncommitted(&plain.root), Err(SnapshotError::Git(_))));
}

#[test]
fn a_root_that_is_too_large_is_refused_before_anything_is_copied() {
    let usual = SnapshotLimits::default();
    for limits in
        [SnapshotLimits { root_files: 3, ..usual }, SnapshotLimits { root_bytes: 20, ..usual }]
    {
        let project = Project::with_limits(FILES, limits);
        assert!(matches!(project.store.take(&project.root), Err(SnapshotError::RootTooLarge(_))));
        assert_eq!(project.run("find ../data -type f"), "");
    }
}

#[test]
fn the_store_is_private_and_never_captures_itself() {
    let mut project = Project::new("echo a > a");
    project.root.pop();
    assert_eq!(project.changes(&project.turn("echo b > root/a")), ["Modified root/a +1 -1"]);
    assert_eq!(project.run("find data/snapshots ! -perm 600 ! -perm 700"), "");
}

#[test]
fn pruning_forgets_the_oldest_turns_first() {
    let limits = SnapshotLimits { store_bytes: 500_000, ..Default::default() };
    let project = Project::with_limits("echo kept > kept", limits);
    let turn = |_| project.turn("head -c 100000 /dev/urandom > noise");
    let spans: Vec<_> = (0..6).map(turn).collect();
    project.store.prune().unwrap();
    let kept: Vec<_> = spans.iter().map(|span| project.store.keeps(span)).collect();
    assert_eq!(kept, [false, false, false, false, true, true]);
    assert!(matches!(project.store.plan_undo(&spans[0]), Err(SnapshotError::Gone)));
    let stored = files(&project.home.path().join("data"));
    assert!(stored.values().map(|(_, bytes)| bytes.len()).sum::<usize>() < 375_000);

    project.undo(&spans[5]);
    project.undo(&project.turn("rm kept"));
    assert_eq!(project.run("cat kept"), "kept\n");
}

#[test]
fn a_patch_explains_a_move_but_not_a_file_that_a_command_put_back() {
    let project = Project::new("printf 'x\\n1\\n' > a; echo b > b");
    let path = |name| project.root.join(name);
    let hunks = "@@ -1,2 +1,2 @@\n x\n-1\n+2\n\n\nMoved to: /c".into();
    let patches = [
        AppliedPatch::Update { path: path("a"), moved_to: Some(path("c")), hunks },
        AppliedPatch::Delete { path: path("b"), content: "b\n".into() },
    ];
    let span = project.patching_turn("rm a; printf 'x\\n2\\n' > c; echo other > b", &patches);
    assert_eq!(project.changes(&span), ["Modified b +1 -1", "Renamed a > c +1 -1"]);
    assert_eq!(Vec::from_iter(span.patched), ["a", "c"]);
}
