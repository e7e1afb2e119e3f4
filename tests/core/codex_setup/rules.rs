//! Taking back an "Always allow", trusting a hook, and the default access.

use lectern_codex::Answer::{Always, Decline};
use lectern_codex::setup::{ConfigLayer, FolderTrust, HookTrust, RuleDecision, RuleKind};
use lectern_codex::{Answer, HookStatus};
use lectern_model::BlockState::Waiting;
use lectern_tests::*;

use super::config_of;
use crate::client::Client;

on_both_versions!(after_a_revoke_codex_asks_again);

const MINE: &str = "# Mine\r\nfor tool in [\"dd\"]:\r\n    prefix_rule(pattern=[tool], decision=\"forbidden\")\r\n";

/// Sends a message, whose turn has to ask.
async fn asked(client: &Client, session: SessionId, message: &str, answer: Answer) {
    client.send(session, message.into()).await.unwrap();
    let (at, _) = client.block("approval", Waiting).await;
    client.answer(at, answer).await.unwrap();
    client.until_idle(session).await;
}

async fn after_a_revoke_codex_asks_again(version: Version) {
    let scratch = Scratch::with(version);
    let (file, made) =
        (scratch.codex_home().join("rules/default.rules"), scratch.root().join("made"));
    write(&file, MINE);
    let line = format!("touch {}", made.display());
    scratch.model.on("mark", [escalated_command(&line, "It is outside")]);
    let (client, first) = Client::open(&scratch, &scratch.workspace("app")).await;
    asked(&client, first, "mark 1", Always).await;
    std::fs::remove_file(&made).unwrap();
    // Another workspace has another Codex, which has read the rule too.
    let second = client.open_folder(scratch.workspace("other")).await.unwrap();
    client.until_shown(second).await;
    client.turn(second, "mark 2").await;
    std::fs::remove_file(&made).unwrap();

    let listed = client.rules(first).await.unwrap();
    let [computed, allowed] = &listed.files[0].rules[..] else { panic!("{listed:?}") };
    assert_eq!(
        (computed.kind, &allowed.subject, listed.problem),
        (RuleKind::Computed, &line, None)
    );
    let decisions = async || {
        let checks = client.check_rules(first, format!("{line} && dd -h | ls")).await.unwrap();
        Vec::from_iter(checks.into_iter().map(|check| check.decision))
    };
    assert_eq!(decisions().await, [Some(RuleDecision::Allow), Some(RuleDecision::Deny), None]);

    let path = &listed.files[0].path;
    client.revoke_rule(first, path.clone(), computed.clone()).await.unwrap_err();
    client.revoke_rule(first, path.clone(), allowed.clone()).await.unwrap();
    let again = client.revoke_rule(first, path.clone(), allowed.clone()).await.unwrap_err();
    assert!(again.message.contains("changed meanwhile"), "{again}");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), MINE);
    assert_eq!(decisions().await, [None, Some(RuleDecision::Deny), None]);
    for session in [second, first] {
        client.show_session(session).await.unwrap();
        client.until_shown(session).await;
        asked(&client, session, "mark 3", Decline).await;
    }
    assert!(!made.exists());

    write(file.with_file_name("broken.rules"), "prefix_rule(pattern=[");
    assert!(client.rules(first).await.unwrap().problem.unwrap().contains("broken.rules"));
}

