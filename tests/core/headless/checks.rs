//! `run --check`.

use lectern_model::{Activity, CheckState};
use lectern_tests::*;
use serde_json::json;

use super::{Host, host};
use crate::client::Client;

#[tokio::test]
async fn a_run_succeeds_only_if_its_check_has_passed() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    scratch.model.on("write", [add_file("a.txt", "a\n")]);
    scratch.model.on("The check failed", [add_file("b.txt", "b\n"), say("Mended.")]);
    let run =
        async |args: &[&str]| host(&scratch, &root, &[&["run", "--json"], args].concat()).await;

    let failed = run(&["--check", "echo off by $((0 + 1)); exit 3", "hello"]).await;
    let json = failed.is(1, &["off by 1", "The check failed."]).json();
    assert_eq!((&json["status"], &json["check"]), (&json!("completed"), &json!({"exitCode": 3})));

    let again = run(&["--session", &json["session"].to_string(), "why"]).await;
    assert_eq!(again.is(1, &["The check failed."]).json()["check"], json!({"exitCode": 3}));

    let check = "touch report; test -e b.txt";
    let mended = run(&["--check", check, "--repairs", "2", "write"]).await;
    let json = mended.is(0, &["The check passed."]).json();
    assert_eq!((&json["answer"], &json["check"]), (&json!("Mended."), &json!({"exitCode": 0})));
    let made = ["a.txt", "b.txt"].map(|path| json!({"path": path, "kind": "created"}));
    assert_eq!(json["changes"], json!(made));

    let session = json["session"].to_string();
    assert_eq!(run(&["--session", &session, "why"]).await.is(0, &[]).json()["check"], json!(null));
    run(&["--check", " ", "hello"]).await.is(1, &["has no command"]);
    run(&["--repairs", "1", "hello"]).await.is(2, &["--check"]);

    let args = ["run", "--json", "--check", "n=972; sleep $n", "hello"];
    let hanging = Host::start(&scratch, &root, &args);
    eventually("the check", async || !scratch.processes("sleep 972").is_empty()).await;
    hanging.signal("SIGINT");
    let json = hanging.ended().await.is(1, &["The check was stopped."]).json();
    assert_eq!(
        (&json["status"], &json["check"]),
        (&json!("interrupted"), &json!({"exitCode": null}))
    );
    assert!(scratch.processes("sleep 972").is_empty());
}

#[tokio::test]
async fn a_crash_ends_a_check_with_no_verdict_and_keeps_the_message_that_waited_for_it() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.set("max_running", 1);
    let root = scratch.repository("app");
    let checked = Host::start(&scratch, &root, &["run", "--check", "n=973; sleep $n", "first"]);
    eventually("the check", async || !scratch.processes("sleep 973").is_empty()).await;
    let waiting = Host::start(&scratch, &root, &["run", "second"]);
    waiting.until_said("Waiting for other sessions").await;
    kill(scratch.engine().unwrap());
    checked.ended().await.is(1, &[]);
    waiting.ended().await.is(1, &[]);
    eventually("the check's end", async || scratch.processes("sleep 973").is_empty()).await;
    assert_eq!(scratch.model.requests().len(), 1);

    let client = Client::start(&scratch).await;
    scratch.model.request("second").await;
    let first = client.until_session(SessionId(1), |it| it.activity == Activity::Idle).await;
    assert_eq!(first.verdict.unwrap().state, CheckState::Stopped);
}

#[tokio::test]
async fn a_detached_run_is_checked_and_repaired_before_its_engine_leaves() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.repository("app");
    scratch.model.on("The check failed", [add_file("b.txt", "b\n")]);
    let args = ["run", "--detach", "--check", "test -e b.txt", "--repairs", "1", "hello"];
    host(&scratch, &root, &args).await.is(0, &[]);
    eventually("the engine's end", async || scratch.engine().is_none()).await;
    let client = Client::start(&scratch).await;
    let verdict = client.until_session(SessionId(1), |_| true).await.verdict.unwrap();
    assert_eq!((verdict.state, verdict.round), (CheckState::Passed, 1));
}
