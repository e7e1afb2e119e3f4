//! Saves that are slow, that fail for one session, or that meet a later release's records.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use lectern_config::Home;
use lectern_model::BlockState::{Done, Running};
use lectern_model::{BlockRef, CommentedLines, Draft, ExportFormat, ForkPoint, SessionId};
use lectern_store::{Batch, Key, Store};
use lectern_tests::*;
use serde_json::{Value, json};

use crate::client::Client;

fn store_of(scratch: &Scratch) -> PathBuf {
    Home::within(&scratch.lectern_home()).store()
}

fn long_answer() -> String {
    "word ".repeat(2000) + "The end."
}

impl Client {
    pub async fn until_store_warning(&self, is_unsaved: bool) -> Value {
        self.until("the store's state", |seen| {
            let last = seen.updates.iter().rfind(|update| update["type"] == "storeTrouble")?;
            (last["isUnsaved"] == is_unsaved).then(|| last["message"].clone())
        })
        .await
    }
}

/// What a crash would leave of the store at this moment.
async fn stored_texts(scratch: &Scratch, session: SessionId) -> Vec<String> {
    let copy = scratch.root().join("copy");
    let read = async || {
        drop(fs::remove_dir_all(&copy));
        Command::new("cp").arg("-r").arg(store_of(scratch)).arg(&copy).output().unwrap();
        // A copy that was taken during a write can be torn.
        let store = Store::open(&copy).ok()?;
        let blocks = store.walk(session, None).ok()?;
        blocks.map(|block| Some(block.ok()?.read().ok()?.text)).collect::<Option<_>>()
    };
    eventually("a whole copy", read).await
}

#[tokio::test]
async fn a_folder_that_cannot_be_written_costs_only_its_session_and_quitting_asks() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.model.on("blocked", [say(long_answer())]);
    scratch.model.on("free", [say(long_answer())]);
    let (client, blocked) = Client::open(&scratch, &scratch.workspace("app")).await;
    let folder = store_of(&scratch).join(format!("sessions/{blocked}"));
    write(&folder, "in the way");
    client.turn(blocked, "blocked").await;
    client.save_draft(blocked, Draft { text: "unsent".into(), images: vec![] }).await.unwrap();
    let warning = client.until_store_warning(true).await;
    assert!(warning.as_str().unwrap().starts_with("“blocked” is not saved."), "{warning}");

    let free = client.open_folder(scratch.workspace("other")).await.unwrap();
    client.until_shown(free).await;
    client.turn(free, "free").await;
    assert!(client.is_at_work().await.unwrap());
    assert!(stored_texts(&scratch, free).await.contains(&long_answer()));
    assert!(!stored_texts(&scratch, blocked).await.contains(&long_answer()));

    fs::remove_file(&folder).unwrap();
    assert_eq!(client.until_store_warning(false).await, Value::Null);
    eventually("rest", async || (!client.is_at_work().await.unwrap()).then_some(())).await;
    let client = client.restart(&scratch).await;
    assert!(stored_texts(&scratch, blocked).await.contains(&long_answer()));
    assert_eq!(client.draft(blocked).await.unwrap().text, "unsent");
}

/// A pipe in a file's place, so that whoever opens it waits.
struct Stall(PathBuf);

impl Stall {
    fn new(scratch: &Scratch, file: &Path) -> Self {
        let pipe = scratch.root().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        fs::remove_file(file).unwrap();
        fs::hard_link(&pipe, file).unwrap();
        Self(pipe)
    }

    /// Nobody waits to open it while both of its ends are open.
    fn end(self) -> fs::File {
        fs::File::options().read(true).write(true).open(self.0).unwrap()
    }
}

#[tokio::test]
async fn a_slow_write_holds_up_only_the_message_that_has_to_be_on_disk() {
    let (scratch, more, end) = (Scratch::new(), Gate::new(), Gate::new());
    scratch.keep_local();
    let start = long_answer();
    scratch.model.on("long", [say_in_steps(&start, [(&more, " More."), (&end, " Last.")])]);
    let (client, other) = Client::open(&scratch, &scratch.workspace("other")).await;
    let session = client.open_folder(scratch.workspace("app")).await.unwrap();
    client.until_shown(session).await;
    client.send(session, "long".into()).await.unwrap();
    let (at, _) = client.block("assistant", Running).await;
    let until_ends_with = async |end: &str| {
        eventually(end, async || client.entry(at).await.unwrap().text.ends_with(end)).await;
    };
    until_ends_with("The end.").await;
    // It saves all that there is.
    client.message_before(session, None).await.unwrap();
    let file = store_of(&scratch).join(format!("sessions/{session}/{}.txt", at.id));
    let stall = Stall::new(&scratch, &file);
    more.open();
    until_ends_with("More.").await;

    let meanwhile = async {
        client.until_session(other, |it| it.turn_started_at.is_some()).await;
        client.rename_session(session, "Still alive".into()).await.unwrap();
        client.until_session(session, |it| it.title.as_deref() == Some("Still alive")).await;
        assert!(scratch.model.requests().iter().all(|it| !it.prompt().contains("waits")));
        fs::remove_file(&file).unwrap();
        stall.end()
    };
    let (sent, _pipe) = tokio::join!(client.send(other, "waits".into()), meanwhile);
    sent.unwrap();
    scratch.model.request("waits").await;
    end.open();
    client.until_idle(session).await;
    let client = client.restart(&scratch).await;
    assert_eq!(client.entry(at).await.unwrap().text, start + " More. Last.");
}

