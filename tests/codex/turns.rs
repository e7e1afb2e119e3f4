//! Turns: what they show, what they send, and how they are steered and stopped.

use std::fs;

use lectern_codex::{
    Access, Cause, Choices, Delta, Error, Event, Item, MAX_MESSAGE_CHARS, Message, Outcome,
    ReviewTarget, Status,
};
use lectern_tests::*;
use serde_json::json;

use crate::chat::{Chat, config, message};

on_both_versions!(
    each_thing_in_a_turn_shows_once,
    an_interrupt_works_in_every_state,
    a_stopped_command_ends,
    choices_reach_the_model_and_the_sandbox,
    a_failed_turn_says_why,
    a_review_gives_its_findings_once,
    a_message_that_cannot_arrive_whole_is_refused,
);

async fn each_thing_in_a_turn_shows_once(version: Version) {
    let scratch = Scratch::with(version);
    scratch.add_mcp_server().model.on(
        "work",
        [
            think("**Looking**"),
            search("tauri ipc"),
            plan(&[("Look", "in_progress")]),
            command("cat README.md"),
            edit_file("README.md", "# app", "# App"),
            mcp("echo", "hello"),
            say_pieces(["la", "la", " done"]),
        ],
    );
    let folder = scratch.repository("app");
    let before = config(&scratch);
    let chat = Chat::start_in(&scratch, &folder).await;
    // Not `Chat::send`, which would forget what came at the start.
    chat.codex.start_turn(&chat.thread.id, &message("work"), &Choices::default()).await.unwrap();
    chat.completes().await;

    let describe = |item| match item {
        Item::UserMessage { text, .. } | Item::AgentMessage { text, .. } => text,
        Item::Reasoning { summary, .. } => summary.concat(),
        Item::WebSearch { query, .. } => query,
        Item::Command { command, output, .. } => {
            format!(
                "{} reads {}: {}",
                command.line,
                command.explores[0].subject,
                output.unwrap().text
            )
        }
        Item::FileChange { mut changes, .. } => changes.remove(0).hunks,
        Item::Mcp { tool, result, .. } => format!("{tool}: {}", result.unwrap()),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        Vec::from_iter(chat.signals.completed().into_iter().map(describe)),
        [
            "work",
            "**Looking**",
            "tauri ipc",
            "cat README.md reads README.md: # app\n",
            "@@ -1 +1 @@\n-# app\n+# App\n",
            "echo: hello",
            "lala done"
        ]
    );
    let events = chat.signals.events();
    let deltas = events.iter().filter_map(|event| match event {
        Event::Delta { delta: Delta::Text(text), .. } => Some(text.as_str()),
        _ => None,
    });
    assert_eq!(String::from_iter(deltas), "lala done");
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Plan(_))).count(), 1);
    assert!(events.iter().any(|event| matches!(event, Event::Usage(usage) if usage.used > 0)));
    let noise = |event: &&Event| matches!(event, Event::Unknown { .. } | Event::Warning(_));
    assert_eq!(events.iter().find(noise), None);
    assert_eq!(config(&scratch), before);
}

async fn an_interrupt_works_in_every_state(version: Version) {
    let scratch = Scratch::with(version);
    let gate = Gate::new();
    scratch.model.on("long", [say_gated("First", &gate, " and last")]);
    let chat = Chat::start(&scratch).await;
    let (codex, thread) = (&chat.codex, &chat.thread.id);
    codex.interrupt(thread, None).await.unwrap();

    chat.send("long, stopped while it streams").await;
    gate.reached().await;
    codex.interrupt(thread, Some(&chat.signals.turn_id().await)).await.unwrap();
    assert_eq!(chat.signals.ended().await, Outcome::Interrupted);

    for turn in [None, Some("stale")] {
        chat.send("long, stopped at once").await;
        codex.interrupt(thread, turn).await.unwrap();
        assert_eq!(chat.signals.ended().await, Outcome::Interrupted);
    }
    chat.turn("still usable").await;
}

async fn a_stopped_command_ends(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("wait", [command("sleep 601")]);
    let chat = Chat::start(&scratch).await;
    chat.send("wait").await;
    let item = chat.signals.wait(|event| match event {
        Event::Item { id, item: Item::Command { .. }, .. } => Some(id),
        _ => None,
    });
    let item = item.await;
    let sleeping = || scratch.processes("").iter().any(|it| it.command == "sleep 601");
    eventually("the command to start", async || sleeping()).await;
    chat.codex.interrupt(&chat.thread.id, None).await.unwrap();
    chat.codex.end_commands(&chat.thread.id, &[item]).await.unwrap();
    eventually("the command to end", async || !sleeping()).await;
}

