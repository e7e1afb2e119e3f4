//! `lectern schedule`, with no engine that stays up.

use lectern_tests::*;
use serde_json::{Value, json};

use super::{outcomes, schedule, worktrees_and_branches};

#[tokio::test]
async fn what_could_never_run_is_refused_with_its_cause() {
    let scratch = Scratch::new();
    let (root, plain) = (scratch.repository("app"), scratch.workspace("plain"));
    for (args, said) in [
        (&["--cron", "0 2 * *", "go"][..], "has 4 fields"),
        (&["--cron", "61 2 * * *", "go"], "its minute is \"61\""),
        (&["--cron", "0 0 31 2 *", "go"], "never fires"),
        (&["--cron", "@daily", "--zone", "Mars/Olympus", "go"], "Mars/Olympus"),
        (&["--cron", "@daily", " "], "prompt is empty"),
        (&["--cron", "@daily", "--base", "nowhere", "go"], "No branch is named"),
        (&["--cron", "@daily", "--max-time", "0s", "go"], "budget"),
        (
            &["--cron", "@daily", "--worktree", "--cwd", plain.to_str().unwrap(), "go"],
            "without a worktree",
        ),
    ] {
        let (_, refusal) = schedule(&scratch, &root, &[&["add"], args].concat(), 1).await;
        assert!(refusal.contains(said), "{args:?}: {refusal}");
    }
    for verb in ["run", "pause", "remove"] {
        assert!(schedule(&scratch, &root, &[verb, "7"], 1).await.1.contains("No schedule 7"));
    }
    assert_eq!(scratch.schedules().await, json!([]));
    let (_, said) = schedule(&scratch, &plain, &["add", "--cron", "@yearly", "go"], 0).await;
    assert!(said.contains("with no worktree"), "{said}");
}

#[tokio::test]
async fn a_run_outlives_the_command_has_no_full_access_unasked_and_keeps_only_what_it_changed() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.configure("sandbox_mode", "danger-full-access").configure("approval_policy", "never");
    let (root, outside) = (scratch.repository("app"), scratch.root().join("outside"));
    let add =
        ["add", "--cron", "0 9 29 2 *", "--effort", "low", "--check", "test -f made", "Tidy up"];
    let (id, said) = schedule(&scratch, &root, &add, 0).await;
    assert!(id == "1\n" && said.contains("lectern-host serve"), "{id} {said}");
    let listed = scratch.schedules().await;
    assert!(listed[0]["next"].as_str().unwrap().ends_with("-02-29T09:00:00+05:45"), "{listed}");

    let touch = command(format!("touch made {}", outside.display()));
    scratch.model.on("Tidy", [touch, hold(&gate), say("Tidied.")]);
    assert_eq!(schedule(&scratch, &root, &["run", "1"], 0).await.0, "1\n");
    gate.reached().await;
    assert!(schedule(&scratch, &root, &["run", "1"], 1).await.1.contains("still going"));
    gate.open();
    scratch.schedule_after(1).await;
    assert_eq!(scratch.model.request("Tidy").await.effort(), Some("low"));
    assert!(!outside.exists() && !root.join("made").exists());

    for (entries, steps) in [(2, vec![say("All is tidy.")]), (3, vec![add_file("other", "text")])] {
        scratch.model.on("Tidy", steps);
        schedule(&scratch, &root, &["run", "1"], 0).await;
        scratch.schedule_after(entries).await;
    }
    let listed = scratch.schedule_after(3).await;
    assert_eq!(outcomes(&listed), ["completed", "completed", "checkFailed"]);
    assert_eq!([0, 1, 2].map(|it| listed["runs"][it]["changed"] == true), [true, false, true]);
    assert_eq!(worktrees_and_branches(&root), (2, 2));

    schedule(&scratch, &root, &["pause", "1"], 0).await;
    assert_eq!(scratch.schedules().await[0]["next"], Value::Null);
    assert!(schedule(&scratch, &root, &["list"], 0).await.0.starts_with("1\tpaused\t0 9 29 2 *\t"));
    schedule(&scratch, &root, &["remove", "1"], 0).await;
    assert_eq!((scratch.schedules().await, worktrees_and_branches(&root)), (json!([]), (2, 2)));
    assert_eq!(schedule(&scratch, &root, &add, 0).await.0, "2\n");
    eventually("no process", async || scratch.processes("").is_empty()).await;
}
