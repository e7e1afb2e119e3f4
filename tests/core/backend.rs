//! A Codex that dies, hangs, is missing or cannot work.

use lectern_model::BlockState::{Done, Failed, Interrupted, Running, Waiting};
use lectern_model::{Activity, BackendState, Content, Remedy};
use lectern_tests::*;

use crate::client::Client;

on_both_versions!(
    a_death_fails_the_turn_and_the_next_message_resumes,
    quitting_leaves_no_descendant,
    a_broken_config_is_named_and_the_message_kept,
    signing_in_lets_a_kept_message_go,
);

async fn state(client: &Client, test: impl Fn(&BackendState) -> bool) -> BackendState {
    client
        .until("the backend", |seen| seen.backends.values().find(|state| test(state)).cloned())
        .await
}

/// Sends a message that cannot go, mends the cause, and sends it again.
async fn retry_after(client: &Client, session: SessionId, mend: impl AsyncFnOnce()) {
    client.turn(session, "hello").await;
    let (message, _) = client.block("user", Failed).await;
    mend().await;
    client.retry_message(message).await.unwrap();
    client.block("assistant", Done).await;
    assert_eq!(client.lines().await, ["user Done: hello", "assistant Done: echo: hello"]);
}

async fn a_death_fails_the_turn_and_the_next_message_resumes(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("go", [escalated_command("touch it", "why")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "remember me").await;
    client.send(session, "go".into()).await.unwrap();
    client.block("approval", Waiting).await;
    let doomed = scratch.processes("app-server");

    let other = client.open_folder(scratch.workspace("other")).await.unwrap();
    client.until_shown(other).await;
    client.turn(other, "before").await;
    doomed.iter().for_each(|process| kill(process.pid));
    client.until_session(session, |session| session.activity == Activity::Failed).await;
    client.turn(other, "after").await;
    assert!(client.lines().await.iter().all(|line| line.contains(" Done: ")));

    client.show_session(session).await.unwrap();
    client.block("approval", Interrupted).await;
    client.block("error", Failed).await;
    client.turn(session, "still there").await;
    assert!(
        scratch.model.request("still there").await.messages("user").contains(&"remember me".into())
    );
}

async fn quitting_leaves_no_descendant(version: Version) {
    let scratch = Scratch::with(version);
    scratch.add_mcp_server().configure("sandbox_mode", "danger-full-access");
    scratch.model.on("wait", [command("sleep 876 & sleep 876")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "wait".into()).await.unwrap();
    client.block("command", Running).await;
    eventually("the commands", async || scratch.processes("sleep 876").len() > 1).await;
    client.quit().await.unwrap();
    eventually("no process", async || scratch.processes("").is_empty()).await;
    let client = Client::start(&scratch).await;
    client.until_shown(session).await;
    assert_eq!(client.lines().await[..2], ["user Done: wait", "command Interrupted"]);
}

async fn a_broken_config_is_named_and_the_message_kept(version: Version) {
    let scratch = Scratch::with(version);
    let config = scratch.codex_home().join("config.toml");
    let good = scratch.break_config();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    state(&client, |state| matches!(state, BackendState::BadConfig { .. })).await;
    retry_after(&client, session, async || write(&config, &good)).await;
    assert_eq!(std::fs::read_to_string(&config).unwrap(), good);
}

async fn signing_in_lets_a_kept_message_go(version: Version) {
    let scratch = Scratch::with(version);
    scratch.configure("model_providers.scripted.requires_openai_auth", true);
    scratch.configure("cli_auth_credentials_store", "file");
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    state(&client, |state| matches!(state, BackendState::SignedOut { .. })).await;
    let workspace = client.seen(|seen| seen.layout.workspace.unwrap());
    let sign_in =
        async || client.sign_in_with_key(workspace, "not-a-real-key".into()).await.unwrap();
    retry_after(&client, session, sign_in).await;
}

#[tokio::test]
async fn a_missing_command_is_named_and_never_replaced() {
    let scratch = Scratch::new();
    scratch.set("backend_command", "no-such-codex");
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    state(&client, |state| *state == BackendState::Missing { command: "no-such-codex".into() })
        .await;
    let mend = async || _ = scratch.set("backend_command", scratch.version.command());
    retry_after(&client, session, mend).await;
}

#[tokio::test]
async fn a_crash_loop_ends_and_waits_for_retry() {
    let scratch = Scratch::new();
    let starts = scratch.root().join("starts");
    let script = format!("echo >> {}; echo out of luck >&2; exit 3", starts.display());
    scratch.set("backend_command", "sh").set("backend_args", ["-c", &script]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    state(&client, |state| matches!(state, BackendState::Crashing { stderr } if stderr.contains("out of luck"))).await;
    let mend = async || {
        assert_eq!(std::fs::read_to_string(&starts).unwrap().lines().count(), 4);
        scratch.set("backend_command", scratch.version.command()).set("backend_args", ());
    };
    retry_after(&client, session, mend).await;
}

#[tokio::test]
async fn a_codex_that_ignores_stop_is_offered_a_restart() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("talk", [say_gated("So far", &gate, "")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "talk".into()).await.unwrap();
    client.block("assistant", Running).await;
    scratch.freeze("app-server").await;
    client.stop(session).await.unwrap();
    let (_, error) = client.block("error", Failed).await;
    assert!(matches!(error, Content::Error { remedy: Some(Remedy::Restart), .. }));
    client.restart_backend(client.seen(|seen| seen.layout.workspace.unwrap())).await.unwrap();
    client.until_idle(session).await;
    client.turn(session, "back").await;
    assert_eq!(client.lines().await.last().unwrap(), "assistant Done: echo: back");
}

#[tokio::test]
async fn codex_is_not_restarted_under_a_session_that_is_connecting() {
    let scratch = Scratch::new();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "first").await;
    // The next thread waits for an MCP server that does not answer.
    scratch.configure("mcp_servers.slow.required", true);
    scratch
        .configure("mcp_servers.slow.command", "sleep")
        .configure("mcp_servers.slow.args", ["654"]);
    client.new_session(client.seen(|seen| seen.sessions[&session].workspace)).await.unwrap();
    eventually("the server", async || !scratch.processes("sleep 654").is_empty()).await;
    assert_eq!(client.copy_resume_command(session).await, Ok(false));
}

#[tokio::test]
async fn trust_is_written_only_when_asked_for() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    write(folder.join(".codex/config.toml"), "model_reasoning_effort = \"high\"\n");
    let config = || std::fs::read_to_string(scratch.codex_home().join("config.toml")).unwrap();
    let before = config();
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "first").await;
    assert_eq!(config(), before);
    client.trust_folder(client.block("notice", Waiting).await.0).await.unwrap();
    assert!(config().contains("trusted"));
}
