//! Starting and ending, with nothing left behind.

use lectern_codex::{Abilities, Answer, Choices, Error, Launch};
use lectern_tests::*;

use crate::chat::{Chat, Signals, config, message};

on_both_versions!(
    the_handshake_tells_what_codex_is,
    a_broken_configuration_is_named,
    shutdown_leaves_nothing,
    the_death_of_the_wrapper_leaves_nothing,
    the_death_of_the_server_leaves_nothing,
);

async fn the_handshake_tells_what_codex_is(version: Version) {
    let scratch = Scratch::with(version);
    let Chat { codex, thread, .. } = Chat::start(&scratch).await;
    let new = version == Version::Current;
    assert_eq!(codex.version(), if new { "0.177.3" } else { "0.77.0" });
    let abilities = Abilities {
        steer: new,
        plan_mode: new,
        compact: new,
        review: true,
        fork: new,
        name: new,
        skills: new,
        models: new,
        unsubscribe: new,
        profiles: new,
        goals: new,
        archive: new,
    };
    assert_eq!(codex.abilities(), abilities);
    assert_eq!(codex.stderr(), "");
    if new {
        let models = codex.models().await.unwrap();
        assert!(models.iter().any(|model| model.efforts.contains(&"high".to_owned())));
    } else {
        assert_eq!(codex.models().await, Err(Error::Unsupported));
        assert_eq!(codex.compact(&thread.id, &Choices::default()).await, Err(Error::Unsupported));
        assert_eq!(codex.steer(&thread.id, "0", &message("hi")).await, Err(Error::Unsupported));
    }
}

async fn a_broken_configuration_is_named(version: Version) {
    let scratch = Scratch::with(version);
    write(scratch.codex_home().join("config.toml"), config(&scratch) + "oops\n");
    // Codex falls back to its defaults, so what keeps it on loopback has to be given again.
    let mut launch = scratch.launch(&scratch.workspace("app"));
    let overrides = config(&scratch);
    let overrides = overrides.lines().filter(|line| line.contains(" = "));
    launch.args.extend(overrides.flat_map(|line| ["-c".to_owned(), line.replacen(" = ", "=", 1)]));
    launch.env.push(("HTTPS_PROXY".to_owned(), scratch.model.url()));
    let signals = Signals::default();
    let started =
        async { signals.spawn(launch).await?.start_thread(&Default::default()).await }.await;
    assert!(matches!(&started, Err(Error::BadConfig(why)) if why.contains('=')), "{started:?}");
    assert_eq!(signals.exits(), []);
}

#[tokio::test]
async fn what_is_missing_is_named() {
    let scratch = Scratch::new();
    let signals = Signals::default();
    let launch = scratch.launch(&scratch.workspace("app"));
    let command = "no-such-codex".to_owned();
    let error = signals.spawn(Launch { command: command.clone(), ..launch }).await.unwrap_err();
    assert_eq!(error, Error::NotFound { command });
    let error = signals.spawn(scratch.launch(&scratch.root().join("gone"))).await.unwrap_err();
    assert!(error.to_string().contains("gone is missing."), "{error}");
}

/// A Codex with an MCP server, a command, and a daemon that has left its session and ignores
/// SIGTERM.
async fn busy(scratch: &Scratch) -> Chat {
    let line = "(trap '' TERM; setsid sleep 604 >/dev/null 2>&1 &); sleep 605; true";
    scratch.add_mcp_server().model.on("work", [escalated_command(line, "To test")]);
    let chat = Chat::start(scratch).await;
    chat.send("work").await;
    chat.codex.answer(&chat.signals.request().await.0, &Answer::Approve).unwrap();
    for command in ["sleep 604", "sleep 605", "lectern-test-mcp"] {
        let runs = async || scratch.processes("").iter().any(|it| it.command.ends_with(command));
        eventually(command, runs).await;
    }
    chat
}

fn assert_nothing_left(scratch: &Scratch) {
    let left = scratch.processes("");
    assert!(left.is_empty(), "{left:#?}");
}

async fn shutdown_leaves_nothing(version: Version) {
    let scratch = Scratch::with(version);
    let chat = busy(&scratch).await;
    chat.codex.shutdown().await;
    assert_nothing_left(&scratch);
    assert_eq!(chat.signals.exits(), []);
}

async fn dies(scratch: &Scratch, chat: &Chat, victim: u32) {
    kill(victim);
    eventually("the exit", async || !chat.signals.exits().is_empty()).await;
    assert_nothing_left(scratch);
    let sent = chat.codex.start_turn(&chat.thread.id, &message("hi"), &Choices::default()).await;
    assert!(matches!(sent, Err(Error::Exited { .. })), "{sent:?}");
    chat.codex.shutdown().await;
    assert_eq!(chat.signals.exits().len(), 1);
}

async fn the_death_of_the_wrapper_leaves_nothing(version: Version) {
    let scratch = Scratch::with(version);
    let chat = busy(&scratch).await;
    dies(&scratch, &chat, chat.codex.pid()).await;
}

async fn the_death_of_the_server_leaves_nothing(version: Version) {
    let scratch = Scratch::with(version);
    let chat = busy(&scratch).await;
    // With a newer Node the wrapper becomes the server.
    let wrapper = chat.codex.pid();
    let native = scratch.processes("app-server").into_iter().find(|it| it.parent == Some(wrapper));
    dies(&scratch, &chat, native.map_or(wrapper, |native| native.pid)).await;
}

#[tokio::test]
async fn one_codex_ends_without_another() {
    let scratch = Scratch::new();
    let (first, second) = (Chat::start(&scratch).await, Chat::start(&scratch).await);
    let pid = first.codex.pid();
    drop(first);
    eventually("a dropped Codex to end", async || !is_running(pid)).await;
    second.turn("still here").await;
}

#[tokio::test]
async fn a_frozen_codex_times_out_and_can_be_ended() {
    let scratch = Scratch::new();
    scratch.model.on("long", [hold(&Gate::new())]);
    let chat = Chat::start(&scratch).await;
    chat.send("long").await;
    scratch.freeze("app-server").await;
    assert_eq!(chat.codex.interrupt(&chat.thread.id, None).await, Err(Error::Timeout));
    chat.codex.shutdown().await;
    assert_nothing_left(&scratch);
}
