//! A question to Codex in a thread that leaves no trace, as a suggested title makes one.

use std::fs;

use lectern_model::{Cancellable, Choice, Code, Draft};
use lectern_tests::*;

use crate::client::Client;

const ASKED: &str = "Suggest a title";

#[tokio::test]
async fn a_question_only_reads_keeps_the_denials_and_leaves_no_trace() {
    let scratch = Scratch::new();
    let (folder, vault) = (scratch.repository("app"), scratch.workspace("vault"));
    write(vault.join("key"), "hunter2");
    scratch.deny(&vault);
    let look = format!("cat README.md {}/key; touch made; true", vault.display());
    let steps = [command(look), escalated_command("touch made", "Why not"), say("“Basket totals”")];
    scratch.model.on(ASKED, steps);
    let (client, session) = Client::open(&scratch, &folder).await;
    assert_eq!(client.suggest_title(session).await.unwrap_err().code, Code::BadRequest);
    client.choose(session, Choice::Effort { name: "high".into() }).await.unwrap();
    client.turn(session, "add up the basket").await;
    let (lines, config) = (client.lines().await, scratch.codex_home().join("config.toml"));
    let configured = fs::read_to_string(&config).unwrap();

    client.suggest_title(session).await.unwrap();
    client.until_session(session, |it| it.title.as_deref() == Some("Basket totals")).await;
    let request = scratch.model.request(ASKED).await;
    assert!(request.prompt().contains("<user>\nadd up the basket\n</user>"));
    assert_eq!((request.model(), request.effort()), ("gpt-6.3-astra", Some("high")));
    let results = request.tool_results().concat();
    assert!(results.contains("# app") && !results.contains("hunter2"), "{results}");
    assert!(!folder.join("made").exists());

    assert_eq!(client.lines().await, lines);
    assert_eq!(client.listed_titles().await, [""; 0]);
    assert_eq!(fs::read_to_string(&config).unwrap(), configured);
    let mut grep = std::process::Command::new("grep");
    let kept = grep.args(["-rl", ASKED]).arg(scratch.codex_home().join("sessions")).output();
    assert_eq!(kept.unwrap().status.code(), Some(1), "Codex has kept the question");
}

#[tokio::test]
async fn a_question_can_be_cancelled_and_says_why_it_failed() {
    let scratch = Scratch::new();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "work").await;
    let workspace = client.until_idle(session).await.workspace;

    let gate = Gate::new();
    scratch.model.on(ASKED, [say_gated("Too", &gate, " late")]);
    let (asked, ()) = tokio::join!(client.suggest_title(session), async {
        gate.reached().await;
        client.cancel(Cancellable::SuggestTitle { session }).await.unwrap();
    });
    assert_eq!(asked.unwrap_err().code, Code::Cancelled);

    scratch.model.on(ASKED, [http_error(429, r#"{"error": {"type": "usage_limit_reached"}}"#)]);
    let refused = client.suggest_title(session).await.unwrap_err().message;
    assert!(refused.contains("limit"), "{refused}");

    let gate = Gate::new();
    scratch.model.on(ASKED, [say_gated("Cut", &gate, " short")]);
    let (asked, ()) = tokio::join!(client.suggest_title(session), async {
        gate.reached().await;
        client.restart_backend(workspace).await.unwrap();
    });
    assert!(asked.unwrap_err().message.contains("Codex stopped"));
    assert_eq!(client.until_idle(session).await.title.as_deref(), Some("work"));
}

#[tokio::test]
async fn a_question_in_a_worktree_starts_none_of_its_servers() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    scratch.configure(&format!("projects.{folder:?}.trust_level"), "trusted");
    scratch.model.on(ASKED, [say("Quiet")]);
    let (client, first) = Client::open(&scratch, &folder).await;
    let session = client.worktree_for_draft(first, Draft::default()).await.unwrap();
    client.send(session, "work".into()).await.unwrap();
    client.until_session(session, |it| it.worked_ms.is_some()).await;

    // A thread that started this server would fail.
    let server = "[mcp_servers.theirs]\ncommand = 'false'\nrequired = true\n";
    write(client.session_root(session).await.unwrap().join(".codex/config.toml"), server);
    client.suggest_title(session).await.unwrap();
    client.until_session(session, |it| it.title.as_deref() == Some("Quiet")).await;
}
