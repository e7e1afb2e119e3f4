//! What a session's row says: its title, and how much it has changed.

use lectern_model::{BlockState, ChangeSize, UndoTarget};
use lectern_tests::*;

use crate::client::Client;

const ASKED: &str = "Suggest a title";

#[tokio::test]
async fn a_title_is_the_first_topic_and_only_a_setting_has_codex_replace_it() {
    let scratch = Scratch::new();
    scratch.model.on(ASKED, [say("Login retries")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let title = async || client.until_idle(session).await.title.unwrap();
    client.turn(session, "Hello!").await;
    assert_eq!(title().await, "Hello!");
    client.turn(session, "Please can you fix the login? Thanks").await;
    client.turn(session, "and the logout").await;
    assert_eq!(title().await, "Fix the login");
    assert!(scratch.model.requests().iter().all(|it| !it.prompt().contains(ASKED)));

    scratch.set("suggest_titles", true);
    let workspace = client.until_idle(session).await.workspace;
    let second = client.new_session(workspace).await.unwrap();
    client.send(second, "retry a failed login".into()).await.unwrap();
    client.until_session(second, |it| it.title.as_deref() == Some("Login retries")).await;
    let asked = scratch.model.request("<user>\nretry a failed login").await.prompt();
    assert!(asked.contains("differ from these titles:\n"), "{asked}");

    let gate = Gate::new();
    scratch.model.on(ASKED, [hold(&gate), say("Too late")]);
    let (suggested, ()) = tokio::join!(client.suggest_title(second), async {
        gate.reached().await;
        client.rename_session(second, "Mine".into()).await.unwrap();
        gate.open();
    });
    suggested.unwrap();
    assert_eq!(client.listed_session(second).await.unwrap().title.unwrap(), "Mine");
}

#[tokio::test]
async fn the_size_of_a_change_is_net_leaves_out_other_files_and_follows_an_undo() {
    let scratch = Scratch::new();
    let folder = scratch.repository("app");
    scratch.model.on("first", [add_file("a.txt", "1\n2\n3\n")]);
    scratch
        .model
        .on("second", [edit_file("a.txt", "2", "two"), edit_file("README.md", "# app", "#")]);
    let (client, session) = Client::open(&scratch, &folder).await;
    let until = async |files, added, removed| {
        let size = Some(ChangeSize { files, added, removed });
        client.until_session(session, |it| it.changed == size).await;
    };
    client.turn(session, "first").await;
    until(1, 3, 0).await;
    write(folder.join("mine.txt"), "The user's own\n");
    client.turn(session, "second").await;
    until(2, 4, 1).await;

    let block = client.last_turn_changes(session).await.unwrap().unwrap();
    let preview = client.preview_undo(session, UndoTarget::Block { block }).await.unwrap();
    let paths = preview.files.into_iter().map(|file| file.path).collect();
    client.confirm_undo(preview.id, paths).await.unwrap();
    client.block("undo", BlockState::Done).await;
    until(1, 3, 0).await;
}
