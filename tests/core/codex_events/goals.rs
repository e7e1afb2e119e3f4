//! A thread with a goal, which another of Codex's clients has set.

use lectern_codex::GoalStatus;
use lectern_codex::GoalStatus::{Active, Paused};
use lectern_model::BlockState::{Done, Running};
use lectern_model::{ChangeScope, Content, Draft, SessionId};
use lectern_tests::*;
use serde_json::json;

use crate::client::Client;

/// In the message with which Codex begins a goal's turn.
const GOAL: &str = r#"source="goal""#;

async fn open_with_goal(scratch: &Scratch) -> (Client, SessionId) {
    let folder = scratch.repository("app");
    scratch.exec(&folder, None, "begin").await;
    let list = json!({"sourceKinds": ["exec"]});
    let thread = scratch.call_codex(&folder, "thread/list", list).await["data"][0]["id"].take();
    let goal = json!({"threadId": thread, "objective": "Ship it", "origin": "user"});
    scratch.call_codex(&folder, "thread/goal/set", goal).await;
    let (client, _) = Client::open(scratch, &folder).await;
    let (session, _) = client.open_listed().await;
    client.until_said(&["begin", "echo: begin"]).await;
    until_goal(&client, session, Some(Active)).await;
    (client, session)
}

async fn until_goal(client: &Client, session: SessionId, status: Option<GoalStatus>) {
    client.until_session(session, |it| it.goal.as_ref().map(|goal| goal.status) == status).await;
}

async fn until_changed(client: &Client, path: &str) {
    eventually(path, async || {
        let blocks = client.picked(|content| match content {
            Content::TurnChanges { changes } => Some(changes.clone()),
            _ => None,
        });
        let last = blocks.last().filter(|it| !it.patches_only && it.count == 1);
        last.is_some_and(|changes| changes.files[0].path == path)
    })
    .await;
}

#[tokio::test]
async fn stop_pauses_a_goal_whose_turns_each_have_their_changes() {
    let scratch = Scratch::new();
    let [first, second, third, last] = [(); 4].map(|()| Gate::new());
    scratch.model.on(GOAL, [command("touch first"), hold(&first), say("One.")]);
    let (client, session) = open_with_goal(&scratch).await;
    assert_eq!(scratch.model.requests().len(), 1, "reading a session sets nothing going");
    client.resume_goal(session).await.unwrap();
    first.reached().await;
    scratch.model.on(GOAL, [hold(&second), command("touch second"), hold(&third)]);
    first.open();

    // Codex starts this turn by itself.
    second.reached().await;
    until_changed(&client, "first").await;
    client.until_session(session, |it| it.turn_started_at.is_some()).await;
    // This waits for the snapshots that are under way.
    client.open_changes(session, ChangeScope::Latest).await.unwrap();
    second.open();
    third.reached().await;
    client.stop(session).await.unwrap();
    until_goal(&client, session, Some(Paused)).await;
    client.until_idle(session).await;
    until_changed(&client, "second").await;

    // A turn of the user's no longer leads to one of the goal's, in a new process either.
    scratch.model.on(GOAL, [hold(&last)]);
    let client = client.restart(&scratch).await;
    client.turn(session, "aside").await;
    client.block("assistant", Done).await;
    assert_eq!(scratch.model.requests().pop().unwrap().prompt(), "aside");
    until_goal(&client, session, Some(Paused)).await;

    client.resume_goal(session).await.unwrap();
    last.reached().await;
    until_goal(&client, session, Some(Active)).await;
    client.clear_goal(session).await.unwrap();
    until_goal(&client, session, None).await;
    client.assert_all_was_understood();
}

#[tokio::test]
async fn an_active_goal_goes_on_after_a_message_and_a_queued_one_joins_its_turn() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let (client, session) = open_with_goal(&scratch).await;
    scratch.model.on(GOAL, [say_gated("One", &gate, ".")]);
    client.send(session, "mine".into()).await.unwrap();
    gate.reached().await;
    let prompts = Vec::from_iter(scratch.model.requests().iter().map(ModelRequest::prompt));
    assert_eq!(prompts[..2], ["begin", "mine"], "no turn of the goal's came before the message");
    let told = scratch.model.request(GOAL).await.body.to_string();
    assert!(!told.contains("User set goal status"), "the user did nothing to the goal");

    client.until_said(&["begin", "echo: begin", "mine", "echo: mine"]).await;
    client.block("assistant", Running).await;
    scratch.model.on(GOAL, super::endless_work()).on("and the", super::endless_work());
    client.send(session, "and the docs".into()).await.unwrap();
    gate.open();
    scratch.model.request("and the docs").await;
    let draft = Draft { text: "and the tests".into(), images: Vec::new() };
    client.send_draft(session, draft, true, false).await.unwrap();
    scratch.model.request("and the tests").await;
    client.until("an empty queue", |seen| seen.queue.messages.is_empty().then_some(())).await;
    client.stop(session).await.unwrap();
    until_goal(&client, session, Some(Paused)).await;
    client.until_idle(session).await;
}

#[tokio::test]
async fn a_first_goal_follows_a_change_in_set_up_and_the_next_has_a_budget_of_its_own() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    client.until_session(session, |it| it.thread.is_some()).await;
    client.set_trust(session, true).await.unwrap();
    client.set_goal(session, "Ship it".into(), Some(1)).await.unwrap();
    until_goal(&client, session, Some(GoalStatus::BudgetLimited)).await;
    client.until_session(session, |it| it.turn_started_at.is_none()).await;

    scratch.model.on(GOAL, [hold(&gate)]);
    client.set_goal(session, "Tidy up".into(), Some(1)).await.unwrap();
    gate.reached().await;
    until_goal(&client, session, Some(Active)).await;
}