async fn choices_reach_the_model_and_the_sandbox(version: Version) {
    let scratch = Scratch::with(version);
    scratch
        .configure("sandbox_mode", "read-only")
        .model
        .on("write", [command("touch ../extra/made made")]);
    let extra = scratch.workspace("extra");
    scratch.configure("sandbox_workspace_write.writable_roots", json!([extra]));
    let before = config(&scratch);
    let mut chat = Chat::start(&scratch).await;
    assert_eq!(chat.thread.setup.access, Access::ReadOnly);
    chat.turn("write").await;
    assert!(!chat.folder.join("made").exists());

    let model = if version == Version::Current { "gpt-5.2" } else { "gpt-5.1-codex-max" };
    let choices = Choices {
        model: Some(model.to_owned()),
        effort: Some("high".to_owned()),
        access: Some(Access::Workspace),
        ..Choices::default()
    };
    chat.turn_with("write again", &choices).await;
    assert!(chat.folder.join("made").exists() && extra.join("made").exists());
    let request = scratch.model.request("write again").await;
    assert_eq!((request.model(), request.effort()), (model, Some("high")));

    chat.restart(&scratch).await;
    let setup = chat
        .codex
        .resume_thread(&chat.thread.id, &crate::chat::with(&choices))
        .await
        .unwrap()
        .setup;
    assert_eq!((Some(setup.model), setup.effort), (choices.model, choices.effort));
    assert_eq!(setup.access, Access::Workspace);
    assert_eq!(config(&scratch), before);
}

async fn a_failed_turn_says_why(version: Version) {
    let scratch = Scratch::with(version);
    let limit = json!({"error": {"type": "usage_limit_reached", "resets_at": 2_000_000_000}});
    scratch.model.on("denied", [http_error(401, "")]).on("spent", [http_error(429, limit)]);
    let chat = Chat::start(&scratch).await;
    for (text, cause, words) in
        [("denied", Cause::Unauthorized, "Sign in"), ("spent", Cause::UsageLimit, "2033")]
    {
        chat.send(text).await;
        let Outcome::Failed(problem) = chat.signals.ended().await else { panic!("{text}") };
        assert_eq!(problem.cause, cause);
        assert!(problem.message.contains(words), "{problem:?}");
    }
}

async fn a_review_gives_its_findings_once(version: Version) {
    let scratch = Scratch::with(version);
    let findings = json!({
        "findings": [],
        "overall_correctness": "patch is correct",
        "overall_explanation": "All is well.",
        "overall_confidence_score": 1,
    });
    scratch.model.on("", [say(findings.to_string())]);
    let chat = Chat::start_in(&scratch, &scratch.repository("app")).await;
    let sha = git(&chat.folder, &["rev-parse", "HEAD"]).trim().to_owned();
    for target in [ReviewTarget::UncommittedChanges, ReviewTarget::Commit { sha }] {
        chat.signals.clear();
        chat.codex.review(&chat.thread.id, &target, &Choices::default()).await.unwrap();
        chat.completes().await;
        let items = format!("{:?}", chat.signals.completed());
        assert_eq!(items.matches("All is well.").count(), 1, "{items}");
    }
}

async fn a_message_that_cannot_arrive_whole_is_refused(version: Version) {
    let scratch = Scratch::with(version);
    let chat = Chat::start(&scratch).await;
    let long = message(&"é".repeat(MAX_MESSAGE_CHARS + 1));
    let blind = Message { images: vec![chat.folder.join("gone.png")], ..message("look") };
    for (message, words) in [(long, "1048576"), (blind, "gone.png")] {
        let sent = chat.codex.start_turn(&chat.thread.id, &message, &Choices::default()).await;
        assert!(matches!(&sent, Err(Error::Refused(why)) if why.contains(words)), "{sent:?}");
    }
}

