//! A store that is damaged, locked, newer or from an earlier release.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, thread};

use lectern_config::Home;
use lectern_model::BlockState::Done;
use lectern_model::{Code, Draft, ExportFormat, SessionId};
use lectern_store::{Batch, Store};
use lectern_tests::*;
use serde_json::Value;

use crate::client::Client;

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path()).filter(|f| f.is_file());
    files.map(|file| (file.file_name().unwrap().into(), fs::read(&file).unwrap())).collect()
}

/// Gives the store's folder, closed.
async fn one_turn(scratch: &Scratch) -> PathBuf {
    scratch.keep_local();
    let (client, session) = Client::open(scratch, &scratch.workspace("app")).await;
    client.turn(session, "remember me").await;
    client.save_draft(session, Draft { text: "unsent".into(), images: Vec::new() }).await.unwrap();
    client.quit().await.unwrap();
    Home::within(&scratch.lectern_home()).store()
}

async fn is_rebuilt(kind: &str, damage: impl FnOnce(Vec<u8>) -> Vec<u8>) {
    let scratch = Scratch::new();
    scratch.keep_local();
    let folder = one_turn(&scratch).await;
    let file = folder.join("db/db");
    fs::write(&file, damage(fs::read(&file).unwrap())).unwrap();
    let damaged = contents(&folder.join("db"));
    let refusal = Store::open(&folder).err().unwrap();
    assert_eq!(refusal.code, Code::StoreDamaged);
    assert!(refusal.message.contains(kind), "{refusal}");

    let client = Client::start(&scratch).await;
    let session = client.until("the session", |seen| seen.shown).await;
    assert!(client.seen(|seen| {
        seen.updates.iter().any(|u| {
            u["type"] == "storeTrouble"
                && [kind, "cannot be undone"].iter().all(|it| u.to_string().contains(it))
        })
    }));
    let mut folders = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let aside = folders.find(|path| path.to_string_lossy().contains("damaged-")).unwrap();
    assert!(contents(&aside.join("db")) == damaged, "the old bytes were changed");
    assert_eq!(client.until_idle(session).await.title.as_deref(), Some("remember me"));
    assert_eq!(client.draft(session).await.unwrap().text, "unsent");
    client.block("assistant", Done).await;
    let history = ["user Done: remember me", "assistant Done: echo: remember me"];
    assert_eq!(client.lines().await, history);
    client.turn(session, "still there").await;
    assert!(
        scratch.model.request("still there").await.messages("user").contains(&"remember me".into())
    );
}

#[tokio::test]
async fn an_emptied_store_is_rebuilt() {
    is_rebuilt("truncated", |_| Vec::new()).await;
}

#[tokio::test]
async fn a_store_that_opens_as_an_older_one_is_rebuilt() {
    is_rebuilt("truncated", |bytes| bytes[..1200].to_vec()).await;
}

#[tokio::test]
async fn a_zero_filled_store_is_rebuilt() {
    is_rebuilt("zero-filled", |bytes| vec![0; bytes.len()]).await;
}

#[tokio::test]
async fn a_scrambled_store_is_rebuilt() {
    is_rebuilt("unreadable", |bytes| {
        bytes.iter().map(|byte| byte.wrapping_mul(7) ^ 0x5a).collect()
    })
    .await;
}

#[tokio::test]
async fn a_store_from_before_the_first_turn_gets_its_thread_and_its_queue_back() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.keep_local();
    scratch.model.on("slow", [hold(&gate)]);
    let file = Home::within(&scratch.lectern_home()).store().join("db/db");
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.until_session(session, |session| session.thread.is_some()).await;
    client.quit().await.unwrap();
    let early = fs::read(&file).unwrap();
    let client = Client::start(&scratch).await;
    client.turn(session, "remember me").await;
    client.send(session, "slow".into()).await.unwrap();
    client.send(session, "queued".into()).await.unwrap();
    gate.reached().await;
    client.quit().await.unwrap();
    fs::write(&file, early).unwrap();

    let client = Client::start(&scratch).await;
    client.block("assistant", Done).await;
    assert_eq!(
        client.lines().await[..2],
        ["user Done: remember me", "assistant Done: echo: remember me"]
    );
    assert_eq!(client.seen(|seen| seen.queue.messages[0].message.text.clone()), "queued");
}

#[tokio::test]
async fn no_room_to_check_a_store_is_not_taken_for_damage() {
    let scratch = Scratch::new();
    let folder = one_turn(&scratch).await;
    // No longer as a clean close left it.
    fs::write(folder.join("db/db"), fs::read(folder.join("db/db")).unwrap()).unwrap();
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0" sessions"#]).arg(built("lectern"));
    let said = String::from_utf8(limited.envs(scratch.env()).output().unwrap().stderr).unwrap();
    assert!(said.contains("Make room"), "{said}");
}

