//! Which blocks are a turn's steps, the pages that leave them out, and a review's findings.

use lectern_model::{Block, BlockRef, BlockState, Content, Draft, Fold, ForkPoint};
use lectern_tests::*;
use serde_json::json;

use crate::client::{Client, kind_of};

fn fold(client: &Client) -> Option<(BlockId, Fold)> {
    client.seen(|seen| seen.blocks.values().find_map(|it| Some((it.id, *it.fold.clone()?))))
}

/// The kinds of the blocks that the window has, each marked if it is a step.
fn kinds(client: &Client) -> Vec<String> {
    let marked = |it: &Block| kind_of(it) + if it.step_of.is_some() { "*" } else { "" };
    let mut kinds: Vec<_> = client.seen(|seen| seen.blocks.values().map(marked).collect());
    // Whether Codex was slow depends on the machine.
    kinds.retain(|kind| !["notice", "error"].contains(&kind.as_str()));
    kinds
}

#[tokio::test]
async fn a_page_crosses_a_fold_and_keeps_what_is_no_step() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    let remarks = (0..200).map(|n| say(format!("Remark {n}.")));
    let work =
        [command("sleep 0.3; exit 3"), command("touch one two"), say_gated("Cut", &gate, "")];
    scratch.model.on("work", remarks.chain(work));
    scratch.model.on(
        "also",
        [
            add_file("three", "3"),
            say("The answer."),
            command("grep absent README.md"),
            think("Enough."),
        ],
    );
    let (client, session) = Client::open(&scratch, &scratch.repository("app")).await;
    client.send(session, "work".into()).await.unwrap();
    gate.reached().await;
    // A steer cuts a message that streams, so the gate is never opened.
    client.until_answer(session, "Cut").await;
    let draft = Draft { text: "also this".into(), ..Draft::default() };
    client.send_draft(session, draft, true, false).await.unwrap();
    client.block("turn-changes", BlockState::Done).await;
    client.until_idle(session).await;

    let client = client.restart(&scratch).await;
    assert_eq!(kinds(&client), ["user", "assistant*", "user", "assistant", "turn-changes"]);
    let (first, summary) = fold(&client).unwrap();
    assert_eq!((summary.steps, summary.commands, summary.failures, summary.files), (206, 3, 1, 3));
    assert!(summary.worked_ms.is_some_and(|ms| ms >= 300.0), "{summary:?}");

    let at = |id| BlockRef { session, parent: None, id };
    assert_eq!(client.unfold(at(summary.kept[0])).await.unwrap(), None);
    assert_eq!(client.unfold(at(summary.last)).await.unwrap(), Some(first));
    let client = client.restart(&scratch).await;
    assert!(kinds(&client).contains(&"command*".to_owned()));
}

#[tokio::test]
async fn five_steps_stay_and_a_phase_outranks_the_order() {
    let scratch = Scratch::new();
    let steps = [
        remark("One."),
        answer("The answer."),
        think("Two."),
        remark("Three."),
        remark("Four."),
        remark("Five."),
    ];
    scratch.model.on("work", steps);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "work").await;
    let expected =
        ["user", "assistant*", "assistant", "reasoning*", "assistant*", "assistant*", "assistant*"];
    assert_eq!(kinds(&client), expected);
    assert_eq!(fold(&client), None);
}

#[tokio::test]
async fn the_findings_listed_are_the_latest_reviews_and_its_answer_stays_whole() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    for title in ["Older", "Newer"] {
        let place = json!({"absolute_file_path": folder.join("README.md"), "line_range": {"start": 1, "end": 2}});
        let finding = json!({"title": format!("[P2] {title}"), "body": "Why.", "confidence_score": 1, "priority": 2, "code_location": place});
        let review = json!({"findings": [finding], "overall_correctness": "patch is incorrect", "overall_explanation": "Bad.", "overall_confidence_score": 1});
        scratch.model.on(title, [say(review.to_string())]);
    }
    let (client, session) = Client::open(&scratch, &folder).await;
    for (count, words) in [(1, "older"), (2, "newer")] {
        let draft = Draft { text: format!("/review {words}"), ..Draft::default() };
        client.send_draft(session, draft, false, false).await.unwrap();
        let answers = || kinds(&client).iter().filter(|kind| *kind == "assistant").count();
        eventually("the verdict", async || answers() == count).await;
        client.until_idle(session).await;
    }
    let client = client.restart(&scratch).await;
    let (answer, _) = client.block("assistant", BlockState::Done).await;
    let whole = client.entry(answer).await.unwrap().portable_text();
    assert!(whole.starts_with("Bad.") && whole.contains("- [P2] Newer"), "{whole}");
    let fork = client.fork(session, ForkPoint::End).await.unwrap();
    for session in [session, fork] {
        let listed = client.findings(session).await.unwrap();
        let read: Vec<_> = listed.iter().map(|it| (it.finding.heading(), &*it.body)).collect();
        assert_eq!(read, [("[P2] Newer — README.md:1-2".to_owned(), "Why.")]);
    }
}

#[tokio::test]
async fn a_turn_from_the_terminal_folds_and_has_its_times() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    scratch.model.on("work", (0..7).map(|n| say(format!("Part {n}."))));
    scratch.exec(&folder, None, "work").await;
    let ended = lectern_model::now();
    let (client, session) = Client::open(&scratch, &folder).await;
    let workspace = client.until_session(session, |_| true).await.workspace;
    let thread = client.list_threads(workspace, None).await.unwrap().threads.remove(0).id;
    let imported = client.session_for_thread(workspace, thread).await.unwrap();
    client.show_session(imported).await.unwrap();
    client.until_session(imported, |it| it.importing.is_none()).await;

    let client = client.restart(&scratch).await;
    assert_eq!(kinds(&client), ["user", "assistant*", "assistant"]);
    assert!(fold(&client).unwrap().1.worked_ms.is_some());
    let is_message = |it: &&Block| matches!(it.content, Content::User { .. });
    let sent = client.seen(|seen| seen.blocks.values().find(is_message).unwrap().time).unwrap();
    assert!(sent <= ended && sent > ended - 3.6e6, "{sent} is not shortly before {ended}");
}
