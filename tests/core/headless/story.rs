//! A turn, what it changed, and its undo.

use std::fs::read_to_string;

use lectern_tests::*;
use serde_json::json;

use super::{Host, host};

async fn a_turn_lists_its_changes_and_can_be_undone(version: Version) {
    let scratch = Scratch::with(version);
    let root = scratch.repository("app");
    write(root.join("old.txt"), "old\n");
    let edit = edit_file("README.md", "# app", "# shop");
    let shell = command("rm old.txt; echo made > made.txt; echo also > also.txt");
    scratch.model.on("fix the test", [say("Looking."), edit, shell, say("It passes now.")]);

    let listed = ["Session 1 in", "$ rm old.txt", "Changed 4 files:", "modified  README.md  +1 -1"];
    let run = host(&scratch, &root, &["run", "fix the test"]).await.is(0, &listed);
    let run = run.is(0, &["deleted   old.txt", "created   made.txt", "lectern-host undo 1"]);
    assert_eq!(run.stdout, "It passes now.\n");
    eventually("no process", async || scratch.processes("").is_empty()).await;

    write(root.join("also.txt"), "mine\n");
    let left = "Left as they are:\n  also.txt (conflicts with a later change)\n";
    let preview = host(&scratch, &root, &["undo", "1"]).await.is(0, &[]).stdout;
    let plan = "3 files:\n  revert   README.md\n  remove   made.txt\n  restore  old.txt\n";
    assert!(preview.contains(plan) && preview.contains(left), "{preview}");
    assert_eq!(read_to_string(root.join("README.md")).unwrap(), "# shop\n");

    let done = host(&scratch, &root, &["undo", "1", "--yes"]).await.is(0, &[]).stdout;
    assert!(done.starts_with("Undid the changes to 3 files:") && done.contains(left), "{done}");
    assert_eq!(git(&root, &["status", "--short"]), "?? also.txt\n?? old.txt\n");
    assert_eq!(read_to_string(root.join("also.txt")).unwrap(), "mine\n");
    let again = host(&scratch, &root, &["undo", "1", "--yes"]).await.is(0, &[]).stdout;
    assert!(again.starts_with("Nothing to undo"), "{again}");
}

on_both_versions!(a_turn_lists_its_changes_and_can_be_undone);

#[tokio::test]
async fn json_has_only_this_turn_and_undo_goes_no_further_back() {
    let scratch = Scratch::new();
    let root = scratch.workspace("app");
    let answer = "Done\x1b]0;title\x07\u{9b}.";
    scratch.model.on("make", [command("touch \"$(printf 'a\\033b')\" # \x1b[2J"), say(answer)]);
    let args = ["run", "--json", "--cwd", root.to_str().unwrap(), "-"];
    let first = Host::with_input(&scratch, scratch.root(), &args, "\u{feff}make\nit\n");
    let first = first.ended().await.is(0, &[r"\u001b[2J"]);
    let changes = json!([{"path": "a\x1bb", "kind": "created"}]);
    let expected = json!({
        "session": 1, "status": "completed", "answer": answer,
        "root": root, "changes": changes, "check": null,
    });
    assert_eq!(first.json(), expected);
    assert_eq!(scratch.model.request("make").await.prompt(), "make\nit");

    scratch.model.on("explain", [say(answer)]);
    let second =
        host(&scratch, scratch.root(), &["run", "--session", "1", "explain"]).await.is(0, &[]);
    assert_eq!(second.stdout, "Done\\u001b]0;title\\u0007\\u009b.\n");
    assert!(!second.stderr.contains("Changed") && !second.stderr.contains("touch"), "{second:?}");
    assert!(scratch.model.request("explain").await.messages("user").contains(&"make\nit".into()));
    let all = [first.stdout, first.stderr, second.stderr].concat();
    assert!(!all.contains(|c: char| c.is_control() && c != '\n'), "{all:?}");

    let undo = host(&scratch, &root, &["undo", "1", "--yes"]).await.is(0, &[]).stdout;
    assert!(undo.contains("changed no file") && root.join("a\x1bb").exists(), "{undo}");
}

#[tokio::test]
async fn two_runs_share_an_engine_and_undo_leaves_what_may_be_the_others() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let root = scratch.workspace("app");
    scratch.model.on("slow", [add_file("slow.txt", "slow"), hold(&gate), say("Slow.")]);
    scratch.model.on("quick", [command("touch quick.txt"), say("Quick.")]);
    let slow = Host::start(&scratch, &root, &["run", "slow"]);
    gate.reached().await;
    host(&scratch, &root, &["run", "--session", "1", "more"]).await.is(1, &["is running a turn"]);
    host(&scratch, &root, &["undo", "1", "--yes"]).await.is(1, &["is running a turn"]);
    assert_eq!(host(&scratch, &root, &["run", "quick"]).await.is(0, &[]).stdout, "Quick.\n");
    gate.open();
    assert_eq!(slow.ended().await.is(0, &[]).stdout, "Slow.\n");
    assert!(scratch.model.requests().iter().all(|request| request.prompt() != "more"));

    let undo = host(&scratch, &root, &["undo", "1", "--yes"]).await.is(0, &[]).stdout;
    assert!(undo.contains("quick.txt (may be another session's)"), "{undo}");
    assert!(root.join("quick.txt").exists() && !root.join("slow.txt").exists());
}
