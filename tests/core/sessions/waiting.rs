//! What waits in a session: comments, and a turn that has met a usage limit.

use std::time::{SystemTime, UNIX_EPOCH};

use lectern_model::{BlockRef, BlockState, Choice, CommentedLines, Content, ForkPoint};
use lectern_tests::*;
use serde_json::json;

use crate::client::Client;

#[tokio::test]
async fn a_comment_keeps_a_session_from_being_empty_and_goes_with_a_plan() {
    let scratch = Scratch::new();
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    let workspace = client.until_idle(session).await.workspace;
    assert_eq!(client.empty_sessions(workspace).await.unwrap(), [session]);
    let lines =
        CommentedLines { path: "a".into(), start_line: 1, end_line: 1, ..Default::default() };
    client.add_line_comment(session, lines, "Why?".into()).await.unwrap();
    assert!(client.empty_sessions(workspace).await.unwrap().is_empty());

    scratch.model.on("think", [say("<proposed_plan>\n1. Paint it\n</proposed_plan>")]);
    client.choose(session, Choice::Plan { on: true }).await.unwrap();
    client.turn(session, "think").await;
    let lines =
        CommentedLines { path: "b".into(), start_line: 2, end_line: 2, ..Default::default() };
    client.add_line_comment(session, lines, "In red".into()).await.unwrap();
    let (plan, _) = client.block("plan", BlockState::Done).await;
    client.implement_plan(plan, session).await.unwrap();
    let prompt = scratch.model.request("Implement this plan").await.prompt();
    assert!(prompt.ends_with("@b#L2\nIn red"), "{prompt}");
    assert_eq!(client.line_comments(session).await.unwrap(), []);

    // The transcript shows only the plan's title, and the whole message can still be sent again.
    client.until_idle(session).await;
    let again = client.plan_fork(session, ForkPoint::BeforeLastMessage).await.unwrap();
    assert_eq!(again.message.unwrap().text, prompt);
}

#[tokio::test]
async fn a_wait_for_a_limit_ends_with_stop_and_else_goes_on() {
    let scratch = Scratch::new();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let meet_limit = async |text: &str, resets_in: u64| {
        let at = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() + resets_in;
        let spent = headers(&[
            ("x-codex-primary-used-percent", "100"),
            ("x-codex-primary-reset-at", &at.to_string()),
        ]);
        let error = json!({"error": {"type": "usage_limit_reached", "resets_at": at}});
        scratch.model.on(text, [spent, http_error(429, error)]);
        client.turn(session, text).await;
        let error = client.until("the error", |seen| {
            let error =
                seen.blocks.values().rfind(|it| matches!(it.content, Content::Error { .. }));
            error.map(|it| it.id).filter(|&id| Some(id) > seen.last_message())
        });
        BlockRef { session, parent: None, id: error.await }
    };
    client.wait_for_limit(meet_limit("build it", 86_400).await).await.unwrap();
    client.until_session(session, |it| it.limit_wait.is_some()).await;
    client.stop(session).await.unwrap();
    client.until_session(session, |it| it.limit_wait.is_none()).await;

    let (error, gate) = (meet_limit("try again", 1).await, Gate::new());
    scratch.model.on("try again", [hold(&gate), say("Built.")]);
    client.wait_for_limit(error).await.unwrap();
    gate.reached().await;
    client.until_session(session, |it| it.limit_wait.is_some()).await;
    gate.open();
    client.until_session(session, |it| it.limit_wait.is_none()).await;
}
