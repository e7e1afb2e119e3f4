//! A message has one outcome, and joins a running turn only where it should.

use std::time::Duration;

use lectern_codex::request::Answer;
use lectern_model::BlockState::{Done, Failed, Running, Waiting};
use lectern_model::{Choice, Content, Remedy};
use lectern_tests::*;
use serde_json::json;

use crate::client::Client;

/// All of them, since one that Codex was just starting has another name by now.
fn thaw(scratch: &Scratch) {
    scratch.processes("").iter().for_each(|process| signal(process.pid, "SIGCONT"));
}

#[tokio::test]
async fn a_message_that_codex_reads_late_runs_once() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("late", [add_file("made.txt", "made\n"), hold(&gate)]);
    let folder = scratch.repository("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "hello").await;
    scratch.freeze("app-server").await;
    client.send(session, "late".into()).await.unwrap();
    let (notice, content) = client.block("error", Running).await;
    assert!(matches!(content, Content::Error { remedy: Some(Remedy::Restart), .. }));
    // The fault itself: with the wait above, longer than any other call is given.
    tokio::time::sleep(Duration::from_secs(50)).await;
    let (message, _) = client.block("user", Running).await;
    client.retry_message(message).await.unwrap_err();

    thaw(&scratch);
    client.block("changes", Done).await;
    assert_eq!(client.block("error", Done).await.0, notice);
    client.stop(session).await.unwrap();
    client.block("turn-changes", Done).await;
    let sent = scratch.model.request("late").await.messages("user");
    assert_eq!(sent, ["hello", "late"]);
}

#[tokio::test]
async fn a_message_that_was_stopped_on_its_way_to_a_frozen_codex_never_runs() {
    let scratch = Scratch::new();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "hello").await;
    scratch.freeze("app-server").await;
    client.send(session, "never".into()).await.unwrap();
    client.stop(session).await.unwrap();
    client.block("user", Failed).await;
    thaw(&scratch);
    client.turn(session, "next").await;
    assert_eq!(scratch.model.request("next").await.messages("user"), ["hello", "next"]);
}

#[tokio::test]
async fn an_answer_to_a_question_joins_the_turn_that_asked_it() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let question = json!({"questions": [{"title": "Which colour?", "options": ["Red", "Blue"]}]});
    scratch.model.on(
        "paint",
        [call("request_user_input_async", question), say_gated("Meanwhile", &gate, ".")],
    );
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "paint".into()).await.unwrap();
    let (card, content) = client.block("approval", Waiting).await;
    client.block("assistant", Running).await;
    let id = json!(content)["request"]["questions"][0]["id"].as_str().unwrap().to_owned();
    client
        .answer(card, Answer::Submit { values: [(id, vec!["Blue".into()])].into() })
        .await
        .unwrap();
    // The gate stays shut, so only a steer can reach the model.
    assert_eq!(scratch.model.request("Blue").await.prompt(), "> Which colour?\n\nBlue");
}

#[tokio::test]
async fn a_message_does_not_steer_a_turn_that_has_other_access() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("work", [say_gated("Working", &gate, ".")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "work".into()).await.unwrap();
    client.block("assistant", Running).await;
    let read_only = Choice::Access { id: ":read-only".into(), lifts: Vec::new() };
    client.choose(session, read_only).await.unwrap();
    client.steer(session, "only look").await;
    let queued = client.until("the queue", |seen| seen.queue.messages.first().cloned()).await;
    assert_eq!(queued.steering, None);
    gate.open();
    assert_eq!(scratch.model.request("only look").await.messages("assistant"), ["Working."]);
}
