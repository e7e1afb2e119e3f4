//! Each kind of request, answered so that Codex acts on it.

use std::collections::BTreeMap;

use lectern_codex::{Answer, Error, FieldKind, Item, Outcome, Request, Status};
use lectern_tests::*;

use crate::chat::Chat;

on_both_versions!(a_command_runs_only_when_approved, a_patch_applies_only_when_approved);

fn submit(values: &[(&str, &str)]) -> Answer {
    let values = values.iter().map(|(name, value)| (name.to_string(), vec![value.to_string()]));
    Answer::Submit { values: BTreeMap::from_iter(values) }
}

/// Sends `text`, answers the request that follows, and gives that and the turn's outcome.
async fn answered(chat: &Chat, text: &str, answer: Answer) -> (Request, Outcome) {
    chat.send(text).await;
    let (id, request) = chat.signals.request().await;
    chat.codex.answer(&id, &answer).unwrap();
    assert!(matches!(chat.codex.answer(&id, &answer), Err(Error::Refused(_))), "a second answer");
    (request, chat.signals.ended().await)
}

async fn last_result(scratch: &Scratch, text: &str) -> String {
    scratch.model.request(text).await.tool_results().pop().unwrap()
}

async fn a_command_runs_only_when_approved(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("run", [escalated_command("mktemp ../made.XXX", "It is outside")]);
    let chat = Chat::start(&scratch).await;
    let runs = || chat.folder.parent().unwrap().read_dir().unwrap().count() - 1;

    let (request, outcome) = answered(&chat, "run", Answer::Decline).await;
    let Request::Command { reason, rule: Some(rule), .. } = request else { panic!("{request:?}") };
    assert_eq!((reason.as_deref(), rule[0].as_str()), (Some("It is outside"), "mktemp"));
    assert_eq!((outcome, runs()), (Outcome::Completed, 0));
    for item in chat.signals.completed() {
        if let Item::Command { status, .. } = item {
            assert_eq!(status, Status::Declined);
        }
    }
    assert_eq!((answered(&chat, "run", Answer::Cancel).await.1, runs()), (Outcome::Interrupted, 0));
    assert_eq!((answered(&chat, "run", Answer::Approve).await.1, runs()), (Outcome::Completed, 1));
    assert_eq!((answered(&chat, "run", Answer::Always).await.1, runs()), (Outcome::Completed, 2));
    chat.turn("run, with no question").await;
    assert_eq!(runs(), 3);
}

async fn a_patch_applies_only_when_approved(version: Version) {
    let scratch = Scratch::with(version);
    scratch.configure("sandbox_mode", "read-only").model.on("add", [add_file("new.txt", "hi")]);
    let chat = Chat::start(&scratch).await;
    for (answer, applied) in [(Answer::Decline, false), (Answer::Approve, true)] {
        let (request, _) = answered(&chat, "add", answer).await;
        assert!(matches!(request, Request::FileChange { .. }));
        assert_eq!(chat.folder.join("new.txt").exists(), applied);
    }
}

#[tokio::test]
async fn permissions_hold_only_when_granted() {
    let scratch = Scratch::new();
    let other = scratch.workspace("other");
    scratch.model.on("reach", [ask_to_write(&other, "To build"), command("touch ../other/made")]);
    let chat = Chat::start(&scratch).await;
    for (answer, granted) in [(Answer::Decline, false), (Answer::Approve, true)] {
        let grants = vec![format!("Write to {}", other.display())];
        let asked = Request::Permissions { reason: Some("To build".to_owned()), grants };
        assert_eq!(answered(&chat, "reach", answer).await, (asked, Outcome::Completed));
        assert_eq!(other.join("made").exists(), granted);
    }
}

#[tokio::test]
async fn a_question_is_answered_or_ends_the_turn() {
    let scratch = Scratch::new();
    scratch.model.on("ask", [ask("Which?", &[("Red", "Warm"), ("Blue", "Cold")]), say("Good")]);
    let chat = Chat::start(&scratch).await;
    answered(&chat, "ask", submit(&[("choice", "Blue")])).await;
    assert!(last_result(&scratch, "ask").await.contains("Blue"));

    scratch.model.on("ask", [ask("Which?", &[("Red", "Warm")]), hold(&Gate::new())]);
    assert_eq!(answered(&chat, "ask", Answer::Cancel).await.1, Outcome::Interrupted);
}

#[tokio::test]
async fn a_form_is_checked_and_sent_with_its_types() {
    let scratch = Scratch::new();
    scratch.add_mcp_server().model.on("form", [mcp("ask", "Who?")]);
    let chat = Chat::start(&scratch).await;
    chat.send("form").await;
    let (id, request) = chat.signals.request().await;
    let Request::Form { fields, .. } = request else { panic!("{request:?}") };
    let kind = |name| fields.iter().find(|field| field.name == name).unwrap().kind;
    assert_eq!([kind("color"), kind("count")], [FieldKind::One, FieldKind::Integer]);
    for (answer, why) in [
        (submit(&[]), "\"Name\" needs an answer."),
        (submit(&[("name", "Ada"), ("count", "1.5")]), "\"Count\" must be a whole number."),
        (submit(&[("name", "Ada"), ("color", "pink")]), "\"Colour\" must be among the options."),
        (Answer::Always, "That answer does not fit this request."),
    ] {
        assert_eq!(chat.codex.answer(&id, &answer), Err(Error::Refused(why.to_owned())));
    }
    chat.codex
        .answer(&id, &submit(&[("name", "Ada"), ("count", " 2"), ("urgent", "true")]))
        .unwrap();
    chat.completes().await;
    let result = last_result(&scratch, "form").await.replace('\\', "");
    for part in [r#""name":"Ada""#, r#""count":2"#, r#""urgent":true"#] {
        assert!(result.contains(part), "{result}");
    }
}

#[tokio::test]
async fn an_mcp_tool_runs_only_when_approved() {
    let scratch = Scratch::new();
    scratch.add_mcp_server().model.on("tool", [mcp("write", "written")]);
    let chat = Chat::start(&scratch).await;
    for (answer, ran) in [(Answer::Decline, false), (Answer::ApproveForSession, true)] {
        let (request, _) = answered(&chat, "tool", answer).await;
        let Request::Form { detail, fields, .. } = request else { panic!("{request:?}") };
        assert!(fields.is_empty() && detail.unwrap().contains("written"));
        assert_eq!(last_result(&scratch, "tool").await.contains("written"), ran);
    }
    chat.turn("tool, with no question").await;
}
