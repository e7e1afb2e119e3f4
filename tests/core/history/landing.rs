//! Bringing worktrees together, with the real Codex.

use std::fs::read_to_string;

use lectern_git::worktree::Transfer::{self, Loose, OneCommit, Undo, Update};
use lectern_git::worktree::{ConflictChoice, Standing};
use lectern_model::{Cancellable, ChangeScope, Code};
use lectern_tests::*;

use super::worktrees::worktree;
use crate::client::Client;

async fn transfer(client: &Client, session: SessionId, transfer: Transfer) {
    client.preview_transfer(session, transfer).await.unwrap();
    client.confirm_transfer(session, transfer, "Land it".into()).await.unwrap();
}

fn repository(scratch: &Scratch) -> std::path::PathBuf {
    let folder = scratch.repository("app");
    git(&folder, &["config", "user.name", "The User"]);
    git(&folder, &["config", "user.email", "user@example.com"]);
    folder
}

#[tokio::test]
async fn the_agent_resolves_what_an_update_left_and_the_landing_then_succeeds() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.model.on("first", [edit_file("README.md", "# app", "# One")]);
    scratch.model.on("second", [edit_file("README.md", "# app", "# Two")]);
    let combine = command("echo '# One and Two' > README.md");
    scratch.model.on("Resolve the conflicts", [hold(&gate), combine]);
    let folder = repository(&scratch);
    write(folder.join("secret.txt"), "sample");
    commit_all(&folder, "Add a sample");
    write(folder.join("secret.txt"), "key");
    scratch.deny(&folder.join("secret.txt"));
    let (client, _) = Client::open(&scratch, &folder).await;
    let (one, _) = worktree(&client, "one", "").await;
    client.turn(one, "first").await;
    let (two, root) = worktree(&client, "two", "").await;
    client.turn(two, "second").await;
    let standings = client.worktree_standings(client.workspace()).await.unwrap();
    let clashes = |it: &Standing| it.overlaps.iter().any(|overlap| overlap.conflicts);
    assert_eq!(standings.iter().map(clashes).collect::<Vec<_>>(), [true, true]);
    let secret = git(&folder, &["hash-object", "secret.txt"]);
    let objects = git(&folder, &["cat-file", "--batch-all-objects", "--batch-check"]);
    assert!(!objects.contains(secret.trim()), "looking for overlaps copied a denied file");

    transfer(&client, one, Loose).await;
    client.preview_transfer(two, Update).await.unwrap();
    assert!(client.apply_worktree(two).await.unwrap_err().message.contains("out of date"));
    write(folder.join("docs/new.md"), "New\n");
    transfer(&client, two, Update).await;
    assert!(root.join("docs/new.md").exists());
    assert_eq!(read_to_string(root.join("secret.txt")).unwrap(), "sample");
    let own = client.changed_files(two, ChangeScope::Session).await.unwrap();
    assert_eq!(own.iter().map(|file| &file.path).collect::<Vec<_>>(), ["README.md"]);
    let client = client.restart(&scratch).await;
    assert_eq!(client.preview_apply(two).await.unwrap().unsettled, ["README.md"]);

    client.resolve_conflicts(two).await.unwrap();
    gate.reached().await;
    let prompt = scratch.model.request("Resolve the conflicts").await.prompt();
    assert!(
        prompt.contains("- `README.md`") && prompt.contains("updated this worktree"),
        "{prompt}"
    );
    let version = client.conflict_lines(two, "README.md".into()).await.unwrap().version;
    let early =
        client.settle_conflict(two, "README.md".into(), version, None, ConflictChoice::Both);
    assert!(early.await.unwrap_err().message.contains("A turn is running"));
    gate.open();
    eventually("its end", async || client.conflicts(two).await.unwrap()[0].is_settled).await;
    client.until_idle(two).await;

    let readme = || read_to_string(folder.join("README.md")).unwrap();
    transfer(&client, two, Loose).await;
    assert_eq!(readme(), "# One and Two\n");
    assert!(
        client.worktree_standings(client.workspace()).await.unwrap().iter().all(|it| it.is_landed)
    );
    transfer(&client, two, Undo).await;
    assert_eq!(readme(), "# One\n");
}

#[tokio::test]
async fn codex_writes_a_landings_message_and_its_hook_is_cancelled_or_sent_to_the_agent() {
    let scratch = Scratch::new();
    let (folder, reached) = (repository(&scratch), scratch.root().join("reached"));
    let (client, _) = Client::open(&scratch, &folder).await;
    let (session, root) = worktree(&client, "side", "").await;
    write(root.join("new.txt"), "new\n");
    let land = async || {
        client.preview_transfer(session, OneCommit).await.unwrap();
        client.confirm_transfer(session, OneCommit, "Land it".into()).await.unwrap_err()
    };

    client.preview_transfer(session, OneCommit).await.unwrap();
    scratch.model.on("new.txt | 1 +", [say("Add a file")]);
    assert_eq!(client.write_landing_message(session).await.unwrap(), "Add a file");

    write_hook(&folder, "pre-commit", &format!("touch '{}'; sleep 983", reached.display()));
    let (error, ()) = tokio::join!(land(), async {
        eventually("the hook", async || reached.exists()).await;
        client.cancel(Cancellable::Transfer { session }).await.unwrap();
    });
    assert_eq!((error.code, &*git(&folder, &["status", "--short"])), (Code::Cancelled, ""));

    write_hook(&folder, "pre-commit", "echo 'new.txt:1: too plain'; exit 1");
    assert!(land().await.message.contains("too plain"));
    client.fix_landing(session).await.unwrap();
    assert!(scratch.model.request("Fix the cause").await.prompt().contains("new.txt:1: too plain"));
}

#[tokio::test]
async fn every_worktree_is_listed_with_what_it_would_lose_even_without_a_session() {
    let scratch = Scratch::new();
    let folder = repository(&scratch);
    let (client, _) = Client::open(&scratch, &folder).await;
    let (kept, kept_root) = worktree(&client, "kept", "").await;
    let (left, left_root) = worktree(&client, "left", "").await;
    write(kept_root.join("landed.txt"), "landed\n");
    transfer(&client, kept, Loose).await;
    write(left_root.join("big.txt"), "A line.\n".repeat(100_000));
    client.delete_session(left).await.unwrap();

    let listed = client.engine().list_worktrees().await.unwrap();
    let listed: Vec<_> = listed.iter().map(|it| (&*it.worktree.branch, &it.sessions[..])).collect();
    assert_eq!(listed, [("kept", &[kept][..]), ("left", &[])]);
    assert!(client.inspect_worktree(client.workspace(), folder.clone()).await.is_err());
    for (root, lost) in [(kept_root, &[][..]), (left_root, &["big.txt"])] {
        let contents = client.inspect_worktree(client.workspace(), root.clone()).await.unwrap();
        assert_eq!(contents.leftovers.unlanded, lost);
        assert!(contents.bytes > 0.0);
        assert!(
            client
                .discard_worktree(client.workspace(), root.clone(), Default::default())
                .await
                .is_err()
        );
        client.discard_worktree(client.workspace(), root, contents.leftovers).await.unwrap();
    }
    assert!(client.engine().list_worktrees().await.unwrap().is_empty());
    assert_eq!(git(&folder, &["for-each-ref", "--format=%(refname)"]), "refs/heads/main\n");
}