#[tokio::test]
async fn a_locked_or_newer_store_is_left_alone() {
    let scratch = Scratch::new();
    let folder = one_turn(&scratch).await;
    let refusal = || {
        let before = (contents(&folder), contents(&folder.join("db")));
        let refusal = Store::open_or_rebuild(&folder).err().unwrap();
        assert!(
            before == (contents(&folder), contents(&folder.join("db"))),
            "the store was touched"
        );
        refusal
    };
    let holder = fs::File::open(folder.join("db/db")).unwrap();
    holder.lock().unwrap();
    assert_eq!(refusal().code, Code::StoreLocked);
    holder.unlock().unwrap();
    write(folder.join("format.json"), r#"{"version": 99, "commits": "of another type"}"#);
    assert!(refusal().message.contains("newer Lectern"));
}

#[test]
fn a_closed_store_opens_again_at_once_while_programs_are_being_started() {
    let scratch = Scratch::new();
    let folder = scratch.root().join("store");
    let reopening = thread::spawn(move || {
        (0..200).try_for_each(|_| Store::open(&folder)?.commit(Batch::default()))
    });
    while !reopening.is_finished() {
        assert!(Command::new("true").status().unwrap().success());
    }
    assert_eq!(reopening.join().unwrap(), Ok(()));
}

/// Unpacks the store of a format, and opens it with no rebuilding.
fn unpack(scratch: &Scratch, format: u32) -> Home {
    let home = Home::within(&scratch.lectern_home());
    home.create().unwrap();
    let archive = format!("{}/fixtures/store-{format}.tar.gz", env!("CARGO_MANIFEST_DIR"));
    let mut tar = Command::new("tar");
    assert!(tar.args(["-xzf", &archive]).current_dir(&home.data).status().unwrap().success());
    drop(Store::open(&home.store()).unwrap());
    assert_eq!(format_of(&home), format, "reading it changed its format");
    home
}

fn read_json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn format_of(home: &Home) -> Value {
    read_json(home.store().join("format.json"))["version"].take()
}

/// Whether `now` has all that `was` had, and differs only by new keys.
fn only_gains_keys(was: &Value, now: &Value) -> bool {
    match (was, now) {
        (Value::Object(was), Value::Object(now)) => {
            was.iter().all(|(key, was)| now.get(key).is_some_and(|now| only_gains_keys(was, now)))
        }
        (Value::Array(was), Value::Array(now)) => {
            was.len() == now.len()
                && was.iter().zip(now).all(|(was, now)| only_gains_keys(was, now))
        }
        _ => was == now,
    }
}

#[tokio::test]
async fn a_store_of_format_1_opens_whole() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let home = unpack(&scratch, 1);
    let client = Client::start(&scratch).await;
    let session = client.until("the session", |seen| seen.shown).await;
    let long = format!("assistant Done: {}", "Long é 漢. ".repeat(600).trim());
    let blocks = [
        "user Done: everything",
        "reasoning Done: **Thought**",
        "web-search Done",
        "plan Done",
        "command Done: out",
        "approval Done",
        "changes Done",
        "mcp Done",
        &long,
        "turn-changes Done",
        "user Done: fail",
        "error Failed",
        "user Done: talk",
        "assistant Interrupted: So far",
    ];
    assert_eq!(client.lines().await, blocks);
    assert_eq!(client.draft(session).await.unwrap().text, "unsent");
    let (call, _) = client.block("mcp", Done).await;
    assert!(client.block_details(call).await.unwrap()[1].contains("hello"));
    client.seen(|seen| {
        let sessions = seen.sessions.values().map(|s| (s.title.as_deref(), s.closed));
        let expected = [(Some("everything"), false), (Some("Closed one"), true)];
        assert_eq!(sessions.collect::<Vec<_>>(), expected);
        assert_eq!(seen.queue.messages[0].message.text, "queued");
        assert_eq!(seen.layout.tabs, [session]);
    });

    client.set_open(session, "1".into(), true).await.unwrap();
    let client = client.restart(&scratch).await;
    assert_eq!(format_of(&home), 3);
    assert_eq!(client.lines().await, blocks);
    assert_eq!(client.seen(|seen| seen.queue.messages[0].message.text.clone()), "queued");
}

#[tokio::test]
async fn a_store_of_format_2_opens_whole_and_its_export_only_gains_keys() {
    check_against_export(2).await;
}

#[tokio::test]
async fn a_store_of_format_3_opens_whole_and_its_export_only_gains_keys() {
    check_against_export(3).await;
}

/// These archives also have the export of each session, by the release that made them.
async fn check_against_export(format: u32) {
    let scratch = Scratch::new();
    scratch.keep_local();
    let home = unpack(&scratch, format);
    let client = Client::start(&scratch).await;
    let session = client.until("the session", |seen| seen.shown).await;
    for id in [1, 2].map(SessionId) {
        let was = read_json(home.data.join(format!("export-{id}.json")));
        let export = client.export(id, ExportFormat::Json).await.unwrap();
        assert_eq!(export.warning, None);
        let now: Value = serde_json::from_str(&export.text).unwrap();
        assert!(only_gains_keys(&was, &now), "{now:#}");
        let markdown = client.export(id, ExportFormat::Markdown).await.unwrap().text;
        assert!(!markdown.contains("from a newer Lectern"), "{markdown}");
    }
    let draft = client.draft(session).await.unwrap();
    assert_eq!(draft.text, "unsent");
    let image = client.image_url(session, draft.images[0].clone()).await.unwrap();
    assert_eq!(image.as_str(), format!("data:image/png;base64,{IMAGE}"));
    let queue = client.seen(|seen| seen.queue.messages.clone());
    let queue: Vec<_> = queue.into_iter().map(|queued| queued.message.text).collect();
    assert_eq!(queue, ["queued".into(), "Queued é 漢. ".repeat(100)]);
    assert_eq!(client.line_comments(session).await.unwrap()[0].text, "Remark.".repeat(100));
}
