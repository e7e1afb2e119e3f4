//! Turns, from the message to the store and back.

use lectern_codex::Answer;
use lectern_model::BlockState::{Declined, Done, Interrupted, Running, Waiting};
use lectern_model::{Activity, Content, Notice, PageSpan};
use lectern_tests::*;

use crate::client::{Client, kind_of};

on_both_versions!(
    a_turn_shows_once_and_goes_on_after_a_restart,
    a_session_with_no_turn_works_after_a_restart,
    a_request_takes_one_answer,
    stop_keeps_the_text_and_pauses_the_queue,
    stop_ends_the_commands_of_the_turn,
    stop_voids_a_request,
    a_failed_turn_can_be_retried,
    the_thread_card_names_the_origin_without_credentials,
);

async fn a_turn_shows_once_and_goes_on_after_a_restart(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("work", [think("**Plan**"), command("echo out"), say("All *done*.")]);
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    client.turn(session, "work\nwith care").await;
    let turn = [
        "user Done: work\nwith care",
        "reasoning Done: **Plan**",
        "command Done: out",
        "assistant Done: All *done*.",
    ];
    assert_eq!(client.lines().await, turn);
    let before = client.until_idle(session).await;
    assert_eq!(before.title.as_deref(), Some("work"));
    assert!(before.usage.is_some() && before.worked_ms.is_some(), "{before:?}");

    let client = client.restart(&scratch).await;
    assert_eq!(client.lines().await, turn);
    assert_eq!(client.until_idle(session).await, before);
    // Reading resumes nothing, so another program can take the thread.
    client.list_threads(before.workspace, None).await.unwrap();
    let other = lectern_codex::Codex::spawn(scratch.launch(scratch.root()), drop).await.unwrap();
    other.resume_thread(&before.thread.unwrap(), &Default::default()).await.unwrap();
    other.shutdown().await;
    client.turn(session, "and again").await;
    assert!(
        scratch
            .model
            .request("and again")
            .await
            .messages("assistant")
            .contains(&"All *done*.".into())
    );
}

async fn a_session_with_no_turn_works_after_a_restart(version: Version) {
    let scratch = Scratch::with(version);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.block("notice", Done).await;
    let client = client.restart(&scratch).await;
    client.turn(session, "hello").await;
    assert_eq!(client.lines().await, ["user Done: hello", "assistant Done: echo: hello"]);
    let cards = |seen: &crate::client::Seen| {
        let contents = seen.blocks.values().map(|block| &block.content);
        contents.filter(|c| matches!(c, Content::Notice { notice: Notice::Thread { .. } })).count()
    };
    assert_eq!(client.seen(cards), 1);
}

async fn a_request_takes_one_answer(version: Version) {
    let scratch = Scratch::with(version);
    let folder = scratch.workspace("app");
    scratch
        .model
        .on("go", [escalated_command("touch no", "why"), escalated_command("touch yes", "why")]);
    let (client, session) = Client::open(&scratch, &folder).await;
    client.send(session, "go".into()).await.unwrap();
    let (first, _) = client.block("approval", Waiting).await;
    client.until_session(session, |session| session.activity == Activity::Waiting).await;
    client.answer(first, Answer::Decline).await.unwrap();
    assert!(client.answer(first, Answer::Approve).await.is_err());
    client.block("approval", Declined).await;
    client.answer(client.block("approval", Waiting).await.0, Answer::Approve).await.unwrap();
    client.block("assistant", Done).await;
    assert_eq!((folder.join("no").exists(), folder.join("yes").exists()), (false, true));
}

