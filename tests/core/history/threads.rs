//! Importing, catching up, and threads that are held, released or lost.

use lectern_model::BlockState::{Done, Failed};
use lectern_model::Hindrance::{ThreadGone, ThreadHeld};
use lectern_model::{Draft, ForkPoint};
use lectern_tests::*;

use crate::client::Client;

on_both_versions!(
    a_thread_goes_back_and_forth_with_codex_exec,
    a_message_sent_before_the_catch_up_goes_below_it,
    a_message_that_arrived_unconfirmed_is_not_doubled,
    a_review_is_not_doubled,
    a_lost_thread_stays_readable_and_goes_on_in_a_new_one,
);

async fn a_thread_goes_back_and_forth_with_codex_exec(version: Version) {
    let scratch = Scratch::with(version);
    scratch.keep_local();
    scratch.model.on("begin", [command("echo outside"), say("Begun.")]);
    scratch.model.on("ours", [command("echo inside"), say("Ours.")]);
    let folder = scratch.workspace("app");
    let (client, _) = Client::open(&scratch, &folder).await;
    let session = match version {
        Version::Current => {
            scratch.exec(&folder, None, "begin").await;
            let (session, _) = client.open_listed().await;
            client.block("command", Done).await;
            session
        }
        // It does not list the threads of `codex exec`.
        Version::Legacy => {
            client.turn(SessionId(1), "begin").await;
            SessionId(1)
        }
    };
    let mut said = vec!["begin", "Begun."];
    client.until_said(&said).await;
    assert_eq!(client.listed_titles().await, [""; 0]);
    client.turn(session, "ours").await;
    client.turn(session, "again").await;
    said.extend(["ours", "Ours.", "again", "echo: again"]);
    assert_eq!(scratch.model.request("again").await.messages("user"), ["begin", "ours", "again"]);

    // The same words as ours, which must not be taken for them.
    let thread = client.until_idle(session).await.thread.unwrap();
    for _ in 0..2 {
        assert_eq!(client.copy_resume_command(session).await, Ok(true));
        eventually("Codex to end", async || scratch.processes("app-server").is_empty()).await;
        scratch.exec(&folder, Some(&thread), "again").await;
        client.set_focused(false).await.unwrap();
        client.set_focused(true).await.unwrap();
        said.extend(["again", "echo: again"]);
        client.until_said(&said).await;
    }

    let client = client.restart(&scratch).await;
    client.turn(session, "last").await;
    said.extend(["last", "echo: last"]);
    client.until_said(&said).await;
    assert!(client.lines().await.contains(&"command Done: inside".to_owned()));
    assert_eq!(scratch.model.request("last").await.messages("user").len(), 6);
}

async fn a_message_sent_before_the_catch_up_goes_below_it(version: Version) {
    let scratch = Scratch::with(version);
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "first").await;
    let thread = client.until_idle(session).await.thread.unwrap();
    assert_eq!(client.copy_resume_command(session).await, Ok(true));
    eventually("Codex to end", async || scratch.processes("app-server").is_empty()).await;
    scratch.exec(&folder, Some(&thread), "second").await;
    client.turn(session, "third").await;
    let said = ["first", "echo: first", "second", "echo: second", "third", "echo: third"];
    client.until_said(&said).await;

    let client = client.restart(&scratch).await;
    client.turn(session, "last").await;
    client.until_said(&[&said[..], &["last", "echo: last"]].concat()).await;
    assert_eq!(client.lines().await.len(), 8);
}

/// As after a kill between the two saves: we have it as unsent, and the thread has its turn.
async fn a_message_that_arrived_unconfirmed_is_not_doubled(version: Version) {
    let scratch = Scratch::with(version);
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "first").await;
    let thread = client.until_idle(session).await.thread.unwrap();
    scratch.set("backend_command", "no-such-codex");
    let client = client.restart(&scratch).await;
    client.send(session, "second".into()).await.unwrap();
    client.block("user", Failed).await;
    scratch.exec(&folder, Some(&thread), "second").await;
    scratch.set("backend_command", version.command());

    let mut client = client;
    for _ in 0..2 {
        client = client.restart(&scratch).await;
        client.until_said(&["first", "echo: first", "second", "echo: second"]).await;
    }
    client.turn(session, "third").await;
    let lines = client.lines().await;
    assert!(lines.len() == 6 && lines.iter().all(|line| line.contains("Done")), "{lines:?}");
}

