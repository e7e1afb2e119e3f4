//! A check can do what the agent can, and no more unless the user says so.

use std::net::TcpListener;
use std::path::Path;

use lectern_codex::Access;
use lectern_model::CheckState::NotRun;
use lectern_model::{Check, Choice};
use lectern_tests::*;

use super::line;
use crate::client::Client;

on_both_versions!(a_check_is_denied_what_the_agent_is);

/// A line that prints the name of each of these that succeeds, between brackets.
fn trying(attempts: &[(&str, String)]) -> String {
    let each =
        attempts.iter().map(|(name, it)| format!("({it}) >/dev/null 2>&1 && printf ' {name}';"));
    format!("printf 'can ['; {} echo ' ]'", String::from_iter(each))
}

fn append_to(path: &Path) -> String {
    format!("echo x >> {}", path.display())
}

/// Checks that the agent and then the check can do just these.
async fn both_can(client: &Client, scratch: &Scratch, session: SessionId, tried: &str, can: &str) {
    let (message, can) =
        (format!("try {};", scratch.model.requests().len()), format!("can [{can} ]"));
    scratch.model.on(&message, [command(tried)]);
    client.set_check(session, None).await.unwrap();
    client.work(session, &message).await;
    let results = scratch.model.request(&message).await.tool_results().concat();
    assert!(results.contains(&can), "the agent: {results}");
    client.set_check(session, Some(line(tried))).await.unwrap();
    assert_eq!(client.check(session).await.1.trim(), can);
}

async fn choose(client: &Client, session: SessionId, access: Access) {
    let choice = Choice::Access { id: access.profile_id().into(), lifts: Vec::new() };
    client.choose(session, choice).await.unwrap();
}

async fn a_check_is_denied_what_the_agent_is(version: Version) {
    let scratch = Scratch::with(version);
    scratch.keep_local();
    let (root, cache) = (scratch.repository("app"), scratch.workspace("cache"));
    scratch.configure("sandbox_workspace_write.writable_roots", vec![cache.to_str().unwrap()]);
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let tried = trying(&[
        ("inside", append_to(Path::new("made"))),
        ("cache", append_to(&cache.join("made"))),
        ("outside", append_to(&scratch.root().join("made"))),
        ("network", format!("echo > /dev/tcp/127.0.0.1/{port}")),
    ]);
    let (client, session) = Client::open(&scratch, &root).await;
    both_can(&client, &scratch, session, &tried, " inside cache").await;
    choose(&client, session, Access::ReadOnly).await;
    both_can(&client, &scratch, session, &tried, "").await;

    client.set_check(session, Some(Check { unsandboxed: true, ..line(&tried) })).await.unwrap();
    assert_eq!(client.check(session).await.1, "can [ inside cache outside network ]\n");
    choose(&client, session, Access::Full).await;
    both_can(&client, &scratch, session, &tried, " inside cache outside network").await;
}

#[tokio::test]
async fn a_profile_holds_in_a_worktree_and_a_sandbox_that_cannot_start_runs_nothing() {
    let scratch = Scratch::new();
    let (root, library) = (scratch.repository("app"), scratch.workspace("library"));
    write(root.join("keys/secret"), "hidden");
    commit_all(&root, "Keys");
    scratch.deny(&root.join("keys")).configure("shell_environment_policy.inherit", "core");
    let (client, _) = Client::open(&scratch, &root).await;
    let made = client.new_worktree_session(
        client.workspace(),
        "task".into(),
        "main".into(),
        String::new(),
    );
    let session = made.await.unwrap();
    client.until_shown(session).await;
    let worktree = client.until_idle(session).await.worktree.unwrap().root;
    write(worktree.join("keys/secret"), "hidden");
    client.add_folder(session, library.to_string_lossy().into()).await.unwrap();
    let tried = trying(&[
        ("inside", append_to(Path::new("made"))),
        ("library", append_to(&library.join("made"))),
        ("workspace", append_to(&root.join("made"))),
        ("copy", "cat keys/secret".into()),
        ("original", format!("cat {}/keys/secret", root.display())),
        ("port", "test $LECTERN_PORT -ge 20000".into()),
    ]);
    both_can(&client, &scratch, session, &tried, " inside library port").await;
    choose(&client, session, Access::ReadOnly).await;
    both_can(&client, &scratch, session, &tried, " port").await;

    // A launcher of the user's that starts the server, and none of Codex's other commands.
    let launcher = r#"test "$1" = app-server && exec "$0" "$1"; echo only the server >&2; exit 9"#;
    let args =
        vec!["-c".to_owned(), launcher.into(), scratch.version.command(), "app-server".into()];
    scratch.set("backend_command", "sh").set("backend_args", args);
    client.restart_backend(client.workspace()).await.unwrap();
    client.set_check(session, Some(line("touch ran"))).await.unwrap();
    let (state, output) = client.check(session).await;
    assert!(state == NotRun && output.contains("did not start: only the server"), "{output}");
    assert!(!worktree.join("ran").exists());
}
