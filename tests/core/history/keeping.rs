//! Deleting a session, and following a folder that has moved.

use lectern_model::Hindrance::RootGone;
use lectern_model::{SearchFilter, WorkspaceLines};
use lectern_tests::*;

use crate::client::Client;

on_both_versions!(a_moved_workspace_takes_its_threads_along);

#[tokio::test]
async fn a_deleted_session_leaves_nothing_and_stays_hidden() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.model.on("zebra", [command("seq 5000")]);
    let (client, closed) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(closed, "kept").await;
    let session = client.new_session(client.workspace()).await.unwrap();
    client.until_shown(session).await;
    client.turn(session, "zebra").await;
    let (output, _) = client.block("command", lectern_model::BlockState::Done).await;
    let folder = scratch.lectern_home().join(format!("data/store/sessions/{session}"));
    let finds = async |client: &Client| {
        let found =
            client.engine().search_sessions("zebra".into(), SearchFilter::default(), 10).await;
        found.unwrap().groups.len()
    };
    eventually("the index", async || finds(&client).await == 1 && folder.exists()).await;

    client.close_session(closed).await.unwrap();
    client.delete_session(session).await.unwrap();
    client.quit().await.unwrap();
    let store = lectern_store::Store::open(&scratch.lectern_home().join("data/store"));
    assert!(store.unwrap().unread(output).unwrap().is_none());
    let backup = std::fs::read_to_string(scratch.lectern_home().join("data/store/backup.jsonl"));
    assert!(!folder.exists() && !backup.unwrap().contains("zebra"));
    let client = Client::start(&scratch).await;
    assert_eq!(finds(&client).await, 0);
    assert_eq!(client.listed_titles().await, [""; 0]);
    assert_eq!(client.new_session(client.workspace()).await, Ok(session.next()));
}

async fn a_moved_workspace_takes_its_threads_along(version: Version) {
    let scratch = Scratch::with(version);
    scratch.keep_local();
    scratch.model.on("make", [command("touch made")]);
    let (old, new) = (scratch.repository("app"), scratch.root().join("projects/moved"));
    let (client, session) = Client::open(&scratch, &old).await;
    client.turn(session, "first").await;
    let (branch, base) = ("side".into(), "main".into());
    let side =
        client.new_worktree_session(client.workspace(), branch, base, "".into()).await.unwrap();
    client.switch_to(session).await;
    client.quit().await.unwrap();
    std::fs::rename(&old, &new).unwrap();

    let client = Client::start(&scratch).await;
    client.until_hindered(session, Some(RootGone)).await;
    // The user may well have opened the new place first.
    let opened = client.open_folder(new.clone()).await.unwrap();
    let twin = client.until_session(opened, |_| true).await.workspace;
    let lines = WorkspaceLines { setup: "npm ci".into(), actions: Vec::new() };
    client.set_workspace_lines(twin, lines).await.unwrap();
    eventually("the move", async || {
        client.move_workspace(client.workspace(), new.clone()).await.is_ok()
    })
    .await;
    client.switch_to(session).await;
    client.until_hindered(session, None).await;
    client.turn(session, "make").await;
    assert!(new.join("made").exists());
    assert_eq!(scratch.model.request("make").await.messages("user"), ["first", "make"]);
    assert!(client.preview_apply(side).await.unwrap().files.is_empty());
    let workspace = client.workspace();
    assert_eq!(client.workspace_lines(workspace).await.unwrap().setup, "npm ci");
    assert!(client.seen(|seen| seen.sessions.values().all(|it| it.workspace == workspace)));
}
