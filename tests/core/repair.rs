//! A store that has lost the files of some blocks.

use std::fs;
use std::path::PathBuf;

use lectern_model::BlockState::{Done, Running};
use lectern_tests::*;

use crate::client::Client;
use crate::export::{run, run_json};

on_both_versions!(a_lost_folder_comes_back_from_codex_when_its_session_is_shown);

fn long(word: &str) -> String {
    format!("{word} ").repeat(1000) + "end"
}

fn folder(scratch: &Scratch) -> PathBuf {
    scratch.lectern_home().join("data/store/sessions/1")
}

/// The file of the block that has `words`.
fn file_with(scratch: &Scratch, extension: &str, words: &str) -> PathBuf {
    let mut files = folder(scratch).read_dir().unwrap().map(|file| file.unwrap().path());
    let has_words = |file: &PathBuf| fs::read_to_string(file).is_ok_and(|it| it.contains(words));
    files
        .find(|file| file.extension().is_some_and(|it| it == extension) && has_words(file))
        .unwrap()
}

async fn store_finding(scratch: &Scratch) -> String {
    let report = run(scratch, &["doctor"]).await.unwrap();
    report.lines().find(|line| line.contains(" Store: ")).unwrap().to_owned()
}

#[tokio::test]
async fn lost_and_damaged_files_are_found_left_out_and_repaired() {
    let scratch = Scratch::new();
    scratch.keep_local();
    let steps = [
        think(long("thought")),
        command("seq 2000"),
        add_file("a.txt", &"added line\n".repeat(500)),
        say(long("answer")),
    ];
    scratch.model.on("work", steps);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "work").await;
    client.block("turn-changes", Done).await;
    // So that no page shows the damage, and starts the repair by itself.
    client.until_shown(client.open_folder(scratch.workspace("other")).await.unwrap()).await;
    client.quit().await.unwrap();
    let whole = run(&scratch, &["export", "1"]).await.unwrap();
    assert!(store_finding(&scratch).await.starts_with("ok"));

    fs::remove_file(file_with(&scratch, "txt", "answer")).unwrap();
    fs::write(file_with(&scratch, "txt", "1999"), "1\n2\n").unwrap();
    fs::write(file_with(&scratch, "json", "added line"), "{").unwrap();
    fs::write(file_with(&scratch, "txt", "thought"), vec![0; 9000]).unwrap();
    let finding = store_finding(&scratch).await;
    assert!(finding.starts_with("warning") && finding.contains("4 in session 1"), "{finding}");
    let output = scratch.cli(&["export", "1"]).output().unwrap();
    let [rest, said] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success() && said.contains("incomplete"), "{said}");
    for words in ["> This export is incomplete", "seq 2000", "1\n2\n\n\n(Text is missing", "a.txt"]
    {
        assert!(rest.contains(words), "{words}: {rest}");
    }
    let document = run_json(&scratch, &["export", "1", "--format", "json"]).await;
    assert_eq!(document["incomplete"].as_array().unwrap().len(), 4);

    let _running = Client::start(&scratch).await;
    assert_eq!(store_finding(&scratch).await, finding);
    assert_eq!(run(&scratch, &["export", "1"]).await.unwrap(), whole);
    assert!(store_finding(&scratch).await.starts_with("ok"));
}

async fn a_lost_folder_comes_back_from_codex_when_its_session_is_shown(version: Version) {
    let scratch = Scratch::with(version);
    scratch.keep_local();
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let message = long("word");
    client.turn(session, &message).await;
    client.quit().await.unwrap();
    let file = file_with(&scratch, "txt", "echo: word");
    fs::remove_dir_all(folder(&scratch)).unwrap();

    let client = Client::start(&scratch).await;
    client.until_shown(session).await;
    eventually("the repair", async || file.exists()).await;
    let said = [format!("user Done: {message}"), format!("assistant Done: echo: {message}")];
    assert!(client.lines().await == said);
    client.turn(session, "again").await;
    assert_eq!(client.lines().await[3], "assistant Done: echo: again");
}

#[tokio::test]
async fn a_file_lost_while_it_streams_is_written_again_and_one_that_codex_lacks_stops_nothing() {
    let (scratch, gate) = (Scratch::new(), Gate::new());
    scratch.keep_local();
    scratch.model.on("talk", [say_gated(&long("first"), &gate, " and the rest")]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.send(session, "talk".into()).await.unwrap();
    let (answer, _) = client.block("assistant", Running).await;
    let file = folder(&scratch).join(format!("{}.txt", answer.id));
    eventually("the file", async || fs::read_to_string(&file).is_ok_and(|it| it.ends_with("end")))
        .await;
    fs::remove_file(&file).unwrap();
    gate.open();
    client.block("assistant", Done).await;
    client.until_idle(session).await;
    client.quit().await.unwrap();
    assert!(fs::read_to_string(&file).unwrap() == long("first") + " and the rest");

    fs::remove_file(&file).unwrap();
    fs::remove_dir_all(scratch.codex_home().join("sessions")).unwrap();
    for entry in scratch.codex_home().read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if entry.to_string_lossy().contains(".sqlite") {
            fs::remove_file(entry).unwrap();
        }
    }
    let client = Client::start(&scratch).await;
    client.until_shown(session).await;
    assert!(
        client
            .seen(|seen| seen.updates.iter().any(|it| it.to_string().contains("Text is missing")))
    );
    let rest = run(&scratch, &["export", "1"]).await.unwrap();
    assert!(rest.contains("incomplete") && rest.contains("## You\n\ntalk"), "{rest}");
}
