//! What a request offers, who decides it, and where it shows.

use lectern_codex::Answer::{Always, Approve, ApproveForSession, Cancel};
use lectern_codex::{Request, Verdict};
use lectern_model::BlockState::{Done, Waiting};
use lectern_model::Content;
use lectern_tests::*;
use serde_json::json;

use crate::client::Client;

#[tokio::test]
async fn a_card_has_the_answers_that_codex_offers() {
    let scratch = Scratch::new();
    let steps =
        [escalated_command("touch made", "To mark it"), mcp("write", "a"), mcp("write", "b")];
    scratch.add_mcp_server().model.on("work", steps);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "work".into()).await.unwrap();
    let (at, card) = client.block("approval", Waiting).await;
    let Content::Approval { request: Request::Command { offers, .. }, .. } = card else {
        panic!("{card:?}")
    };
    assert_eq!(offers, Some(vec![Approve, Always, Cancel]));
    client.answer(at, Approve).await.unwrap();

    client.block("approval", Done).await;
    let (at, card) = client.block("approval", Waiting).await;
    let Content::Approval { request: Request::Form { offers, .. }, .. } = card else {
        panic!("{card:?}")
    };
    assert_eq!(offers, [ApproveForSession, Always, Cancel]);
    client.answer(at, Always).await.unwrap();
    // The second call asks nothing.
    client.block("assistant", Done).await;
    let config = std::fs::read_to_string(scratch.codex_home().join("config.toml")).unwrap();
    assert!(config.contains(r#"approval_mode = "approve""#), "{config}");
}

#[tokio::test]
async fn an_auto_reviews_verdict_shows_once() {
    let scratch = Scratch::new();
    let verdict = json!({
        "outcome": "deny",
        "risk_level": "high",
        "user_authorization": "low",
        "rationale": "Nobody asked for it.",
    });
    scratch.configure("approvals_reviewer", "auto_review");
    scratch.model.on("work", [escalated_command("touch made", "To mark it")]);
    scratch.model.on("APPROVAL REQUEST END", [say(verdict.to_string())]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "work").await;
    let (_, block) = client.block("auto-review", Done).await;
    let Content::AutoReview { review } = block else { panic!("{block:?}") };
    assert_eq!((review.verdict, review.action.as_str()), (Verdict::Denied, "touch made"));
    let told = client.picked(|it| it.words().concat().contains("Nobody asked").then_some(()));
    assert_eq!(told.len(), 1);
    client.assert_all_was_understood();
}

#[tokio::test]
async fn a_sub_agents_request_shows_though_its_parent_cannot_be_looked_up() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    // The real Codex, but every look-up names no thread, and no item names the sub-agent.
    let faulty = r#"sed -u 's|"thread/read","params":{"threadId":"|&no|' | "$0" app-server |
        grep --line-buffered -v -e subAgentActivity -e collabAgentToolCall"#;
    scratch.set("backend_command", "sh");
    scratch.set("backend_args", json!(["-c", faulty, scratch.version.command()]));
    scratch.model.on("delegate", [spawn_agent("errand"), hold(&gate)]);
    scratch.model.on("errand", [escalated_command("touch ../made", "It is outside")]);
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    client.send(session, "delegate".into()).await.unwrap();
    let (at, card) = client.block("approval", Waiting).await;
    assert!(matches!(card, Content::Approval { from_agent: true, .. }), "{card:?}");
    client.answer(at, Approve).await.unwrap();
    eventually("the sub-agent's file", async || folder.join("../made").exists()).await;
}