async fn stop_keeps_the_text_and_pauses_the_queue(version: Version) {
    let (scratch, gate) = (Scratch::with(version), Gate::new());
    scratch.model.on("talk", [say_gated("So far", &gate, " and more")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "talk".into()).await.unwrap();
    client.until_answer(session, "So far").await;
    client.send(session, "next".into()).await.unwrap();
    client.stop(session).await.unwrap();
    client.until("a paused queue", |seen| seen.queue.paused.then_some(())).await;
    assert_eq!(client.lines().await, ["user Done: talk", "assistant Interrupted: So far"]);
    client.resume_queue(session).await.unwrap();
    client.block("assistant", Done).await;
    assert_eq!(client.lines().await[2..], ["user Done: next", "assistant Done: echo: next"]);
}

async fn stop_ends_the_commands_of_the_turn(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("wait", [command("sleep 987")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "wait".into()).await.unwrap();
    client.block("command", Running).await;
    eventually("the command", async || !scratch.processes("sleep 987").is_empty()).await;
    client.stop(session).await.unwrap();
    client.block("command", Interrupted).await;
    eventually("its end", async || scratch.processes("sleep 987").is_empty()).await;
}

async fn stop_voids_a_request(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("go", [escalated_command("touch it", "why")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "go".into()).await.unwrap();
    let (card, _) = client.block("approval", Waiting).await;
    client.stop(session).await.unwrap();
    client.block("approval", Interrupted).await;
    assert!(client.answer(card, Answer::Approve).await.is_err());
    assert_eq!(client.until_idle(session).await.activity, Activity::Idle);
}

async fn a_failed_turn_can_be_retried(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("try", [http_error(400, r#"{"error":{"message":"bad input"}}"#)]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "try").await;
    assert_eq!(client.until_idle(session).await.activity, Activity::Failed);
    scratch.model.on("try", [say("Better.")]);
    let (error, _) = client.block("error", lectern_model::BlockState::Failed).await;
    client.retry_turn(error).await.unwrap();
    client.block("assistant", Done).await;
    assert_eq!(client.lines().await.last().unwrap(), "assistant Done: Better.");
    let asked = scratch.model.requests().pop().unwrap().messages("user");
    assert_eq!(asked.iter().filter(|message| *message == "try").count(), 1);
}

async fn the_thread_card_names_the_origin_without_credentials(version: Version) {
    let scratch = Scratch::with(version);
    let folder = scratch.repository("app");
    git(&folder, &["remote", "add", "origin", "https://name:secret@example.com/app.git"]);
    let (client, _) = Client::open(&scratch, &folder).await;
    let origin = client.until("the card", |seen| {
        seen.blocks.values().find_map(|block| match &block.content {
            Content::Notice { notice: Notice::Thread { facts } } => Some(facts.git_origin.clone()),
            _ => None,
        })
    });
    assert_eq!(origin.await.as_deref(), Some("https://example.com/app.git"));
}

#[tokio::test]
async fn stop_works_before_codex_has_started() {
    let scratch = Scratch::new();
    scratch.set("backend_command", "sleep").set("backend_args", ["600"]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "hello".into()).await.unwrap();
    client.stop(session).await.unwrap();
    client.block("user", lectern_model::BlockState::Failed).await;
    assert_eq!(client.until_idle(session).await.activity, Activity::Idle);
}

#[tokio::test]
async fn a_sub_agent_nests_and_its_request_does_not() {
    let scratch = Scratch::new();
    scratch.model.on("delegate", [spawn_agent("scout ahead")]);
    scratch.model.on("scout ahead", [escalated_command("echo seen", "why"), say("Found it.")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "delegate".into()).await.unwrap();
    let (card, content) = client.block("approval", Waiting).await;
    assert!(card.parent.is_none() && matches!(content, Content::Approval { from_agent: true, .. }));
    client.answer(card, Answer::Approve).await.unwrap();
    let (command, _) = client.block("command", Done).await;
    assert_eq!(command.parent, Some(client.block("agent", Done).await.0.id));
}

#[tokio::test]
async fn long_text_and_every_page_come_back() {
    let scratch = Scratch::new();
    let essay = "A line of an answer, with é and 漢.\n".repeat(3000);
    let many = (0..70).map(|n| say(format!("part {n}")));
    scratch.model.on("flood", [command("seq 1 60000"), say(&essay)].into_iter().chain(many));
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "flood").await;
    let (all, lines) = (client.seen(|seen| seen.blocks.clone()), client.lines().await);
    assert_eq!(lines[2], format!("assistant Done: {}", essay.trim()));

    let client = client.restart(&scratch).await;
    client.set_folding(false).await.unwrap();
    client.until("the steps", |seen| (seen.blocks.len() > 20).then_some(())).await;
    assert!(client.seen(|seen| seen.blocks.len()) < 40, "only a page is sent");
    while let Some(id) =
        client.seen(|seen| seen.blocks.keys().next().copied().filter(|&id| id > BlockId(1)))
    {
        client.load_page(session, None, PageSpan::Before { id }).await.unwrap();
        client.until("an older page", |seen| seen.blocks.range(..id).next().map(drop)).await;
    }
    assert_eq!((client.seen(|seen| seen.blocks.clone()), client.lines().await), (all, lines));
    let (command, _) = client.block("command", Done).await;
    assert_eq!(client.output_lines(command, 59_998, 9).await.unwrap(), ["59999", "60000"]);
}

#[tokio::test]
async fn a_hidden_session_sends_only_its_state() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("quiet", [hold(&gate), say("Unseen.")]);
    let (client, hidden) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(hidden, "quiet".into()).await.unwrap();
    gate.reached().await;
    let shown =
        client.new_session(client.seen(|seen| seen.layout.workspace.unwrap())).await.unwrap();
    client.until_shown(shown).await;
    gate.open();
    client.until_session(hidden, |session| session.unread).await;
    assert!(
        client
            .seen(|seen| seen.updates.iter().all(|update| !update.to_string().contains("Unseen")))
    );
    scratch.until_one_codex().await;
    client.show_session(hidden).await.unwrap();
    client.until_session(hidden, |session| !session.unread).await;
    client
        .until("the answer", |seen| {
            seen.blocks.values().find(|b| kind_of(b) == "assistant").map(drop)
        })
        .await;
}
