//! Apply, undo and the set-up, against turns and against quitting.

use std::path::{Path, PathBuf};
use std::time::Duration;

use lectern_model::BlockState::{Done, Interrupted, Running};
use lectern_model::{Content, UndoTarget};
use lectern_tests::*;

use super::worktrees::worktree;
use crate::client::Client;

const FILES: usize = 300;

/// Gives a worktree's session, with files to apply in the folder `sub`.
async fn many_files(client: &Client) -> SessionId {
    let (session, root) = worktree(client, "side", "").await;
    (0..FILES).for_each(|n| write(root.join(format!("sub/{n:03}.txt")), "applied\n"));
    assert_eq!(client.preview_apply(session).await.unwrap().files.len(), FILES);
    session
}

fn applied(folder: &Path) -> usize {
    (0..FILES).filter(|n| folder.join(format!("sub/{n:03}.txt")).exists()).count()
}

/// A repository with a folder `sub`, where an Apply stops half-way.
fn repository(scratch: &Scratch) -> (PathBuf, SlowCheckout) {
    let folder = scratch.repository("app");
    write(folder.join("sub/kept.md"), "Kept\n");
    commit_all(&folder, "Add a folder");
    let slow = SlowCheckout::of(scratch, &folder, "150.txt");
    (folder, slow)
}

#[tokio::test]
async fn a_turn_in_the_workspace_or_in_a_subfolder_waits_for_apply_and_its_undo_spares_the_files() {
    for subfolder in ["", "sub"] {
        let scratch = Scratch::new();
        let (folder, slow) = repository(&scratch);
        let (client, _) = Client::open(&scratch, &folder).await;
        let side = many_files(&client).await;
        let root = folder.join(subfolder);
        let session = client.open_folder(root.clone()).await.unwrap();
        let workspace = client.until_session(session, |_| true).await.workspace;
        let session = client.new_session(workspace).await.unwrap();
        client.until_shown(session).await;

        let gate = Gate::new();
        scratch.model.on("first", [hold(&gate), say("Done.")]);
        client.send(session, "first".into()).await.unwrap();
        gate.reached().await;
        let refusal = client.apply_worktree(side).await.unwrap_err().message;
        assert!(refusal.contains("A turn is running") && refusal.contains("first"), "{refusal}");
        gate.open();
        client.until_said(&["first", "Done."]).await;
        client.until_idle(session).await;

        let gate = Gate::new();
        scratch.model.on("second", [command("touch made"), hold(&gate), say("Done.")]);
        let applying = async {
            client.apply_worktree(side).await.unwrap();
            gate.open();
        };
        let sending = async {
            slow.reached().await;
            client.send(session, "second".into()).await.unwrap();
            // A turn that did not wait would have its first snapshot by the time that it got here.
            let early = tokio::time::timeout(Duration::from_secs(2), gate.reached());
            assert!(early.await.is_err() && applied(&folder) < FILES);
            slow.go_on();
        };
        tokio::join!(applying, sending);

        let (at, Content::TurnChanges { changes }) = client.block("turn-changes", Done).await
        else {
            unreachable!()
        };
        assert_eq!((changes.count, &*changes.files[0].path), (1, "made"));
        let preview = client.preview_undo(session, UndoTarget::Block { block: at.id });
        let preview = preview.await.unwrap();
        let paths = preview.files.into_iter().map(|file| file.path).collect();
        client.confirm_undo(preview.id, paths).await.unwrap();
        assert!(!root.join("made").exists() && applied(&folder) == FILES);
    }
}

#[tokio::test]
async fn the_engine_outlasts_its_last_client_until_an_apply_is_done_and_saved() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let (folder, slow) = repository(&scratch);
    let (client, _) = Client::open(&scratch, &folder).await;
    let side = many_files(&client).await;
    tokio::select! {
        done = client.apply_worktree(side) => panic!("{done:?}"),
        () = slow.reached() => {}
    }
    assert!(client.is_at_work().await.unwrap());
    let mut quitting = std::pin::pin!(client.quit());
    let early = tokio::time::timeout(Duration::from_secs(1), &mut quitting);
    assert!(early.await.is_err());
    slow.go_on();
    quitting.await.unwrap();
    assert_eq!(applied(&folder), FILES);

    let client = Client::start(&scratch).await;
    let notice = Content::Notice { notice: lectern_model::Notice::Applied { files: FILES as u32 } };
    let noted = |seen: &crate::client::Seen| seen.blocks.values().any(|it| it.content == notice);
    client.until("the notice", |seen| noted(seen).then_some(())).await;
}

/// An undo cannot be held up half-way, so here it waits behind an Apply.
#[tokio::test]
async fn the_engine_finishes_an_undo_that_was_confirmed_before_its_last_client_left() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.model.on("make", [command("touch made")]);
    let (folder, slow) = repository(&scratch);
    let (client, session) = Client::open(&scratch, &folder).await;
    client.turn(session, "make").await;
    let block = client.block("turn-changes", Done).await.0.id;
    let preview = client.preview_undo(session, UndoTarget::Block { block }).await.unwrap();
    let side = many_files(&client).await;
    tokio::select! {
        done = client.apply_worktree(side) => panic!("{done:?}"),
        () = slow.reached() => {}
    }
    let listed = client.until("the undo to be listed", |seen| {
        seen.updates.iter().any(|it| it["operations"][1]["kind"] == "undo").then_some(())
    });
    tokio::select! {
        done = client.confirm_undo(preview.id, vec!["made".into()]) => panic!("{done:?}"),
        () = listed => {}
    }
    let socket = lectern_config::Home::within(&scratch.lectern_home()).socket().unwrap();
    let (quit, ()) = tokio::join!(client.quit(), async {
        eventually("the engine to begin closing", async || !socket.exists()).await;
        slow.go_on();
    });
    quit.unwrap();
    assert!(!folder.join("made").exists());

    let client = Client::start(&scratch).await;
    client.until_shown(side).await;
    client.show_session(session).await.unwrap();
    let (_, Content::Undo { report }) = client.block("undo", Done).await else { unreachable!() };
    assert!(report.files == ["made"] && !report.cut);
}

#[tokio::test]
async fn a_set_up_counts_as_work_and_one_that_quitting_cut_short_can_be_run_again() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let (client, _) = Client::open(&scratch, &scratch.repository("app")).await;
    let line = "sh -c 'test -e began || { touch began; exec sleep 986; }; touch ready'";
    let (session, root) = worktree(&client, "side", line).await;
    client.block("command", Running).await;
    eventually("its start", async || root.join("began").exists()).await;
    assert!(client.is_at_work().await.unwrap());
    assert!(client.rerun_setup(session).await.unwrap_err().message.contains("is running"));

    let client = client.restart(&scratch).await;
    eventually("its end", async || scratch.processes("sleep 986").is_empty()).await;
    client.block("command", Interrupted).await;
    client.until_session(session, |it| it.setup_unfinished && !it.setting_up).await;
    client.rerun_setup(session).await.unwrap();
    client.block("command", Done).await;
    client.until_session(session, |it| !it.setup_unfinished && !it.setting_up).await;
    assert!(root.join("ready").exists() && !client.is_at_work().await.unwrap());
}
