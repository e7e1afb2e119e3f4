//! Queueing and steering.

use lectern_model::BlockState::Done;
use lectern_tests::*;

use super::draft;
use crate::client::Client;

on_both_versions!(steering_in_a_race_with_turns_sends_each_message_once);

/// Turns here end at once, so the messages meet them in every phase.
async fn steering_in_a_race_with_turns_sends_each_message_once(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("", [say("ok")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let mut texts: Vec<_> = (0..24).map(|n| format!("note {n:02}")).collect();
    for (n, text) in texts.iter().enumerate() {
        client.steer(session, text).await;
        if n % 3 == 2 {
            let asked = || scratch.model.requests().pop().map(|last| last.messages("user"));
            eventually(text, async || asked().is_some_and(|all| all.contains(text))).await;
        }
    }
    client.enter(session, "note last").await;
    texts.push("note last".into());
    let mut got = scratch.model.request("note last").await.messages("user");
    got.retain(|text| text.starts_with("note"));
    got.sort();
    assert_eq!(got, texts);

    let shown = async || {
        let lines = client.lines().await;
        let users = lines.iter().filter_map(|line| line.strip_prefix("user Done: "));
        let mut users: Vec<_> = users.map(str::to_owned).collect();
        users.sort();
        (users == texts).then_some(()).ok_or(format!("{lines:?}"))
    };
    eventually("each message once in the transcript", shown).await;
}

#[tokio::test]
async fn where_codex_cannot_steer_the_message_waits() {
    let scratch = Scratch::with(Version::Legacy);
    let gate = Gate::new();
    scratch.model.on("talk", [say_gated("Half", &gate, " and half")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.enter(session, "talk").await;
    gate.reached().await;
    client.steer(session, "then this").await;
    client
        .until("the queue", |seen| seen.queue.messages.first()?.steering.is_none().then_some(()))
        .await;
    gate.open();
    assert_eq!(scratch.model.request("then this").await.messages("assistant"), ["Half and half"]);
}

#[tokio::test]
async fn a_queued_message_comes_back_as_it_was_typed_after_a_restart() {
    let scratch = Scratch::new();
    let gate = Gate::new();
    scratch.model.on("talk", [hold(&gate)]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.enter(session, "talk").await;
    gate.reached().await;
    client.block("user", Done).await;
    client.enter(session, "/prompts:explain this").await;
    let client = client.restart(&scratch).await;
    let queue = client.seen(|seen| seen.queue.clone());
    assert!(queue.paused);
    let id = queue.messages[0].id;
    assert_eq!(client.take_queued(session, id).await.unwrap(), draft("/prompts:explain this"));
    client.take_queued(session, id).await.unwrap_err();
}
