//! When a check runs, how it ends, and how long its verdict holds.

use std::fs::read_to_string;

use lectern_model::CheckState::{Failed, NotRun, Passed, Running, Stopped, TimedOut};
use lectern_model::{
    Activity, BlockState, ChangeScope, Check, CheckCommand, UndoTarget, WorkspaceAction,
    WorkspaceLines,
};
use lectern_tests::*;

use super::line;
use crate::client::Client;

#[tokio::test]
async fn a_verdict_follows_a_change_and_holds_until_the_next_whoever_makes_it() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    scratch.model.on("first", [add_file("one.txt", "1\n")]);
    scratch.model.on("second", [add_file("two.txt", "2\n")]);
    let (client, session) = Client::open(&scratch, &root).await;
    let test = WorkspaceAction { name: "test".into(), line: "echo ran >> report.txt".into() };
    let lines = WorkspaceLines { setup: String::new(), actions: vec![test] };
    client.set_workspace_lines(client.workspace(), lines).await.unwrap();
    let action =
        |name: &str| Check { command: CheckCommand::Action { name: name.into() }, ..line("") };
    for (bad, why) in [
        (action("lint"), "No action is named lint"),
        (line(" "), "has no command"),
        (Check { repairs: 11, ..line("true") }, "10 rounds"),
    ] {
        assert!(client.set_check(session, Some(bad)).await.unwrap_err().message.contains(why));
    }
    client.set_check(session, Some(action("test"))).await.unwrap();
    assert_eq!(client.work(session, "hello").await, None);

    let first = client.work(session, "first").await.unwrap();
    let (changes, _) = client.block("turn-changes", BlockState::Done).await;
    assert_eq!((first.state, first.exit_code, first.turn), (Passed, Some(0), Some(changes.id)));
    assert_eq!(client.work(session, "why").await, Some(first));
    let second = client.work(session, "second").await.unwrap();
    assert_eq!(read_to_string(root.join("report.txt")).unwrap(), "ran\nran\n");

    let listed = async |scope| {
        Vec::from_iter(
            client.changed_files(session, scope).await.unwrap().into_iter().map(|it| it.path),
        )
    };
    assert_eq!(listed(ChangeScope::Latest).await, ["two.txt"]);
    assert_eq!(listed(ChangeScope::Session).await, ["one.txt", "two.txt"]);
    let files = client.open_commit(session, None).await.unwrap().files.into_iter();
    let owned = files.map(|it| (it.file.path, it.parts.iter().any(|part| !part.own.is_empty())));
    let expected = [("one.txt", true), ("report.txt", false), ("two.txt", true)];
    assert_eq!(Vec::from_iter(owned), expected.map(|(path, is_own)| (path.to_owned(), is_own)));
    let client = client.restart(&scratch).await;
    assert_eq!(client.work(session, "why").await.as_ref(), Some(&second));

    let target = UndoTarget::Block { block: second.turn.unwrap() };
    let preview = client.preview_undo(session, target).await.unwrap();
    let paths = Vec::from_iter(preview.files.into_iter().map(|file| file.path));
    assert_eq!(paths, ["two.txt"]);
    client.confirm_undo(preview.id, paths).await.unwrap();
    client.until_verdict(session, |it| it.stale).await;

    assert_eq!(client.check(session).await.0, Passed);
    client.until_verdict(session, |it| !it.stale).await;
    write(root.join("one.txt"), "in an editor\n");
    client.until_verdict(session, |it| it.stale).await;

    client.check(session).await;
    client.quit().await.unwrap();
    write(root.join("one.txt"), "while Lectern was closed\n");
    let client = Client::start(&scratch).await;
    client.until_verdict(session, |it| it.stale).await;

    client.set_workspace_lines(client.workspace(), WorkspaceLines::default()).await.unwrap();
    let (state, output) = client.check(session).await;
    assert!(state == NotRun && output.contains("No action is named test"), "{output}");
}

#[tokio::test]
async fn a_check_that_hangs_holds_the_queue_and_undo_and_leaves_nothing_however_it_ends() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.model.on("change", [command("echo more >> README.md")]);
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    let hanging = line("echo begun; n=971; setsid sleep $n & sleep $n");
    client.set_check(session, Some(hanging)).await.unwrap();
    let until_sleepers = async |count| {
        eventually("the check's children", async || scratch.processes("sleep 971").len() == count)
            .await;
    };

    client.turn(session, "change").await;
    until_sleepers(2).await;
    let verdict = client.until_verdict(session, |it| it.state == Running).await;
    eventually("its output", async || client.output(session, &verdict).await == "begun\n").await;
    let target = UndoTarget::Block { block: verdict.turn.unwrap() };
    let refusal = client.preview_undo(session, target).await.unwrap_err();
    assert!(refusal.message.starts_with("The check is running"), "{refusal}");
    assert!(client.is_at_work().await.unwrap());
    client.restart_backend(client.workspace()).await.unwrap();
    client.send(session, "next".into()).await.unwrap();
    client.until("the queue", |seen| (seen.queue.messages.len() == 1).then_some(())).await;
    client.block("command", BlockState::Running).await;
    client.stop_check(session).await.unwrap();
    scratch.model.request("next").await;
    until_sleepers(0).await;
    let idle = client.until_session(session, |it| it.activity == Activity::Idle).await;
    assert_eq!(idle.verdict.map(|it| (it.block, it.state)), Some((verdict.block, Stopped)));

    client.run_check(session).await.unwrap();
    until_sleepers(2).await;
    client.send(session, "held".into()).await.unwrap();
    assert!(client.stop_and_wait(session).await.unwrap());
    client.until("the pause", |seen| seen.queue.paused.then_some(())).await;
    until_sleepers(0).await;

    client.run_check(session).await.unwrap();
    until_sleepers(2).await;
    let client = client.restart(&scratch).await;
    until_sleepers(0).await;
    let idle = client.until_session(session, |it| it.activity == Activity::Idle).await;
    assert_eq!(idle.verdict.unwrap().state, Stopped);

    scratch.set("check_timeout_seconds", 1);
    let (state, output) = client.check(session).await;
    assert!(state == TimedOut && output.contains("check_timeout_seconds"), "{output}");
    until_sleepers(0).await;

    scratch.set("check_timeout_seconds", 0);
    client.set_check(session, Some(line("no-such-program"))).await.unwrap();
    client.until_session(session, |it| it.verdict.is_none()).await;
    let (state, output) = client.check(session).await;
    assert!(state == Failed && output.contains("not found"), "{output}");
}