#[tokio::test]
async fn a_steer_joins_the_running_turn() {
    let scratch = Scratch::new();
    let gate = Gate::new();
    scratch.model.on("long", [say_gated("First", &gate, " and last")]);
    let chat = Chat::start(&scratch).await;
    chat.send("long").await;
    gate.reached().await;
    let turn = chat.signals.turn_id().await;
    let steer = Message { client_id: "second".to_owned(), ..message("turn left") };
    chat.codex.steer(&chat.thread.id, &turn, &steer).await.unwrap();
    gate.open();
    chat.completes().await;
    assert_eq!(scratch.model.request("turn left").await.messages("user"), ["long", "turn left"]);
    let echo = Item::UserMessage {
        text: steer.text.clone(),
        client_id: Some("second".to_owned()),
        images: Vec::new(),
    };
    assert!(chat.signals.completed().contains(&echo));
    let late = chat.codex.steer(&chat.thread.id, &turn, &steer).await;
    assert!(matches!(late, Err(Error::Refused(_))), "{late:?}");
}

#[tokio::test]
async fn plan_mode_can_be_left_also_after_a_restart() {
    let scratch = Scratch::new();
    scratch.model.on("", [say("<proposed_plan>\n1. Paint it\n</proposed_plan>")]);
    let mut chat = Chat::start(&scratch).await;
    for (plan, restart) in [(true, false), (false, false), (true, false), (false, true)] {
        let choices = Choices { plan, ..Choices::default() };
        if restart {
            chat.restart(&scratch).await;
            chat.codex.resume_thread(&chat.thread.id, &crate::chat::with(&choices)).await.unwrap();
        }
        chat.turn_with("go", &choices).await;
        let document = Item::PlanDocument { text: "1. Paint it\n".to_owned() };
        assert_eq!(chat.signals.completed().contains(&document), plan);
        let notes = scratch.model.request("go").await.messages("developer");
        let mode = notes.iter().rfind(|note| note.contains("<collaboration_mode>")).unwrap();
        assert_eq!(mode.contains("# Plan Mode"), plan, "{mode}");
    }
}

#[tokio::test]
async fn only_the_named_commands_are_ended() {
    let scratch = Scratch::new();
    scratch.model.on("serve", [background_command("sleep 602"), background_command("sleep 603")]);
    let chat = Chat::start(&scratch).await;
    chat.turn("serve").await;
    let first = chat.signals.wait(|event| match event {
        Event::Item { id, item: Item::Command { status: Status::Running, .. }, .. } => Some(id),
        _ => None,
    });
    chat.codex.end_commands(&chat.thread.id, &[first.await]).await.unwrap();
    eventually("the first to end", async || scratch.processes("sleep 602").is_empty()).await;
    assert!(!scratch.processes("sleep 603").is_empty());
}

#[tokio::test]
async fn a_skill_and_an_image_reach_the_model() {
    let scratch = Scratch::new();
    let skill = "---\nname: greet\ndescription: Greets\n---\nAlways say ahoy.\n";
    write(scratch.codex_home().join("skills/greet/SKILL.md"), skill);
    let chat = Chat::start(&scratch).await;
    let image = chat.folder.join("dot.gif");
    let gif =
        b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    fs::write(&image, gif).unwrap();
    let mut skills = chat.codex.skills(&chat.folder).await.unwrap();
    skills.retain(|skill| skill.name == "greet");
    let message = Message { images: vec![image], skills, ..message("look") };
    chat.send_with(&message, &Choices::default()).await;
    let request = scratch.model.request("look").await;
    assert_eq!((request.prompt().as_str(), request.images().len()), ("look", 1));
    assert!(request.body.to_string().contains("Always say ahoy."));
}

#[tokio::test]
async fn a_compaction_is_a_turn_of_its_own() {
    let scratch = Scratch::new();
    let chat = Chat::start(&scratch).await;
    chat.turn("hello").await;
    chat.signals.clear();
    chat.codex.compact(&chat.thread.id, &Choices::default()).await.unwrap();
    chat.completes().await;
    assert_eq!(chat.signals.completed(), [Item::Compaction]);
}

#[tokio::test]
async fn a_sub_agent_knows_its_parent() {
    let scratch = Scratch::new();
    scratch.model.on("delegate", [spawn_agent("count the files")]);
    let chat = Chat::start(&scratch).await;
    chat.send("delegate").await;
    let child = chat.signals.wait(|event| match event {
        Event::Item { item: Item::Agent { mut call, .. }, .. } if call.spawns => call.threads.pop(),
        _ => None,
    });
    let parent = chat.codex.parent_thread(&child.await).await.unwrap();
    assert_eq!(parent.as_ref(), Some(&chat.thread.id));
    assert_eq!(chat.codex.parent_thread(&chat.thread.id).await, Ok(None));
}
