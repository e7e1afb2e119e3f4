//! A failure that goes back to the agent.

use lectern_model::CheckState::{Failed, Passed};
use lectern_model::{Activity, Check};
use lectern_tests::*;

use super::line;
use crate::client::Client;

const NEEDS_TWO: &str = "n=$(wc -l < work.txt); echo \"has $n lines\"; test $n = 2";

fn notifications(client: &Client) -> Vec<String> {
    client.seen(|seen| {
        let bodies = seen.updates.iter().filter_map(|it| it["notification"]["body"].as_str());
        bodies.map(str::to_owned).collect()
    })
}

fn requests_to_repair(scratch: &Scratch) -> usize {
    let last = scratch.model.requests().pop().unwrap().messages("user");
    last.iter().filter(|it| it.starts_with("The check failed")).count()
}

#[tokio::test]
async fn repairs_go_on_until_a_pass_the_last_round_or_one_that_changes_nothing() {
    let scratch = Scratch::new();
    let (add, gate) = (command("echo line >> work.txt"), Gate::new());
    scratch.model.on("begin", [hold(&gate), add.clone()]).on("The check failed", [add]);
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    client.set_focused(false).await.unwrap();
    client.set_check(session, Some(Check { repairs: 2, ..line(NEEDS_TWO) })).await.unwrap();

    client.send(session, "begin".into()).await.unwrap();
    client.send(session, "queued".into()).await.unwrap();
    gate.open();
    let asked = scratch.model.request("queued").await.messages("user");
    let repair = &asked[asked.len() - 2];
    assert!(repair.contains("Round 1 of 2") && repair.contains("has 1 lines"), "{repair}");
    let passed = client.until_verdict(session, |it| it.state == Passed).await;
    assert_eq!((passed.round, requests_to_repair(&scratch)), (1, 1));
    client.until_session(session, |it| it.activity == Activity::Idle).await;
    assert_eq!(notifications(&client), ["Codex has finished. The check passed."]);

    let spent = client.work(session, "begin again").await.unwrap();
    assert_eq!((spent.state, spent.round, requests_to_repair(&scratch)), (Failed, 2, 3));
    assert_eq!(notifications(&client)[1..], ["Codex has finished. The check failed."]);

    scratch.model.on("The check failed", [say("I see no fault.")]);
    let futile = client.work(session, "begin once more").await.unwrap();
    assert_eq!((futile.state, futile.round, requests_to_repair(&scratch)), (Failed, 0, 4));
    assert!(!futile.stale);

    assert_eq!(client.check(session).await, (Failed, "has 6 lines\n".into()));
    assert_eq!(requests_to_repair(&scratch), 4, "a run by hand only gives a verdict");
    client.send_check_failure(session).await.unwrap();
    eventually("the failure", async || requests_to_repair(&scratch) == 5).await;
}

#[tokio::test]
async fn a_goal_is_checked_after_its_last_turn() {
    let scratch = Scratch::new();
    let (root, gate) = (scratch.repository("app"), Gate::new());
    let goal = r#"source="goal""#;
    scratch.model.on(goal, [command("echo line >> work.txt"), hold(&gate), say("One.")]);
    let (client, session) = Client::open(&scratch, &root).await;
    client.set_check(session, Some(line(NEEDS_TWO))).await.unwrap();
    client.set_goal(session, "Write two lines".into(), None).await.unwrap();
    gate.reached().await;
    let last = Gate::new();
    scratch.model.on(goal, [command("echo line >> work.txt"), hold(&last), say("Two.")]);
    gate.open();
    last.reached().await;
    client.pause_goal(session).await.unwrap();
    last.open();
    let verdict = client.until_verdict(session, |it| it.exit_code.is_some()).await;
    assert_eq!(client.output(session, &verdict).await, "has 2 lines\n");
    let lines = client.lines().await;
    assert!(!lines.iter().any(|it| it.contains("has 1 lines")), "{lines:?}");
}
