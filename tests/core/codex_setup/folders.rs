//! A second folder in a session: Codex writes there, and links and undo follow.

use lectern_model::BlockState::Done;
use lectern_model::{ChangeScope, Content, UndoTarget};
use lectern_tests::*;
use serde_json::{Value, json};

use crate::client::Client;

async fn undo(client: &Client, session: SessionId, target: UndoTarget) {
    let preview = client.preview_undo(session, target).await.unwrap();
    let paths = preview.files.into_iter().map(|file| file.path).collect();
    client.confirm_undo(preview.id, paths).await.unwrap();
}

#[tokio::test]
async fn an_added_folder_is_written_linked_and_undone_until_it_is_removed() {
    let scratch = Scratch::new();
    let (root, shared) = (scratch.repository("app"), scratch.repository("shared"));
    write(shared.join("src/dates.rs"), "one\ntwo\n");
    write(shared.join("keys"), "not for the agent");
    scratch.deny(&scratch.workspace("secret"));
    scratch.configure("permissions.mine.filesystem.\":workspace_roots\".keys", "deny");
    scratch
        .model
        .on("edit", [command("for it in . ../shared; do echo More >> $it/README.md; done")]);
    let read = || [&root, &shared].map(|it| std::fs::read_to_string(it.join("README.md")).unwrap());
    let (client, session) = Client::open(&scratch, &root).await;
    let resolve = async |client: &Client, path: &str| -> Value {
        let text = format!("See {path}:2");
        let runs = json!({"session": session, "runs": [{"text": text, "context": "prose"}]});
        let pieces = client.call("link_runs", runs).await.unwrap();
        let reference = &pieces[0][1]["reference"];
        let args = json!({"session": session, "reference": reference, "hover": false});
        client.call("resolve_link", args).await.unwrap()
    };
    assert_eq!(resolve(&client, "../shared/src/dates.rs").await["error"]["code"], "OUT_OF_ROOT");

    for refused in ["missing", ".", ".."] {
        client.add_folder(session, refused.into()).await.unwrap_err();
    }
    client.add_folder(session, "../shared".into()).await.unwrap();
    let report = client.access_report(session).await.unwrap();
    assert!(report.writes.contains(&report.added_folders[0]), "{report:?}");
    let file = shared.join("src/dates.rs");
    for written in ["../shared/src/dates.rs", "src/dates.rs", "dates.rs", file.to_str().unwrap()] {
        // A search gives up on an index that is still being made.
        eventually(written, async || {
            let resolved = resolve(&client, written).await;
            if resolved["matches"][0]["relativePath"] == json!(file) {
                Ok(())
            } else {
                Err(resolved)
            }
        })
        .await;
    }

    client.turn(session, "edit").await;
    let (block, changes) = client
        .until("the added folder's changes", |seen| {
            seen.blocks.values().find_map(|block| match &block.content {
                Content::TurnChanges { changes } if changes.folder.is_some() => {
                    Some((block.id, changes.clone()))
                }
                _ => None,
            })
        })
        .await;
    let path = shared.join("README.md").to_string_lossy().into_owned();
    assert_eq!((changes.count, &changes.files[0].path), (1, &path));
    assert_eq!(read(), ["# app\nMore\n", "# shared\nMore\n"]);
    let denied = client.denied_paths(session).await.unwrap();
    assert!(denied.contains(&shared.join("keys").to_string_lossy().into()), "{denied:?}");

    undo(&client, session, UndoTarget::Block { block }).await;
    assert_eq!(read(), ["# app\nMore\n", "# shared\n"]);
    undo(&client, session, UndoTarget::Block { block: client.block("undo", Done).await.0.id })
        .await;
    assert_eq!(read(), ["# app\nMore\n", "# shared\nMore\n"]);
    let list = client.open_changes(session, ChangeScope::Turn { block }).await.unwrap().id;
    let one_file = UndoTarget::Listed { list, path: path.clone(), hunk: None, redo: false };
    undo(&client, session, one_file).await;
    assert_eq!(read(), ["# app\nMore\n", "# shared\n"]);
    assert_eq!(client.undone_changes(list, false).await.unwrap()[0].path, path);

    // Codex remembers a thread's folders through a restart.
    client.remove_folder(session, report.added_folders[0].clone()).await.unwrap();
    let client = client.restart(&scratch).await;
    client.turn(session, "edit again").await;
    assert_eq!(read(), ["# app\nMore\nMore\n", "# shared\n"]);
}