async fn a_review_is_not_doubled(version: Version) {
    let scratch = Scratch::with(version);
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    client.turn(session, "first").await;
    let draft = Draft { text: "/review".into(), images: Vec::new() };
    let before = client.seen(|seen| seen.last_message());
    client.send_draft(session, draft, false, false).await.unwrap();
    client.until("the review", |seen| (seen.last_message() > before).then_some(())).await;
    client.until_idle(session).await;
    let mut lines = client.lines().await;
    let (findings, _) = client.block("assistant", Done).await;

    let client = client.restart(&scratch).await;
    client.turn(session, "last").await;
    lines.extend(["user Done: last".into(), "assistant Done: echo: last".into()]);
    assert_eq!(client.lines().await, lines);

    if version == Version::Current {
        let fork = client.fork(session, ForkPoint::After { block: findings.id }).await.unwrap();
        client.until_shown(fork).await;
        client.turn(fork, "instead").await;
        let answers = scratch.model.request("instead").await.messages("assistant");
        assert!(answers.last().unwrap().starts_with("echo: Review"), "{answers:?}");
        assert_eq!(client.lines().await.len(), lines.len());
    }
}

#[tokio::test]
async fn a_thread_of_the_old_version_is_not_doubled_by_the_new() {
    let scratch = Scratch::with(Version::Legacy);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "one").await;
    let mut client = client.restart(&scratch).await;
    client.turn(session, "two").await;
    scratch.set("backend_command", Version::Current.command());
    let mut said = vec!["one", "echo: one", "two", "echo: two"];
    for turn in [["three", "echo: three"], ["four", "echo: four"]] {
        client = client.restart(&scratch).await;
        client.turn(session, turn[0]).await;
        said.extend(turn);
        client.until_said(&said).await;
    }
}

#[tokio::test]
async fn a_held_thread_is_read_forked_and_taken_once_it_is_free() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("busy", [say("Early."), command("true"), hold(&gate), say("Late.")]);
    let folder = scratch.workspace("app");
    let (client, _) = Client::open(&scratch, &folder).await;
    let mut outside = scratch.exec_command(&folder, None, "busy").spawn().unwrap();
    eventually("the turn's middle", async || scratch.model.requests().len() == 2).await;

    let (session, _) = client.open_listed().await;
    client.until_hindered(session, Some(ThreadHeld)).await;
    client.until_said(&["busy", "Early."]).await;
    let fork = client.fork(session, ForkPoint::End).await.unwrap();
    client.until_shown(fork).await;
    client.turn(fork, "mine").await;
    assert_eq!(scratch.model.request("mine").await.messages("user"), ["busy", "mine"]);

    gate.open();
    assert!(outside.wait().await.unwrap().success());
    client.switch_to(session).await;
    client.until_hindered(session, None).await;
    client.until_said(&["busy", "Early.", "Late."]).await;
}

#[tokio::test]
async fn a_hidden_tab_frees_its_thread_under_its_new_name() {
    let scratch = Scratch::new();
    scratch.add_mcp_server().configure("thread_unload_delay_secs", 0);
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "first").await;
    let thread = client.until_idle(session).await.thread.unwrap();
    client.rename_session(session, "Named here".into()).await.unwrap();
    let other = lectern_codex::Codex::spawn(scratch.launch(&folder), drop).await.unwrap();
    eventually("the name", async || {
        other.list_threads(&folder, None).await.unwrap().threads[0].title == "Named here"
    })
    .await;

    assert!(!scratch.processes("lectern-test-mcp").is_empty());
    client.hide_tab(session).await.unwrap();
    eventually("its server to end", async || scratch.processes("lectern-test-mcp").is_empty())
        .await;
    eventually("the thread to be free", async || {
        let mut outside = scratch.exec_command(&folder, Some(&thread), "outside");
        outside.output().await.unwrap().status.success()
    })
    .await;
    client.reopen_tab().await.unwrap();
    client.until_shown(session).await;
    client.until_said(&["first", "echo: first", "outside", "echo: outside"]).await;
}

async fn a_lost_thread_stays_readable_and_goes_on_in_a_new_one(version: Version) {
    let scratch = Scratch::with(version);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "old").await;
    client.quit().await.unwrap();
    std::fs::remove_dir_all(scratch.codex_home().join("sessions")).unwrap();
    let client = Client::start(&scratch).await;
    client.until_hindered(session, Some(ThreadGone)).await;
    client.replace_lost_thread(session).await.unwrap();
    client.until_shown(session).await;
    client.turn(session, "new").await;
    let client = client.restart(&scratch).await;
    client.turn(session, "last").await;
    client.until_said(&["old", "echo: old", "new", "echo: new", "last", "echo: last"]).await;
    assert_eq!(scratch.model.request("last").await.messages("user"), ["new", "last"]);
}

#[tokio::test]
async fn a_long_thread_is_imported_whole() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    for number in 0..60 {
        client.turn(session, &format!("turn {number}.")).await;
    }
    client.quit().await.unwrap();
    std::fs::remove_dir_all(scratch.lectern_home().join("data")).unwrap();

    let (client, _) = Client::open(&scratch, &folder).await;
    let (session, _) = client.open_listed().await;
    client.reconnect(session).await.unwrap();
    let (mut before, mut messages) = (None, Vec::new());
    while let Some(message) = client.message_before(session, before).await.unwrap() {
        before = Some(message.block);
        messages.push(message.text);
    }
    assert_eq!(messages, Vec::from_iter((0..60).rev().map(|number| format!("turn {number}."))));
}
