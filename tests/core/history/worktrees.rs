//! Sessions in worktrees, with real git.

use std::fs::read_to_string;
use std::path::PathBuf;

use lectern_codex::Access;
use lectern_model::BlockState::{Failed, Interrupted, Running};
use lectern_model::ForkPoint;
use lectern_model::Hindrance::RootGone;
use lectern_tests::*;

use crate::client::Client;

on_both_versions!(two_worktrees_edit_one_file_and_are_applied_in_turn);

pub async fn worktree(client: &Client, branch: &str, setup: &str) -> (SessionId, PathBuf) {
    let made =
        client.new_worktree_session(client.workspace(), branch.into(), "main".into(), setup.into());
    let session = made.await.unwrap();
    client.until_shown(session).await;
    (session, client.until_idle(session).await.worktree.unwrap().root)
}

fn config(scratch: &Scratch) -> String {
    read_to_string(scratch.codex_home().join("config.toml")).unwrap()
}

async fn two_worktrees_edit_one_file_and_are_applied_in_turn(version: Version) {
    let scratch = Scratch::with(version);
    scratch.model.on("top", [edit_file("list.txt", "a", "A")]);
    scratch.model.on("bottom", [edit_file("list.txt", "e", "E")]);
    scratch.model.on("clash", [edit_file("list.txt", "a", "other"), add_file("new.txt", "new\n")]);
    let (folder, before) = (scratch.repository("app"), config(&scratch));
    let list = || read_to_string(folder.join("list.txt")).unwrap();
    write(folder.join("list.txt"), "a\nb\nc\nd\ne\n");
    git(&folder, &["add", "."]);
    git(&folder, &["commit", "--message=List"]);
    let (client, _) = Client::open(&scratch, &folder).await;
    let (top, top_root) = worktree(&client, "top", "").await;
    client.turn(top, "top").await;
    git(&top_root, &["commit", "--all", "--message=Top"]);
    let (bottom, _) = worktree(&client, "bottom", "").await;
    client.turn(bottom, "hello").await;
    scratch.until_one_codex().await;
    let client = client.restart(&scratch).await;
    client.turn(bottom, "bottom").await;
    assert_eq!(list(), "a\nb\nc\nd\ne\n");

    for session in [top, bottom] {
        assert_eq!(client.preview_apply(session).await.unwrap().files[0].path, "list.txt");
        client.apply_worktree(session).await.unwrap();
    }
    assert_eq!(list(), "A\nb\nc\nd\nE\n");
    client.turn(bottom, "clash").await;
    assert_eq!(client.preview_apply(bottom).await.unwrap().conflicts, ["list.txt"]);
    assert!(client.apply_worktree(bottom).await.unwrap_err().message.contains("list.txt"));
    assert!(list() == "A\nb\nc\nd\nE\n" && !folder.join("new.txt").exists());
    assert_eq!(config(&scratch), before);
}

#[tokio::test]
async fn a_worktree_has_the_access_of_its_workspace() {
    for (mode, trust, access) in [
        (Some("read-only"), None, Access::ReadOnly),
        (None, None, Access::ReadOnly),
        (None, Some("trusted"), Access::Workspace),
    ] {
        let scratch = Scratch::new();
        scratch.model.on("make", [command("touch made")]);
        let folder = scratch.repository("app");
        scratch.configure("sandbox_mode", mode);
        scratch.configure(&format!("projects.{folder:?}.trust_level"), trust);
        let before = config(&scratch);
        let (client, plain) = Client::open(&scratch, &folder).await;
        let own = client.until_session(plain, |it| it.setup.is_some()).await.setup.unwrap();
        let (session, root) = worktree(&client, "side", "").await;
        client.turn(session, "make").await;
        let applied = client.until_idle(session).await.setup.unwrap();
        assert_eq!((own.access, applied.access), (access, access));
        assert_eq!(root.join("made").exists(), access == Access::Workspace);
        assert_eq!(config(&scratch), before);
    }
}

