//! Git's work in a turn, and the turn's own.

use super::super::repository::Repository;
use super::*;

/// On `main`, with a branch `side` that is one commit ahead.
fn branched() -> Project {
    Project::new(&format!(
        "git init -qb main; mkdir -p old/deep; seq 9 | tee both own; echo old > old/deep/a
         echo file > swap; echo '*.bat text eol=crlf' > .gitattributes; seq 3 > run.bat
         {COMMIT}; git checkout -qb side
         git rm -qr old swap; mkdir -p new/deep swap; echo new > new/deep/b; echo in > swap/c
         (echo side; seq 2 9) > both; seq 4 > run.bat; {COMMIT}; git checkout -q main"
    ))
}

const CHECKED_OUT: [&str; 6] = [
    "Modified both +1 -1",
    "Created new/deep/b +1 -0",
    "Deleted old/deep/a +0 -1",
    "Modified run.bat +1 -0",
    "Modified swap Folder",
    "Created swap/c +1 -0",
];

fn turn(project: &Project, script: &str) -> Turn {
    let before = project.take_later();
    project.run(script);
    project.store.finish(before, &[]).unwrap()
}

#[test]
fn what_git_checked_out_is_set_apart_and_stays() {
    for command in [
        "git checkout side",
        "git checkout --detach side",
        "git pull . side",
        "git reset --hard side",
        "git merge --no-ff -m merge side",
        "git commit --allow-empty -m own; git rebase side",
    ] {
        let project = branched();
        let Turn { span, checkout } = turn(&project, &format!("{command}; echo 10 >> own"));
        assert_eq!(project.changes(&checkout.unwrap()), CHECKED_OUT, "{command}");
        assert_eq!(project.changes(&span), ["Modified own +1 -0"], "{command}");
        project.undo(&span);
        assert_eq!(project.run("git status --short"), "", "{command}");
    }
}

#[test]
fn edits_after_a_checkout_go_back_to_the_new_branch() {
    for commit in ["", COMMIT] {
        let project = branched();
        let edits = "echo 10 >> both; printf '5\\r\\n' >> run.bat; rm new/deep/b";
        let span = project.turn(&format!("git checkout side; {edits}; {commit}"));
        let own = ["Modified both +1 -0", "Deleted new/deep/b +0 -1", "Modified run.bat +1 -0"];
        assert_eq!(project.changes(&span), own);
        let [HeadMove { from, to, .. }] = &project.store.head_moves(&span).unwrap()[..] else {
            panic!("HEAD moved once");
        };
        assert_eq!(
            [&from.branch, &to.branch].map(|it| it.as_deref()),
            [Some("main"), Some("side")]
        );
        assert_eq!(to.commit, project.run("git rev-parse HEAD").trim());
        project.undo(&span);
        let side = if commit.is_empty() { "side" } else { "side~" };
        assert_eq!(project.run(&format!("git add -A; git diff --name-only {side}")), "");
    }
}

#[test]
fn a_commit_is_the_turns_own_work() {
    for command in ["git commit -am own", "git checkout -b fresh; git commit -a --amend -m own"] {
        let project = branched();
        let Turn { span, checkout } = turn(&project, &format!("echo 10 >> own; {command}"));
        assert_eq!((checkout, project.preview(&[span])), (None, vec!["own Revert".into()]));
    }
}

#[test]
fn an_edit_that_was_not_committed_is_never_lost_in_a_checkout() {
    let cases: &[(&str, &[&str])] = &[
        ("git stash; git checkout side; git stash pop", &[]),
        ("git checkout -f side", &["both Revert"]),
        ("git reset --hard side", &["both held: Checkout"]),
    ];
    for (command, expected) in cases {
        let project = branched();
        project.run("echo mine >> both");
        let spans = [project.turn(command)];
        assert_eq!(project.preview(&spans), *expected, "{command}");
        project
            .store
            .apply(&project.store.plan_undo(&spans[0]).unwrap(), &["both".into()])
            .unwrap();
        assert_eq!(project.run("tail -1 both"), "mine\n", "{command}");
    }
}

#[test]
fn what_a_sparse_checkout_leaves_out_was_not_deleted() {
    let project = branched();
    project.run("git sparse-checkout set --cone old");
    assert!(project.changes(&project.turn("git checkout side")).is_empty());
    assert!(!project.root.join("new").exists());
}

#[test]
fn a_repository_is_read_again_when_its_head_or_its_stashes_change() {
    let project = branched();
    let settled = || {
        while repository::stamps(&project.root).is_none() {}
        let Repository { head, stashes, .. } =
            project.store.repository(&project.root, "".as_ref()).unwrap();
        format!("{}\n{}\n", head.commit, stashes.len())
    };
    let stash = "git stash list >> own; echo more >> own; git stash";
    let update = "git -c core.logAllRefUpdates=false update-ref refs/heads/side main";
    for script in ["", stash, stash, "git stash drop stash@{1}", "git checkout side", update] {
        project.run(script);
        assert_eq!(
            settled(),
            project.run("git rev-parse HEAD; git stash list | grep -c . || true")
        );
    }
}

#[test]
fn a_soft_reset_is_not_taken_to_have_written_files() {
    let project = branched();
    project.run("git checkout side");
    let span = project.turn("git reset --soft main; echo 10 >> both");
    assert_eq!(project.changes(&span), ["Modified both +1 -0"]);
}

#[test]
fn a_repository_inside_or_around_the_root_counts_too() {
    let mut project = branched();
    project.run("mkdir ../outer; git clone -q . ../outer/inner");
    project.root.set_file_name("outer");
    let span = project.turn("git -C inner checkout side");
    assert!(project.changes(&span).is_empty());
    assert_eq!(project.store.head_moves(&span).unwrap()[0].repository, "inner");

    project.root.push("inner/new");
    project.run(&format!("git checkout -b later; echo more >> deep/b; {COMMIT}"));
    let Turn { span, checkout } = turn(&project, "git checkout side");
    assert!(project.changes(&span).is_empty());
    assert_eq!(project.changes(&checkout.unwrap()), ["Modified deep/b +0 -1"]);
}
