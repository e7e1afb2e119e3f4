use lectern_model::BlockState::{Done, Failed, Interrupted, Running};
use lectern_tests::*;

use super::until_process;
use crate::client::Client;

#[tokio::test]
async fn a_command_runs_with_no_turn_and_the_agent_hears_of_it_once() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    let outside = scratch.root().join("outside");
    let line = format!("touch {} && echo $((6 * 7)) >&2; exit 2", outside.display());
    client.run_user_command(session, line).await.unwrap();
    client.block("command", Failed).await;
    assert_eq!(client.lines().await, ["command Failed: 42"]);
    assert!(outside.exists() && scratch.model.requests().is_empty());

    client.turn(session, "why").await;
    let prompt = scratch.model.request("why").await.prompt();
    assert!(prompt.contains("code 2, and printed:\n\n```\n42\n```"), "{prompt}");
    // No message is a command, however it comes.
    client.turn(session, "!touch sent").await;
    assert_eq!(scratch.model.request("!touch sent").await.prompt(), "!touch sent");
    assert!(!folder.join("sent").exists());

    client.run_user_command(session, "sleep 976 & wait".into()).await.unwrap();
    let (at, _) = client.block("command", Running).await;
    eventually("its child", async || scratch.processes("sleep 976").len() == 2).await;
    client.restart_backend(client.workspace()).await.unwrap();
    assert_eq!(client.entry(at).await.unwrap().block.state, Running);
    assert!(client.is_at_work().await.unwrap());
    client.stop_leftover(at).await.unwrap();
    client.block("command", Interrupted).await;
    until_process(&scratch, "sleep 976", false).await;

    let flood = "head -c 18000000 /dev/zero | tr '\\0' x | fold -w 2000; echo; echo last";
    client.run_user_command(session, flood.into()).await.unwrap();
    let text = client.entry(client.block("command", Done).await.0).await.unwrap().text;
    assert!(text.len() < 17_000_000 && text.contains("bytes left out") && text.ends_with("last\n"));
}
