//! Approvals, questions and forms with no terminal.

use lectern_codex::Answer;
use lectern_model::BlockState::Waiting;
use lectern_tests::*;

use super::{Host, host, results};
use crate::client::Client;

#[tokio::test]
async fn with_nobody_to_ask_all_is_declined_and_said() {
    let scratch = Scratch::new();
    let root = scratch.workspace("app");
    let outside = scratch.root().join("outside.txt");
    let steps = [
        escalated_command("touch approved", "It is needed"),
        add_file(outside.to_str().unwrap(), "text"),
        ask("Which colour?", &[("Red", "Warm"), ("Blue", "Cold")]),
        mcp("ask", "Who?"),
        say("I did without."),
    ];
    scratch.add_mcp_server().model.on("try", steps);
    let said = ["ask in: touch approved", "outside.txt", "Which colour?", "ask in: demo: Who?"];
    let run = host(&scratch, &root, &["run", "try"]).await.is(0, &said);
    assert_eq!(run.stdout, "I did without.\n");
    assert!(!root.join("approved").exists() && !outside.exists());
    assert!(results(&scratch, "try").await.contains("decline"));
}

#[tokio::test]
async fn an_open_window_is_left_to_answer_until_it_closes() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.workspace("app");
    let steps = ["touch first", "touch second"].map(|line| escalated_command(line, "It is needed"));
    scratch.model.on("try", steps);
    let (client, session) = Client::open(&scratch, &root).await;
    let run = Host::start(&scratch, &root, &["run", "--session", &session.to_string(), "try"]);
    run.until_said("Waiting for you in Lectern's window: touch first").await;
    client.answer(client.block("approval", Waiting).await.0, Answer::Approve).await.unwrap();
    run.until_said("Waiting for you in Lectern's window: touch second").await;
    client.quit().await.unwrap();
    run.ended().await.is(0, &["Declined, with no terminal or window to ask in: touch second"]);
    assert!(root.join("first").exists() && !root.join("second").exists());
}
