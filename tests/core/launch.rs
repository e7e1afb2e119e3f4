//! What a Codex is started with.

use std::os::unix::fs::symlink;

use lectern_tests::*;

use crate::client::Client;

#[tokio::test]
async fn codex_is_found_on_the_path_of_the_login_shell() {
    let scratch = Scratch::new();
    let tools = scratch.workspace("nvm bin");
    symlink(scratch.version.command(), tools.join("codex-by-nvm")).unwrap();
    let profile = format!("echo Welcome\nexport PATH='{}':$PATH\n", tools.display());
    for file in [".profile", ".zprofile"] {
        write(scratch.root().join("home").join(file), &profile);
    }
    scratch.set("backend_command", "codex-by-nvm");
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "hello").await;
    assert_eq!(client.lines().await, ["user Done: hello", "assistant Done: echo: hello"]);
}

#[tokio::test]
async fn an_unused_codex_stops_unless_something_waits_and_comes_back_unnoticed() {
    let scratch = Scratch::new();
    scratch.set("backend_idle_seconds", 1).model.on("go", [escalated_command("true", "why")]);
    let (client, waiting) = Client::open(&scratch, &scratch.workspace("waiting")).await;
    client.send(waiting, "go".into()).await.unwrap();
    client.block("approval", lectern_core::transcript::BlockState::Waiting).await;

    let session = client.open_folder(scratch.workspace("app")).await.unwrap();
    client.until_shown(session).await;
    client.turn(session, "hello").await;
    eventually("one Codex", async || scratch.processes("app-server").len() == 2).await;
    client.until_session(waiting, |session| session.turn_started_at.is_some()).await;
    client.turn(session, "again").await;
    assert_eq!(client.lines().await[2..], ["user Done: again", "assistant Done: echo: again"]);
    assert!(scratch.model.request("again").await.messages("user").contains(&"hello".into()));
}
