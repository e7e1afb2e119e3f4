//! One engine with several clients, on its socket.

use std::process::Command;

use lectern_config::Home;
use lectern_model::{BlockState, read_message, write_message};
use lectern_model::{
    CALL_BYTES, Code, FromClient, FromEngine, PROTOCOL_VERSION, Part, REPLY_BYTES, RowText,
};
use lectern_tests::*;
use lectern_workbench::{Connection, EngineCommand, Heard};
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::UnixStream;

use crate::client::Client;

on_both_versions!(a_sandboxed_command_cannot_use_the_socket_even_with_the_network_on);

fn home(scratch: &Scratch) -> Home {
    Home::within(&scratch.lectern_home())
}

/// A socket that has said hello, and the engine's answer.
async fn greet(scratch: &Scratch, version: u32) -> (UnixStream, FromEngine) {
    let mut socket = UnixStream::connect(home(scratch).socket().unwrap()).await.unwrap();
    write_message(&mut socket, &FromClient::hello(version), CALL_BYTES).await.unwrap();
    let answer = read_message(&mut socket, REPLY_BYTES).await.unwrap().unwrap();
    (socket, answer)
}

#[tokio::test]
async fn a_client_that_stops_reading_holds_up_no_other() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.model.on("write", [say(texts::paragraph(50_000))]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "write").await;
    let (at, _) = client.block("assistant", BlockState::Done).await;

    // Far more replies than the socket holds, and frames on top of them.
    let (mut stalled, _) = greet(&scratch, PROTOCOL_VERSION).await;
    let first = [("follow", json!({"session": session})), ("subscribe", json!({}))];
    let more = (0..100).flat_map(|_| [("entry", json!({"at": at})), ("acknowledge", json!({}))]);
    for (id, (name, args)) in (0..).zip(first.into_iter().chain(more)) {
        let call = FromClient::Call { id, command: json!({"name": name, "args": args}) };
        write_message(&mut stalled, &call, CALL_BYTES).await.unwrap();
    }
    client.turn(session, "write again").await;
    client.turn(session, "hello").await;
    assert_eq!(client.lines().await.last().unwrap(), "assistant Done: echo: hello");

    let mut replies = 0;
    while replies < 202 {
        let message = read_message(&mut stalled, REPLY_BYTES).await.unwrap().unwrap();
        replies += u32::from(matches!(message, FromEngine::Reply { result: Ok(_), .. }));
    }
}

#[tokio::test]
async fn a_client_that_has_missed_frames_notices_and_gets_everything_again() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    let (slow, mut heard) = Connection::open(&home(&scratch)).await.unwrap().unwrap();
    slow.follow(session).await.unwrap();
    slow.subscribe().await.unwrap();
    // It acknowledges nothing while more piles up than the engine keeps for it.
    for _ in 0..1100 {
        client.add_workspace(folder.display().to_string()).await.unwrap();
    }
    client.turn(session, "hello").await;

    let mut starts = 0;
    loop {
        let Heard::Frame(frame) = heard.recv().await.unwrap() else { continue };
        starts += u32::from(frame.number == 0);
        if frame.acknowledge {
            slow.acknowledge().await.unwrap();
        }
        let pages = frame
            .parts
            .iter()
            .filter_map(|it| if let Part::Page(_, page) = it { Some(page) } else { None });
        let mut texts = pages.flat_map(|page| &page.rows).map(|row| &row.text);
        if texts.any(|text| matches!(text, RowText::Markdown(text) if text == "echo: hello")) {
            break;
        }
    }
    assert_eq!(starts, 2);
}

#[tokio::test]
async fn a_wrong_version_command_or_size_is_refused_and_harms_no_other_client() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    for (version, remedy) in
        [(PROTOCOL_VERSION - 1, "Update this one"), (PROTOCOL_VERSION + 1, "Quit it")]
    {
        let (_, answer) = greet(&scratch, version).await;
        assert!(
            matches!(&answer, FromEngine::Closed(Err(it)) if it.message.contains(remedy)),
            "{answer:?}"
        );
    }
    let unknown = client.request(json!({"name": "from_the_future", "args": {}})).await;
    assert_eq!(unknown.unwrap_err().code, Code::BadRequest);
    // The page may not name files, though a client may.
    let files = json!({"session": session, "files": []});
    assert_eq!(client.call("attach_files", files).await.unwrap_err().code, Code::BadRequest);

    for bytes in [&u32::MAX.to_be_bytes()[..], b"\0\0\0\x02{]"] {
        let (mut socket, _) = greet(&scratch, PROTOCOL_VERSION).await;
        socket.write_all(bytes).await.unwrap();
        let last = read_message(&mut socket, REPLY_BYTES).await.unwrap();
        assert!(matches!(last, Some(FromEngine::Closed(_))), "{last:?}");
    }
    client.turn(session, "hello").await;
}

async fn a_sandboxed_command_cannot_use_the_socket_even_with_the_network_on(version: Version) {
    let scratch = Scratch::with(version);
    scratch.keep_local();
    scratch.configure("sandbox_workspace_write.network_access", true);
    let folder = scratch.workspace("app");
    // The second has left its parent and its environment behind.
    let (host, home) = (built("lectern-host"), scratch.lectern_home());
    let list = format!("env -i LECTERN_HOME={} {} sessions", home.display(), host.display());
    let both = format!("{list} > own 2>&1; setsid -f {list} 2>&1 | cat > detached");
    scratch.model.on("inside", [command(&both)]).on("outside", [escalated_command(&both, "why")]);
    let said =
        || ["own", "detached"].map(|name| std::fs::read_to_string(folder.join(name)).unwrap());

    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "inside").await;
    let refusal = "lectern: Lectern takes no commands from inside a sandbox. Run this in your own terminal.\n";
    assert_eq!(said(), [refusal; 2]);

    client.send(session, "outside".into()).await.unwrap();
    let (card, _) = client.block("approval", BlockState::Waiting).await;
    client.answer(card, lectern_codex::Answer::Approve).await.unwrap();
    client.until_idle(session).await;
    assert!(said().iter().all(|listed| listed.ends_with("\tinside\n")), "{:?}", said());
}

#[tokio::test]
async fn an_engine_outlasts_a_failed_accept_and_ends_with_its_last_client() {
    let scratch = Scratch::new();
    let mut args =
        Vec::from_iter(scratch.env().iter().map(|(name, value)| format!("{name}={value}")));
    args.extend([built("lectern-host").display().to_string(), "run-engine".into()]);
    let (first, _) = EngineCommand("env".into(), args).connect(&home(&scratch)).await.unwrap();
    let engine = scratch.engine().unwrap();
    let limit_files = |limit: u32| {
        let args = [format!("--pid={engine}"), format!("--nofile={limit}:")];
        assert!(Command::new("prlimit").args(args).status().unwrap().success());
    };
    limit_files(0);
    let waiting = UnixStream::connect(home(&scratch).socket().unwrap()).await.unwrap();
    eventually("the failure", async || {
        let mut logs = home(&scratch).logs.read_dir().unwrap();
        logs.any(|log| {
            std::fs::read_to_string(log.unwrap().path()).unwrap().contains("could not accept")
        })
    })
    .await;
    limit_files(1024);
    drop(waiting);

    let (second, _) = Connection::open(&home(&scratch)).await.unwrap().unwrap();
    first.leave().await.unwrap();
    assert_eq!(second.listed_sessions().await, Ok(Vec::new()));
    second.leave().await.unwrap();
    eventually("the engine's end", async || !is_running(engine)).await;
}
