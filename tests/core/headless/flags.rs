//! What a run is given: its flags, and its prompt.

use std::path::Path;

use lectern_codex::{Access, Choices};
use lectern_tests::*;

use super::{Host, host, results};
use crate::client::Client;

#[tokio::test]
async fn choices_hold_for_the_session_and_are_no_default() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.workspace("app");
    scratch.model.on("write", [command("touch made")]);
    let args = ["run", "--model", "gpt-5.5", "--effort", "low", "--access", "read-only", "write"];
    host(&scratch, &root, &args).await.is(0, &[]);
    let request = scratch.model.request("write").await;
    assert_eq!((request.model(), request.effort()), ("gpt-5.5", Some("low")));
    assert!(!root.join("made").exists());

    let (client, session) = Client::open(&scratch, &root).await;
    let own = client.until_session(session, |_| true).await;
    assert_eq!(own.choices.access, Some(Access::ReadOnly));
    let new = client.new_session(own.workspace).await.unwrap();
    assert_eq!(client.until_session(new, |_| true).await.choices, Choices::default());
}

#[tokio::test]
async fn what_is_refused_sends_nothing_and_leaves_no_session() {
    let scratch = Scratch::new();
    let root = scratch.workspace("app");
    let secret = scratch.root().join("secret");
    write(&secret, "hidden");
    scratch.deny(&secret);
    for (args, said) in [
        (&["run", "--access", "full", "look"][..], secret.to_str().unwrap()),
        (&["run", "/prompts:absent"], "absent"),
        (&["run", "--model", " ", "hi"], "Type a name"),
        (&["run", "--cwd", "absent", "hi"], "Cannot open absent"),
        (&["run", "--worktree", "hi"], "repository"),
        (&["run", "-"], "The message is empty"),
        (&["run", "--session", "99", "hi"], "No session 99"),
        (&["stop", "99"], "No session 99"),
        (&["undo", "99"], "No session 99"),
    ] {
        assert_eq!(host(&scratch, &root, args).await.is(1, &[said]).stdout, "");
    }
    let long = "x".repeat(5 * lectern_codex::MAX_MESSAGE_CHARS);
    Host::with_input(&scratch, &root, &["run", "-"], &long).ended().await.is(1, &["at most"]);
    assert!(scratch.model.requests().is_empty());
    assert_eq!(host(&scratch, &root, &["sessions"]).await.is(0, &[]).stdout, "");

    scratch.model.on("look", [command(format!("cat {}; echo looked", secret.display()))]);
    host(&scratch, &root, &["run", "--access", "workspace", "look"]).await.is(0, &[]);
    let seen = results(&scratch, "look").await;
    assert!(seen.contains("looked") && !seen.contains("hidden"), "{seen}");
}

#[tokio::test]
async fn a_prompt_is_expanded_and_a_false_mention_goes_as_typed() {
    let scratch = Scratch::new();
    let root = scratch.repository("app");
    write(scratch.codex_home().join("prompts/tidy.md"), "Tidy up $ARGUMENTS");
    let run = host(&scratch, &root, &["run", "/prompts:tidy @README.md @src/absent.rs"]).await;
    run.is(0, &["Sent @src/absent.rs as it is."]);
    assert_eq!(scratch.model.request("Tidy").await.prompt(), "Tidy up @README.md @src/absent.rs");
}

#[tokio::test]
async fn a_worktree_is_set_up_first_and_takes_the_changes() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.repository("app");
    let (client, session) = Client::open(&scratch, &root).await;
    let workspace = client.until_session(session, |_| true).await.workspace;
    let made =
        client.new_worktree_session(workspace, "first".into(), "main".into(), "touch ready".into());
    made.await.unwrap();

    scratch.model.on("copy", [command("cp ready made")]);
    let run = host(&scratch, &root, &["run", "--worktree", "--json", "copy"]).await;
    let outcome = run.is(0, &["on the branch lectern/1, from main", "$ touch ready"]).json();
    let worktree = Path::new(outcome["root"].as_str().unwrap());
    assert!(worktree.join("made").exists() && !root.join("made").exists());
    assert_eq!(outcome["changes"], serde_json::json!([{"path": "made", "kind": "created"}]));

    let id = outcome["session"].to_string();
    host(&scratch, &root, &["run", "--session", &id, "--cwd", "..", "hi"])
        .await
        .is(1, &["works in"]);
    host(&scratch, &root, &["undo", &id, "--yes"]).await.is(0, &[]);
    assert!(!worktree.join("made").exists());
}