#[tokio::test]
async fn a_long_block_that_is_slow_to_read_holds_up_nothing_else() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.model.on("long", [say(long_answer())]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "long").await;
    let (at, _) = client.block("assistant", Done).await;
    client.quit().await.unwrap();
    let file = store_of(&scratch).join(format!("sessions/{session}/{}.txt", at.id));
    let stall = Stall::new(&scratch, &file);

    let client = Client::start(&scratch).await;
    let meanwhile = async {
        for title in ["one", "two", "three"] {
            client.rename_session(session, title.into()).await.unwrap();
        }
        assert_eq!(client.seen(|seen| seen.shown), None);
        lectern_store::replace_file(&file, long_answer().as_bytes()).unwrap();
        stall.end()
    };
    let (_, _pipe) = tokio::join!(biased; client.entry(at), meanwhile);
    client.until_session(session, |it| it.title.as_deref() == Some("three")).await;
    client.until_shown(session).await;
}

#[tokio::test]
async fn a_long_queued_message_and_a_long_comment_are_written_once() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.keep_local();
    scratch.model.on("slow", [hold(&gate)]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let (message, comment) = ("queued ".repeat(140_000), "remark ".repeat(500).trim().to_owned());
    client.send(session, "slow".into()).await.unwrap();
    gate.reached().await;
    client.send(session, message.clone()).await.unwrap();
    let lines =
        CommentedLines { path: "a".into(), start_line: 1, end_line: 1, ..Default::default() };
    client.add_line_comment(session, lines, comment.clone()).await.unwrap();
    let store = store_of(&scratch);
    let files = || {
        let files = store.join(format!("sessions/{session}/unsent")).read_dir().unwrap();
        let stats = files.map(|file| file.unwrap().metadata().unwrap());
        let mut stats: Vec<_> = stats.map(|it| (it.len(), it.mtime(), it.mtime_nsec())).collect();
        stats.sort();
        stats
    };
    let written = files();
    assert_eq!(written.iter().map(|it| it.0).collect::<Vec<_>>(), [3499, 980_000]);
    // Each of these is a save of the session's notes.
    for number in 0..5 {
        client.send(session, format!("short {number}")).await.unwrap();
    }
    let client = client.restart(&scratch).await;
    assert_eq!(files(), written);
    for file in ["backup.jsonl", "db/db"] {
        let bytes = fs::read(store.join(file)).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert!(text.contains("short 4"), "{file}");
        assert!(!text.contains("queued queued") && !text.contains("remark remark"), "{file}");
    }
    let first = client.seen(|seen| seen.queue.messages[0].clone());
    assert!(first.message.text == message);
    assert_eq!(client.line_comments(session).await.unwrap()[0].text, comment);

    client.remove_queued(session, first.id).await.unwrap();
    client.quit().await.unwrap();
    assert_eq!(files(), written[..1]);
}

#[tokio::test]
async fn what_a_later_release_stored_survives_a_save_a_fork_and_an_export() {
    let scratch = Scratch::new();
    scratch.keep_local();
    scratch.model.on("first", [think("Hm"), say("Done.")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "first").await;
    let (at, _) = client.block("reasoning", Done).await;
    client.quit().await.unwrap();
    let content = json!({"kind": "hologram", "depth": [1, {"of": "field"}]});
    let added = [
        (Key::Block(at), "/block", "content", content.clone()),
        (Key::Block(at), "/extras", "frames", json!(3)),
        (Key::Session(session), "/choices", "mood", json!("calm")),
        (Key::Notes(session), "/notes/changes", "streak", json!(2)),
        (Key::Layout, "", "split", json!(true)),
    ];
    let store = Store::open(&store_of(&scratch)).unwrap();
    for (key, path, name, value) in &added {
        let (mut record, mut batch) =
            (store.get::<Value>(*key).unwrap().unwrap(), Batch::default());
        record.pointer_mut(path).unwrap()[name] = value.clone();
        batch.put(*key, &record).unwrap();
        store.commit(batch).unwrap();
    }
    drop(store);

    let client = Client::start(&scratch).await;
    client.block("unknown", Done).await;
    client.turn(session, "second").await;
    let fork = client.fork(session, ForkPoint::End).await.unwrap();
    let export = client.export(fork, ExportFormat::Json).await.unwrap().text;
    let export: Value = serde_json::from_str(&export).unwrap();
    let block = export["blocks"].as_array().unwrap().iter().find(|it| it["id"] == at.id.0).unwrap();
    assert_eq!((&block["content"], &block["text"]), (&content, &json!("Hm")));
    assert!(client.export(fork, ExportFormat::Markdown).await.unwrap().text.contains("hologram"));
    client.quit().await.unwrap();

    let store = Store::open(&store_of(&scratch)).unwrap();
    for (key, path, name, value) in &added {
        let copy =
            matches!(key, Key::Block(_)).then(|| Key::Block(BlockRef { session: fork, ..at }));
        for key in copy.into_iter().chain([*key]) {
            let record = store.get::<Value>(key).unwrap().unwrap();
            assert_eq!(&record.pointer(path).unwrap()[name], value, "{key:?}");
        }
    }
}
