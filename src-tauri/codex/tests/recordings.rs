//! The decoder, on traffic recorded from the real Codex.

use std::fs;
use std::path::{Path, PathBuf};

use expect_test::expect;
use lectern_codex::{Decoder, Event, Item, Outcome, Status};
use serde_json::{Value, json};

fn folder(version: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recordings").join(version)
}

fn recordings(version: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(folder(version)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

/// The events in those of the server's messages that `keep` picks.
fn events(recording: &Path, keep: fn(&Value) -> bool) -> Vec<Event> {
    let mut decoder = Decoder::default();
    let mut events = Vec::new();
    for line in fs::read_to_string(recording).unwrap().lines() {
        let entry: Value = serde_json::from_str(line).unwrap();
        if entry["msg"]["method"] == "initialize" {
            decoder = Decoder::default();
        } else if entry["dir"] == "in" && keep(&entry["msg"]) {
            events.extend(decoder.decode(&entry["msg"]).into_iter().map(|it| it.event));
        }
    }
    events
}

fn all(_: &Value) -> bool {
    true
}

fn is_legacy(message: &Value) -> bool {
    message["method"].as_str().is_some_and(|method| method.starts_with("codex/event/"))
}

fn decode(decoder: &mut Decoder, method: &str, params: Value) -> Vec<Event> {
    let envelopes = decoder.decode(&json!({"method": method, "params": params}));
    envelopes.into_iter().map(|envelope| envelope.event).collect()
}

#[test]
fn everything_recorded_is_understood() {
    for recording in ["0.77.0", "0.114.0", "0.177.3"].into_iter().flat_map(recordings) {
        let unknown = |event: &Event| matches!(event, Event::Unknown { .. });
        assert_eq!(events(&recording, all).into_iter().find(unknown), None, "{recording:?}");
    }
}

#[test]
fn legacy_twins_add_nothing_to_v2() {
    for recording in ["0.77.0", "0.114.0"].into_iter().flat_map(recordings) {
        let twinned = |keep| {
            let mut events = events(&recording, keep);
            events.retain(|event| !matches!(event, Event::Warning(_)));
            events
        };
        assert_eq!(twinned(all), twinned(|message| !is_legacy(message)), "{recording:?}");
    }
}

/// What a reader is left with: each item's last state, and the rest in order.
fn outcome(events: Vec<Event>) -> Vec<Event> {
    let mut shown: Vec<Event> = Vec::new();
    for mut event in events {
        // Legacy events cannot tell a cancelled patch from one left waiting at an interrupt.
        if let Event::Item { item: Item::FileChange { status, .. }, completed, .. } = &mut event
            && !*completed
        {
            (*status, *completed) = (Status::Declined, true);
        }
        let same_item = |earlier: &&mut Event| match (&**earlier, &event) {
            (Event::Item { id: a, .. }, Event::Item { id: b, .. }) => a == b,
            _ => false,
        };
        match shown.iter_mut().find(same_item) {
            Some(earlier) => *earlier = event,
            None if matches!(event, Event::ThreadStarted(_) | Event::TurnStarted { .. }) => {}
            None => shown.push(event),
        }
    }
    shown
}

#[test]
fn legacy_events_alone_give_the_same_items() {
    for recording in recordings("0.77.0") {
        let legacy = outcome(events(&recording, |it| is_legacy(it) || it.get("id").is_some()));
        let both = outcome(events(&recording, all));
        for (legacy, both) in legacy.iter().zip(&both) {
            assert_eq!(legacy, both, "{recording:?}");
        }
        assert_eq!(legacy.len(), both.len(), "{recording:?}");
    }
}

#[test]
fn problems_are_told_in_plain_words() {
    let mut told = String::new();
    for version in ["0.177.3", "0.77.0"] {
        for recording in recordings(version) {
            let name = recording.file_stem().unwrap().to_string_lossy();
            let mut problems =
                events(&recording, all).into_iter().filter_map(|event| match event {
                    Event::Problem { problem, will_retry: true }
                    | Event::TurnEnded(Outcome::Failed(problem)) => Some(problem),
                    _ => None,
                });
            if name.starts_with("error_") {
                for problem in problems.next().into_iter().chain(problems.next_back()) {
                    told += &format!("{version} {name} {:?}: {}\n", problem.cause, problem.message);
                }
            }
        }
    }
    expect![[r#"
        0.177.3 error_400 Other: The request failed: bad input. Try again, or change the message or the model.
        0.177.3 error_401 Unauthorized: The model's provider did not accept your credentials. Trying again (1 of 5).
        0.177.3 error_401 Unauthorized: The model's provider did not accept your credentials. Sign in again, or check your API key.
        0.177.3 error_429 RateLimit: The model's provider is getting too many requests. Wait a moment and try again.
        0.177.3 error_500 Provider: The model's provider is having trouble. Trying again (1 of 5).
        0.177.3 error_500 Provider: The model's provider is having trouble. Try again in a while.
        0.177.3 error_model_down Unreachable: The connection to the model failed. Waiting for the network.
        0.177.3 error_model_down Unreachable: The connection to the model failed. Waiting for the network.
        0.177.3 error_model_down_bounded Unreachable: The connection to the model failed. Trying again (1 of 5).
        0.177.3 error_model_down_bounded Unreachable: The connection to the model failed. Check your network and try again.
        0.177.3 error_stream_cut Unreachable: The connection to the model failed. Trying again (1 of 5).
        0.177.3 error_usage_limit UsageLimit: You have reached your usage limit. It resets at May 18th, 2033 3:33 AM.
        0.77.0 error_400 Other: The request failed: bad input. Try again, or change the message or the model.
        0.77.0 error_401 Unauthorized: The model's provider did not accept your credentials. Trying again (1 of 5).
        0.77.0 error_401 Unauthorized: The model's provider did not accept your credentials. Sign in again, or check your API key.
        0.77.0 error_429 RateLimit: The model's provider is getting too many requests. Trying again (1 of 5).
        0.77.0 error_429 RateLimit: The model's provider is getting too many requests. Wait a moment and try again.
        0.77.0 error_500 Unreachable: The connection to the model failed. Trying again (1 of 5).
        0.77.0 error_500 Provider: The model's provider is having trouble. Try again in a while.
        0.77.0 error_model_down Unreachable: The connection to the model failed. Trying again (1 of 5).
        0.77.0 error_model_down Unreachable: The connection to the model failed. Check your network and try again.
        0.77.0 error_stream_cut Unreachable: The connection to the model failed. Trying again (1 of 5).
        0.77.0 error_usage_limit UsageLimit: You have reached your usage limit. It resets at May 18th, 2033 3:33 AM.
    "#]].assert_eq(&told);
}

#[test]
fn every_kind_of_change_has_hunks() {
    for version in ["0.177.3", "0.77.0"] {
        let events = events(&folder(version).join("file_change.jsonl"), all);
        let changes = events.into_iter().find_map(|event| match event {
            Event::Item { item: Item::FileChange { changes, .. }, .. } => Some(changes),
            _ => None,
        });
        let shown: String = (changes.unwrap().iter())
            .map(|it| format!("{:?} {:?} {:?}\n{}", it.kind, it.path, it.moved_to, it.hunks))
            .collect();
        expect![[r#"
            Update "/workspace/a.txt" None
            @@ -1,3 +1,3 @@
             one
            -two
            +TWO
             three
            Delete "/workspace/b.txt" None
            @@ -1,1 +0,0 @@
            -bee
            Update "/workspace/c.txt" Some("/workspace/d/e.txt")
            @@ -1,2 +1,2 @@
             sea
            -salt
            +SALT
            Add "/workspace/new.txt" None
            @@ -0,0 +1,2 @@
            +hello
            +world
        "#]]
        .assert_eq(&shown);
    }
}

#[test]
fn a_compaction_shows_once_on_every_version() {
    for (version, compactions) in [("0.77.0", 1), ("0.114.0", 2), ("0.177.3", 2)] {
        let mut shown = outcome(events(&folder(version).join("compaction.jsonl"), all));
        shown.retain(|event| matches!(event, Event::Item { item: Item::Compaction, .. }));
        assert_eq!(shown.len(), compactions, "{version}");
    }
}

#[test]
fn a_legacy_event_and_the_first_v2_twin_show_once() {
    let decoder = &mut Decoder::default();
    let legacy = json!({"msg": {"item_id": "m", "delta": "a"}});
    let twin = json!({"itemId": "m", "delta": "a"});
    for (from_legacy, from_twin) in [(1, 0), (0, 1)] {
        let events = decode(decoder, "codex/event/agent_message_content_delta", legacy.clone());
        assert_eq!(events.len(), from_legacy);
        assert_eq!(decode(decoder, "item/agentMessage/delta", twin.clone()).len(), from_twin);
    }
}

#[test]
fn what_cannot_be_decoded_is_kept_within_a_bound() {
    for (method, params) in [
        ("future/thing", json!({"text": "é".repeat(100_000)})),
        ("codex/event/future_thing", json!({"msg": {}})),
        ("codex/event/exec_command_output_delta", json!({"msg": {"chunk": "not base64"}})),
        ("item/started", json!({"item": {"type": "hologram", "id": "1"}})),
        ("item/started", json!({"item": {"type": "fileChange", "id": "1", "status": "odd"}})),
        ("item/agentMessage/delta", json!({"itemId": 7, "delta": []})),
        ("turn/started", json!("text")),
    ] {
        let events = decode(&mut Decoder::default(), method, params);
        let [Event::Unknown { method: kept, json }] = events.as_slice() else {
            panic!("{method} gave {events:?}");
        };
        assert_eq!(kept, method);
        assert!(json.len() < 10_000);
    }
}
