//! `run --attempts`

use lectern_tests::*;
use serde_json::{Value, json};

use super::{Ended, Host, host};

fn lines(ended: &Ended) -> Vec<Value> {
    ended.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn each(lines: &[Value], key: &str) -> Value {
    lines.iter().map(|line| line[key].clone()).collect()
}

#[tokio::test]
async fn each_attempt_has_a_line_and_one_that_passes_its_check_is_enough() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    write(root.join("mine.txt"), "uncommitted\n");
    let unwell = http_error(400, json!({"error": {"message": "The model is unwell"}}));
    scratch.model.on("fix", [command("touch wrong"), say("Wrong.")]);
    scratch.model.on_model("gpt-5.5", "fix", [command("cp mine.txt right"), say("Right.")]);
    scratch.model.on_model("gpt-typo", "fix", [unwell]);
    let run = async |flags: &str| {
        let args = ["run", "--check", "test -s right", "fix"].into_iter().chain(flags.split(' '));
        host(&scratch, &root, &Vec::from_iter(args)).await
    };

    run("--attempts 9").await.is(2, &["1..=8"]);
    run("--attempts 2 --session 1").await.is(2, &["cannot be used with"]);
    run("--attempts 2 --model a,b,c").await.is(1, &["more names than there are attempts"]);
    let ended = run("--attempts 3 --model gpt-5.2,gpt-5.5,gpt-typo --with-uncommitted --json");
    let all = lines(&ended.await.is(0, &["[3] The turn failed", "[2] The check passed."]));
    assert_eq!(each(&all, "status"), json!(["completed", "completed", "failed"]));
    assert_eq!(each(&all, "check"), json!([{"exitCode": 1}, {"exitCode": 0}, null]));
    assert_eq!(all[1]["changes"], json!([{"path": "right", "kind": "created"}]));
    assert_ne!(all[0]["root"], all[1]["root"]);
    assert_eq!(git(&root, &["status", "--short"]), "?? mine.txt\n");

    let ended = run("--attempts 2").await.is(1, &["Session 5 completed. The check failed."]);
    assert_eq!(ended.stdout, "Wrong.\nWrong.\n");
    let refused = host(&scratch, &root, &["run", "--attempts", "2", "/prompts:none"]).await;
    assert_eq!(refused.is(1, &["[6] ", "[7] "]).stdout, "");
    assert_eq!(git(&root, &["worktree", "list"]).lines().count(), 1 + 5);
}

#[tokio::test]
async fn a_signal_stops_every_attempt_and_detached_ones_outlive_the_command() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let root = scratch.repository("app");
    scratch.model.on("slowly", [command("touch begun"), hold(&gate), say("Done at last.")]);
    let run = Host::start(&scratch, &root, &["run", "--attempts", "2", "--json", "go slowly"]);
    let held =
        || scratch.model.requests().iter().filter(|it| !it.tool_results().is_empty()).count();
    eventually("both to be held", async || held() == 2).await;
    run.signal("SIGINT");
    let all = lines(&run.ended().await.is(1, &[]));
    assert_eq!(each(&all, "status"), json!(["interrupted", "interrupted"]));

    let args = ["run", "--attempts", "2", "--detach", "--check", "touch checked", "go slowly"];
    assert_eq!(host(&scratch, &root, &args).await.is(0, &[]).stdout, "3\n4\n");
    eventually("both to be held", async || held() == 4).await;
    gate.open();
    eventually("the engine to end", async || scratch.engine().is_none()).await;
    for session in ["3", "4"] {
        let text = host(&scratch, &root, &["export", session]).await.is(0, &[]).stdout;
        assert!(text.contains("Done at last.") && text.contains("touch checked"), "{text}");
    }
}