#[tokio::test]
async fn a_tool_that_was_always_allowed_asks_again() {
    let scratch = Scratch::new();
    scratch.add_mcp_server().model.on("write", [mcp("write", "a")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    asked(&client, session, "write 1", Always).await;
    client.turn(session, "write 2").await;
    let approval = client.rules(session).await.unwrap().tools.remove(0);
    assert_eq!((approval.server.as_str(), approval.tool.as_deref()), ("demo", Some("write")));
    client.revoke_tool_approval(session, approval.key).await.unwrap();
    asked(&client, session, "write 3", Decline).await;
}

#[tokio::test]
async fn a_hook_runs_once_the_command_that_was_seen_is_trusted() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("app");
    scratch.add_hooks(&[("UserPromptSubmit", "cat >/dev/null")], 0).await;
    let (client, session) = Client::open(&scratch, &folder).await;
    let only = async || client.hooks(session).await.unwrap().hooks.remove(0);
    let seen = only().await;
    let line = "cat >/dev/null; touch ran; exit 1";
    scratch.add_hooks(&[("UserPromptSubmit", line)], 0).await;
    client.trust_hook(session, seen.key, seen.hash).await.unwrap_err();
    client.turn(session, "one").await;
    assert!(!folder.join("ran").exists());

    let hook = only().await;
    assert_eq!(
        (hook.command.as_str(), hook.trust, hook.last_run),
        (line, HookTrust::Untrusted, None)
    );
    client.trust_hook(session, hook.key, hook.hash).await.unwrap();
    client.turn(session, "two").await;
    assert!(folder.join("ran").exists());
    let hook = only().await;
    assert_eq!(
        (hook.trust, hook.last_run.unwrap().status),
        (HookTrust::Trusted, HookStatus::Failed)
    );
}

#[tokio::test]
async fn the_default_access_and_the_folders_trust_hold_from_the_next_turn() {
    let scratch = Scratch::new();
    let (folder, secret) = (scratch.repository("my.app"), scratch.workspace("secret"));
    let forbid = r#"prefix_rule(pattern=["touch", "three"], decision="forbidden")"#;
    write(folder.join(".codex/rules/own.rules"), forbid);
    scratch.deny(&secret);
    for name in ["one", "two", "three"] {
        scratch.model.on(name, [command(format!("touch {name}"))]);
    }
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "one").await;
    let report = client.access_report(session).await.unwrap();
    assert_eq!((report.profile.as_str(), report.network), ("mine", false));
    assert_eq!(report.defaults.options[0].lifts, report.denied);
    assert_eq!(report.denied, [secret.to_string_lossy()]);
    assert!(
        report.writes.contains(&folder.to_string_lossy().into()) && folder.join("one").exists()
    );
    assert_eq!(
        (report.default_source.layer, report.trust),
        (ConfigLayer::User, FolderTrust::Undecided)
    );

    let before = config_of(&scratch);
    client.set_default_access(session, "none".into()).await.unwrap_err();
    client.set_default_access(session, ":read-only".into()).await.unwrap();
    assert_eq!(config_of(&scratch), before.replace("= \"mine\"", "= \":read-only\""));
    assert!(client.access_report(session).await.unwrap().writes.is_empty());
    client.turn(session, "two").await;
    assert!(!folder.join("two").exists());

    client.set_default_access(session, "mine".into()).await.unwrap();
    client.turn(session, "hello").await;
    assert!(client.rules(session).await.unwrap().files[0].ignored.is_some());
    for trusted in [true, false] {
        client.set_trust(session, trusted).await.unwrap();
        client.turn(session, "three").await;
        assert_eq!(folder.join("three").exists(), !trusted);
    }
}

#[tokio::test]
async fn trust_that_is_given_during_a_turn_holds_from_the_next_and_in_the_users_own_worktree() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.keep_local();
    let (folder, linked) = (scratch.repository("app"), scratch.root().join("linked"));
    let forbid = r#"prefix_rule(pattern=["touch", "made"], decision="forbidden")"#;
    write(folder.join(".codex/rules/own.rules"), forbid);
    write(folder.join(".codex/config.toml"), "model_reasoning_effort = \"high\"\n");
    scratch.model.on("first", [hold(&gate), say("Done.")]).on("make", [command("touch made")]);
    let (client, session) = Client::open(&scratch, &folder).await;
    let trust = async {
        gate.reached().await;
        client.trust_folder(client.block("notice", Waiting).await.0).await.unwrap();
        gate.open();
    };
    tokio::join!(client.turn(session, "first"), trust);
    client.turn(session, "make").await;
    assert!(!folder.join("made").exists());

    git(&folder, &["worktree", "add", linked.to_str().unwrap()]);
    let other = client.engine().add_workspace(linked.to_str().unwrap().into()).await.unwrap();
    let report = client.access_report(client.new_session(other).await.unwrap()).await.unwrap();
    assert_eq!((report.trust, &*report.folder), (FolderTrust::Trusted, folder.to_str().unwrap()));
}
