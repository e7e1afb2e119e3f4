//! Files and folders that the system denies to an ordinary user.

use std::fs;

use lectern_config::{Home, SettingValue};
use lectern_model::{Code, UndoTarget};
use lectern_store::Store;
use lectern_tests::*;

use crate::client::Client;

const DENIED: &str = "Permission denied";

#[tokio::test]
async fn an_undo_names_what_it_could_not_read_or_write_and_does_the_rest() {
    if passed_as_ordinary_user() {
        return;
    }
    let scratch = Scratch::new();
    scratch.keep_local();
    let root = scratch.workspace("app");
    let files = ["open", "locked/inner", "secret", "closed/note"];
    files.iter().for_each(|file| write(root.join(file), format!("old {file}\n")));
    ["secret", "closed"].iter().for_each(|name| set_mode(root.join(name), 0o000));
    scratch.model.on("work", [command("echo new | tee open locked/inner; unlink secret")]);
    let (client, session) = Client::open(&scratch, &root).await;
    client.turn(session, "work").await;
    let block = client.last_turn_changes(session).await.unwrap().unwrap();
    let undo = async || {
        let preview = client.preview_undo(session, UndoTarget::Block { block }).await.unwrap();
        let paths = preview.files.into_iter().map(|file| file.path).collect();
        client.confirm_undo(preview.id, paths).await.unwrap()
    };

    set_mode(root.join("locked"), 0o555);
    let report = undo().await;
    ["locked", "closed"].iter().for_each(|name| set_mode(root.join(name), 0o755));
    assert_eq!(report.files, ["open"]);
    let ([kept], [gone]) = (&report.untouched[..], &report.gone[..]) else { panic!("{report:?}") };
    assert_eq!(format!("{} {:?}", kept.path, kept.why), "locked/inner Failed");
    assert!(kept.detail.as_ref().unwrap().contains(DENIED), "{kept:?}");
    assert_eq!(format!("{} {:?}", gone.path, gone.why), "secret Unreadable");

    assert_eq!(undo().await.files, ["locked/inner"]);
    for file in ["open", "locked/inner", "closed/note"] {
        assert_eq!(fs::read_to_string(root.join(file)).unwrap(), format!("old {file}\n"));
    }
}

#[tokio::test]
async fn a_store_that_is_denied_is_named_loses_nothing_and_is_not_taken_for_damaged() {
    if passed_as_ordinary_user() {
        return;
    }
    let scratch = Scratch::new();
    scratch.keep_local();
    let (store, answer) = (Home::within(&scratch.lectern_home()).store(), "word ".repeat(2000));
    scratch.model.on("long", [say(&answer)]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let folder = store.join(format!("sessions/{session}"));
    fs::create_dir_all(&folder).unwrap();
    set_mode(&folder, 0o500);
    client.turn(session, "long").await;
    let warning = client.until_store_warning(true).await;
    set_mode(&folder, 0o700);
    assert!(warning.to_string().contains(DENIED), "{warning}");
    client.until_store_warning(false).await;
    client.quit().await.unwrap();

    for (name, mode) in [("format.json", 0o000), ("db/db", 0o000), ("db/db", 0o400), ("", 0o500)] {
        let usual = if name.is_empty() { 0o700 } else { 0o600 };
        set_mode(store.join(name), mode);
        let refusal = Store::open_or_rebuild(&store).err();
        set_mode(store.join(name), usual);
        let refusal = refusal.unwrap_or_else(|| panic!("it opened with {name:?} at {mode:o}"));
        assert!(refusal.code == Code::Store && refusal.message.contains(DENIED), "{refusal}");
    }
    let client = Client::start(&scratch).await;
    assert!(client.until_store_warning(false).await.is_null(), "it was rebuilt");
    client.until_said(&["long", answer.trim()]).await;
}

#[tokio::test]
async fn settings_that_cannot_be_read_or_replaced_are_named_and_left_as_they_are() {
    if passed_as_ordinary_user() {
        return;
    }
    let scratch = Scratch::new();
    scratch.keep_local();
    let (folder, client) = (scratch.lectern_home(), Client::start(&scratch).await);
    let file = Home::within(&folder).settings;
    let before = fs::read(&file).unwrap();
    let change =
        async || client.set_setting("theme".into(), SettingValue::Text("dark".into())).await;
    for (path, mode, usual) in [(&file, 0o000, 0o600), (&folder, 0o500, 0o700)] {
        set_mode(path, mode);
        let changed = change().await;
        set_mode(path, usual);
        let refusal = changed.unwrap_err().message;
        assert!(refusal.contains("settings.toml") && refusal.contains(DENIED), "{refusal}");
        assert_eq!(fs::read(&file).unwrap(), before);
    }
    change().await.unwrap();
}
