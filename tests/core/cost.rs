//! Guards on what streaming costs. They count, so that a busy machine cannot fail them.

use lectern_model::BlockState::Done;
use lectern_tests::*;

use crate::client::Client;

/// How many batches the store has committed.
fn commits(scratch: &Scratch) -> u64 {
    let marker = std::fs::read(scratch.lectern_home().join("data/store/format.json")).unwrap();
    serde_json::from_slice::<serde_json::Value>(&marker).unwrap()["commits"].as_u64().unwrap()
}

#[tokio::test]
async fn a_delta_sends_the_window_what_is_new() {
    const DELTAS: usize = 20;
    let scratch = Scratch::new();
    let gates: Vec<_> = (0..DELTAS).map(|_| Gate::new()).collect();
    let words: Vec<_> = (0..DELTAS).map(|n| format!("word{n:02} ")).collect();
    let start = format!("{}The end: ", texts::mixed(50_000));
    scratch.model.on("write", [say_in_steps(&start, gates.iter().zip(&words))]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    let shown = async |text: &str| {
        let has_text = |update: &serde_json::Value| update.to_string().contains(text.trim());
        client.until(text, |seen| seen.updates.iter().rposition(has_text)).await
    };
    client.send(session, "write".into()).await.unwrap();
    let first = shown("The end:").await + 1;
    let mut last = first;
    for (gate, word) in gates.iter().zip(&words) {
        gate.open();
        last = shown(word).await;
    }
    let sent: usize =
        client.seen(|seen| seen.updates[first..=last].iter().map(|it| it.to_string().len()).sum());
    assert!(sent / DELTAS < 600, "{} bytes a delta, after 50 KB of text", sent / DELTAS);
}

#[tokio::test]
async fn a_turn_writes_to_the_store_by_the_clock_and_not_by_the_delta() {
    let scratch = Scratch::new();
    scratch.model.on("write", [say(texts::paragraph(100_000))]);
    let (client, session) = Client::open(&scratch, &scratch.workspace("app")).await;
    client.turn(session, "hello").await;
    // This waits for that turn's closing snapshot, which has a save of its own.
    client.last_turn_changes(session).await.unwrap();
    let (before, began) = (commits(&scratch), std::time::Instant::now());
    client.turn(session, "write").await;
    client.block("assistant", Done).await;
    let written = commits(&scratch) - before;
    // A slow machine may take any time, and is allowed a save for each half second of it.
    let allowed = 5 + began.elapsed().as_millis() as u64 / 500;
    assert!((1..=allowed).contains(&written), "{written} writes for 6,250 deltas, of {allowed}");
}

#[tokio::test]
async fn the_first_frame_holds_only_the_tabs_and_every_session_follows() {
    let scratch = Scratch::new();
    scratch.store_sessions(&[2; 1200]);
    // A Codex that started would give a session its thread, and so have it sent again.
    scratch.set("backend_command", "sleep").set("backend_args", ["600"]);
    let client = Client::start(&scratch).await;
    client.until("every session", |seen| (seen.sessions.len() == 1200).then_some(())).await;
    let counts: Vec<_> = client.seen(|seen| {
        seen.updates.iter().filter_map(|it| Some(it["sessions"].as_array()?.len())).collect()
    });
    assert_eq!(counts, [2, 500, 500, 198]);
}
