//! The user's hooks.

use lectern_codex::HookStatus;
use lectern_codex::HookStatus::{Blocked, Completed};
use lectern_model::BlockState::{Done, Failed};
use lectern_model::{Activity, Content, Draft};
use lectern_tests::*;

use crate::client::Client;

const SCREEN: (&str, &str) = (
    "UserPromptSubmit",
    r#"case "$(cat)" in *secret*) [ -e allowed ] || { echo No secrets >&2; exit 2; };; esac"#,
);

fn runs_of(client: &Client, event: &str) -> Vec<(HookStatus, u32, String)> {
    client.picked(|content| match content {
        Content::Hook { hook, runs } if hook.event == event => {
            Some((hook.status, *runs, hook.output.clone().unwrap_or_default()))
        }
        _ => None,
    })
}

#[tokio::test]
async fn a_blocked_message_is_not_sent_and_can_be_retried() {
    let scratch = Scratch::new();
    scratch.add_hooks(&[SCREEN], 1).await;
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "a secret").await;
    client.until_session(session, |it| it.activity == Activity::Failed).await;
    let (at, message) = client.block("user", Failed).await;
    assert!(matches!(message, Content::User { failure: Some(why), .. } if why.contains("hook")));
    client.block("hook", Done).await;
    assert_eq!(runs_of(&client, SCREEN.0), [(Blocked, 1, "No secrets".into())]);
    assert!(scratch.model.requests().is_empty());

    write(folder.join("allowed"), "");
    let client = client.restart(&scratch).await;
    client.retry_message(at).await.unwrap();
    client.until_said(&["a secret", "echo: a secret"]).await;
}

#[tokio::test]
async fn a_blocked_message_that_was_to_steer_leaves_the_queue() {
    let scratch = Scratch::new();
    scratch.add_hooks(&[SCREEN], 1).await;
    scratch.model.on("begin", super::endless_work());
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "begin".into()).await.unwrap();
    scratch.model.request("begin").await;
    let draft = Draft { text: "a secret".into(), images: Vec::new() };
    client.send_draft(session, draft, true, false).await.unwrap();
    let (at, _) = client.block("user", Failed).await;
    assert_eq!(client.entry(at).await.unwrap().text, "a secret");
    client.stop(session).await.unwrap();
    client.until_idle(session).await;
    client.until("an empty queue", |seen| seen.queue.messages.is_empty().then_some(())).await;
    assert!(client.lines().await.contains(&"user Done: begin".to_owned()));
}

#[tokio::test]
async fn runs_that_come_out_alike_share_a_block_and_untrusted_hooks_are_named() {
    let scratch = Scratch::new();
    let guard =
        r#"case "$(cat)" in *forbidden*) echo Not that >&2; exit 2;; *broken*) exit 1;; esac"#;
    let once = "cat >/dev/null; [ -e told ] || { touch told; echo Run the tests >&2; exit 2; }";
    let hooks = [("PreToolUse", guard), ("Stop", once), ("PostToolUse", "touch unasked")];
    scratch.add_hooks(&hooks, 2).await;
    let words = ["one", "forbidden", "two", "broken", "forbidden", "three"];
    scratch.model.on("work", words.map(|word| command(format!("echo {word}"))));
    let folder = scratch.workspace("app");
    let (client, session) = Client::open(&scratch, &folder).await;
    let warning = client.until_warned("do not run until you trust them", 1).await;
    assert_eq!(Vec::from_iter(warning.lines().skip(1)), ["PostToolUse: touch unasked"]);

    client.turn(session, "work").await;
    eventually("the last hook", async || runs_of(&client, "Stop").len() == 2).await;
    let failed = (HookStatus::Failed, 1, "hook exited with code 1".into());
    let guarded = [(Completed, 3, String::new()), (Blocked, 2, "Not that".into()), failed];
    assert_eq!(runs_of(&client, "PreToolUse"), guarded);
    assert_eq!(runs_of(&client, "Stop")[0], (Blocked, 1, "Run the tests".into()));
    assert!(!folder.join("unasked").exists());
    client.assert_all_was_understood();
}

/// Its thread is let go at once, as on a link so slow that Codex is ready before the window.
#[tokio::test]
async fn a_session_that_is_shown_late_still_names_the_hooks_that_do_not_run() {
    let scratch = Scratch::new();
    scratch.add_hooks(&[("Stop", "true")], 0).await;
    let (client, _) = Client::open(&scratch, &scratch.workspace("app")).await;
    let session = client.engine().new_session(client.workspace()).await.unwrap();
    client.until_session(session, |it| it.thread.is_some()).await;
    client.show_session(session).await.unwrap();
    client.until_shown(session).await;
    client.until_warned("Stop: true", 1).await;
}