#[tokio::test]
async fn a_fork_shares_the_worktree_and_undo_works_there() {
    let scratch = Scratch::new();
    scratch.model.on("make", [command("touch made")]);
    let (folder, before) = (scratch.repository("app"), config(&scratch));
    let (client, _) = Client::open(&scratch, &folder).await;
    let (session, root) = worktree(&client, "side", "").await;
    client.turn(session, "hello").await;
    let fork = client.fork(session, ForkPoint::End).await.unwrap();
    client.until_shown(fork).await;
    client.turn(fork, "make").await;
    assert!(root.join("made").exists() && !folder.join("made").exists());
    assert_eq!(config(&scratch), before);
    assert_eq!(client.worktree_leftovers(fork).await, Ok(None));

    let all = lectern_model::UndoTarget::TurnsAfter { block: BlockId(0) };
    let undo = client.preview_undo(fork, all).await.unwrap();
    client.confirm_undo(undo.id, vec!["made".into()]).await.unwrap();
    assert!(!root.join("made").exists());
}

#[tokio::test]
async fn the_set_up_comes_before_the_first_message_and_can_be_stopped() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    for (file, text) in [(".gitignore", ".env"), (".worktreeinclude", ".env"), (".env", "KEY=1")] {
        write(folder.join(file), text);
    }
    let (client, _) = Client::open(&scratch, &folder).await;
    let (session, _) = worktree(&client, "slow", "cat .env && echo; sleep 987 & wait").await;
    client.block("command", Running).await;
    client.send(session, "hello".into()).await.unwrap();
    let is_child = |it: &Process| it.command == "sleep 987";
    eventually("the child", async || scratch.processes("").iter().any(is_child)).await;
    eventually("its output", async || client.lines().await[0] == "command Running: KEY=1").await;
    assert!(scratch.model.requests().is_empty());
    client.stop_setup(session).await.unwrap();
    client.block("command", Interrupted).await;
    client.until_said(&["hello", "echo: hello"]).await;
    assert_eq!(client.lines().await[0], "command Interrupted: KEY=1");
    eventually("its end", async || scratch.processes("sleep 987").is_empty()).await;

    worktree(&client, "broken", "no-such-program").await;
    client.block("command", Failed).await;
    assert_eq!(client.worktree_offer(client.workspace()).await.unwrap().setup, "no-such-program");
}

#[tokio::test]
async fn a_worktree_deleted_outside_is_said_to_be_gone_and_can_be_made_again() {
    let scratch = Scratch::new();
    scratch.model.on("make", [command("touch made")]);
    let (client, _) = Client::open(&scratch, &scratch.repository("app")).await;
    let (session, root) = worktree(&client, "side", "").await;
    client.turn(session, "hello").await;
    client.list_folder(session, String::new(), false).await.unwrap();
    std::fs::remove_dir_all(&root).unwrap();
    client.until_hindered(session, Some(RootGone)).await;
    client.turn(session, "make").await;

    client.restore_worktree(session).await.unwrap();
    client.retry_message(client.block("user", Failed).await.0).await.unwrap();
    client.until_said(&["hello", "echo: hello", "make", "Done."]).await;
    client.until_idle(session).await;
    assert!(client.remove_worktree(session, Default::default()).await.is_err());
    let named = client.worktree_leftovers(session).await.unwrap().unwrap();
    assert_eq!(named.uncommitted, ["made"]);
    client.remove_worktree(session, named).await.unwrap();
    assert!(!root.exists());
}

#[tokio::test]
#[ignore = "mounts a file system"]
async fn what_does_not_fit_on_the_disk_is_not_applied() {
    let scratch = Scratch::new();
    let disk = Disk::mount(&scratch.workspace("disk"));
    let folder = scratch.repository("disk/app");
    let (client, _) = Client::open(&scratch, &folder).await;
    let (branch, base) = ("side".into(), "main".into());
    let side =
        client.new_worktree_session(client.workspace(), branch, base, "".into()).await.unwrap();
    let root = client.until_session(side, |_| true).await.worktree.unwrap().root;
    let long = "A line.\n".repeat(100_000);
    write(root.join("README.md"), &long);
    client.preview_apply(side).await.unwrap();
    let readme = || read_to_string(folder.join("README.md")).unwrap();

    disk.fill(200_000);
    assert!(client.apply_worktree(side).await.unwrap_err().message.contains("too full"));
    assert_eq!(readme(), "# disk/app\n");
    disk.free();
    client.apply_worktree(side).await.unwrap();
    assert!(readme() == long);
}
