//! Turns and checks that wait for others.

use std::collections::BTreeSet;

use lectern_codex::request::Answer;
use lectern_model::{Activity, BlockRef, CheckState};
use lectern_tests::*;

use super::line;
use crate::client::{Client, Seen};

async fn until_line(client: &Client, line: &[SessionId]) {
    let is_so = |seen: &Seen| {
        let waiting = seen.sessions.values().filter_map(|it| Some((it.place_in_line?, it.id)));
        let waiting = BTreeSet::from_iter(waiting);
        waiting.into_iter().eq((1..).zip(line.iter().copied())).then_some(())
    };
    client.until(&format!("the line {line:?}"), is_so).await;
}

/// The messages that the model has had, in order.
fn asked(scratch: &Scratch) -> Vec<String> {
    let mut prompts = Vec::from_iter(scratch.model.requests().iter().map(ModelRequest::prompt));
    prompts.dedup();
    prompts
}

async fn open_four(scratch: &Scratch) -> (Client, [SessionId; 4]) {
    scratch.set("max_running", 1);
    let (client, first) = Client::open(scratch, &scratch.repository("app")).await;
    let mut all = [first; 4];
    for session in &mut all[1..] {
        *session = client.new_session(client.workspace()).await.unwrap();
    }
    (client, all)
}

#[tokio::test]
async fn turns_and_checks_go_in_order_and_one_that_waits_for_the_user_holds_up_nobody() {
    let scratch = Scratch::new();
    let (gate, go) = (Gate::new(), scratch.root().join("go"));
    scratch.model.on("one", [hold(&gate), add_file("one.txt", "1\n")]);
    scratch.model.on("ask", [escalated_command("true", "May I?")]);
    let (client, [one, two, three, four]) = open_four(&scratch).await;
    let waiting = line(&format!("until test -e {}; do sleep 0.05; done", go.display()));
    client.set_check(one, Some(waiting)).await.unwrap();
    client.set_check(four, Some(line("true"))).await.unwrap();
    for (session, text) in [(one, "one"), (three, "dropped"), (two, "ask")] {
        client.send(session, text.into()).await.unwrap();
    }
    client.run_check(four).await.unwrap();
    until_line(&client, &[three, two, four]).await;
    client.stop(three).await.unwrap();
    client.send(three, "last".into()).await.unwrap();
    until_line(&client, &[two, four, three]).await;

    gate.open();
    client.until_verdict(one, |it| it.state == CheckState::Running).await;
    until_line(&client, &[two, four, three]).await;
    write(&go, "");
    scratch.model.request("last").await;
    assert_eq!(asked(&scratch), ["one", "ask", "last"]);
    client.until_verdict(four, |it| it.state == CheckState::Passed).await;
    client.until_session(two, |it| it.activity == Activity::Waiting).await;
    let id = client.waiting_request(two).await.unwrap().unwrap().id;
    client.answer(BlockRef { session: two, parent: None, id }, Answer::Approve).await.unwrap();
    client.until_session(two, |it| it.activity == Activity::Idle).await;
}

#[tokio::test]
async fn the_line_outlasts_a_restart_and_yields_to_the_user_and_the_setting() {
    let scratch = Scratch::new();
    scratch.model.on("", [hold(&Gate::new())]);
    let (client, [one, two, three, four]) = open_four(&scratch).await;
    for (session, text) in [(one, "one"), (four, "four"), (three, "three"), (two, "two")] {
        client.send(session, text.into()).await.unwrap();
    }
    scratch.model.request("one").await;
    let client = client.restart(&scratch).await;
    scratch.model.request("four").await;
    until_line(&client, &[three, two]).await;

    client.send(one, "again".into()).await.unwrap();
    let client = client.restart(&scratch).await;
    scratch.model.request("three").await;
    until_line(&client, &[two, one]).await;

    client.start_now(one).await.unwrap();
    scratch.model.request("again").await;
    until_line(&client, &[two]).await;
    scratch.set("max_running", 0);
    scratch.model.request("two").await;
    assert_eq!(asked(&scratch), ["one", "four", "three", "again", "two"]);
}
