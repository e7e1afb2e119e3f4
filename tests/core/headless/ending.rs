//! The ways in which a run ends, other than with its answer.

use lectern_codex::GoalStatus;
use lectern_model::BlockState::Done;
use lectern_model::SessionId;
use lectern_tests::*;
use serde_json::json;

use super::{Host, host};
use crate::client::Client;

/// In the message with which Codex begins a goal's turn.
const GOAL: &str = r#"source="goal""#;

#[tokio::test]
async fn a_failure_names_its_cause_and_the_way_on() {
    let scratch = Scratch::new();
    let root = scratch.workspace("app");
    scratch
        .add_hooks(
            &[("UserPromptSubmit", "if grep -q secret; then echo No secrets >&2; exit 2; fi")],
            1,
        )
        .await;
    let fails = async |prompt, said: &[&str]| {
        let outcome = host(&scratch, &root, &["run", "--json", prompt]).await.is(1, said).json();
        assert_eq!((&outcome["status"], &outcome["answer"]), (&json!("failed"), &json!("")));
        outcome
    };
    let refusal = http_error(400, json!({"error": {"message": "The model is unwell"}}));
    scratch.model.on("break", [command("touch half"), refusal]);
    let broken = fails("break", &["The model is unwell", "run --session 1 PROMPT"]).await;
    assert_eq!(broken["changes"], json!([{"path": "half", "kind": "created"}]));
    fails("a secret", &["was not sent", "No secrets"]).await;

    scratch.configure("model_providers.scripted.requires_openai_auth", true);
    scratch.configure("cli_auth_credentials_store", "file");
    fails("hello", &["was not sent", "codex login"]).await;
    scratch.set("backend_command", "no-such-codex");
    fails("hello", &["no-such-codex", "backend_command"]).await;
}

#[tokio::test]
async fn stop_and_a_signal_each_end_the_turn_and_its_changes_are_listed() {
    let scratch = Scratch::new();
    let root = scratch.workspace("app");
    for (session, name) in [("1", "stopped"), ("2", "signalled")] {
        let gate = Gate::new();
        scratch.model.on(name, [command(format!("touch {name}")), hold(&gate)]);
        let run = Host::start(&scratch, &root, &["run", "--json", name]);
        gate.reached().await;
        if name == "stopped" {
            assert_eq!(
                host(&scratch, &root, &["stop", session]).await.stdout,
                "Stopped session 1.\n"
            );
        } else {
            run.signal("SIGTERM");
        }
        let outcome = run.ended().await.is(1, &["The turn was stopped."]).json();
        assert_eq!(outcome["status"], "interrupted");
        assert_eq!(outcome["changes"], json!([{"path": name, "kind": "created"}]));
    }
    assert!(host(&scratch, &root, &["stop", "1"]).await.is(0, &[]).stdout.contains("no turn"));
}

#[tokio::test]
async fn a_killed_run_leaves_nothing_running_and_can_be_undone() {
    let scratch = Scratch::new();
    let root = scratch.workspace("app");
    scratch.model.on("wait", [command("touch begun; sleep 987")]);
    let run = Host::start(&scratch, &root, &["run", "wait"]);
    eventually("the command", async || root.join("begun").exists()).await;
    run.signal("SIGKILL");
    run.ended().await;
    eventually("no process", async || scratch.processes("").is_empty()).await;
    host(&scratch, &root, &["undo", "1", "--yes"]).await.is(0, &[]);
    assert!(!root.join("begun").exists());
}

#[tokio::test]
async fn beside_a_window_each_turn_ends_with_its_own_client() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.workspace("app");
    let [windows, killed, kept] = [(); 3].map(|()| Gate::new());
    scratch.model.on("window", [hold(&windows)]).on("killed", [hold(&killed)]);
    scratch.model.on("kept", [hold(&kept), say("Kept.")]);
    let (client, session) = Client::open(&scratch, &root).await;
    client.send(session, "window".into()).await.unwrap();
    windows.reached().await;

    let run = Host::start(&scratch, &root, &["run", "killed"]);
    killed.reached().await;
    client.until_session(SessionId(2), |it| it.turn_started_at.is_some()).await;
    run.signal("SIGKILL");
    run.ended().await;
    client.until_idle(SessionId(2)).await;
    assert_eq!(
        host(&scratch, &root, &["stop", "1"]).await.is(0, &[]).stdout,
        "Stopped session 1.\n"
    );
    client.until_idle(session).await;

    let run = Host::start(&scratch, &root, &["run", "kept"]);
    kept.reached().await;
    client.quit().await.unwrap();
    kept.open();
    assert_eq!(run.ended().await.is(0, &[]).stdout, "Kept.\n");
}

#[tokio::test]
async fn a_run_lasts_through_the_turns_of_a_goal_until_that_is_met_or_stopped() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.keep_local();
    let root = scratch.workspace("app");
    let set_goal = || call("create_goal", json!({"objective": "Ship it"}));
    scratch.model.on("begin", [set_goal(), command("touch kept"), say("Begun.")]);
    let met = call("update_goal", json!({"status": "complete"}));
    scratch.model.on(GOAL, [command("echo more > kept"), met, say("Shipped.")]);
    let outcome = host(&scratch, &root, &["run", "--json", "begin"]).await.is(0, &[]).json();
    assert_eq!(outcome["answer"], "Shipped.");
    assert_eq!(outcome["changes"], json!([{"path": "kept", "kind": "created"}]));

    scratch.model.on(GOAL, [hold(&gate)]);
    let (client, _) = Client::open(&scratch, &root).await;
    client.block("assistant", Done).await;
    let run = Host::start(&scratch, &root, &["run", "begin"]);
    gate.reached().await;
    run.signal("SIGINT");
    run.ended().await.is(1, &["The turn was stopped."]);
    let is_paused = |goal: &lectern_codex::Goal| goal.status == GoalStatus::Paused;
    client.until_session(SessionId(2), |it| it.goal.as_ref().is_some_and(is_paused)).await;
}
