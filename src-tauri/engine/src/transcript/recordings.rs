//! Recorded events in, a printed transcript out. `UPDATE_EXPECT=1` rewrites the snapshots.

mod mutations;

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use lectern_codex::Decoder;
use lectern_codex::event::{Envelope, Event};
use lectern_codex::request::Answer;
use lectern_model::{BlockState, Content, Entry, Parent};
use serde_json::Value;

use super::{Effect, Transcript};
use lectern_model::BlockId;

const VERSIONS: [&str; 3] = ["0.177.3", "0.114.0", "0.77.0"];

fn recordings(version: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recordings").join(version);
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "jsonl"));
    files.sort();
    assert!(!files.is_empty());
    files
}

fn lines(file: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(file).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Plays every thread of a recording into one transcript, as the hub would route them.
#[derive(Default)]
struct Player {
    transcript: Transcript,
    decoder: Decoder,
    agents: HashMap<String, Parent>,
    /// The card for each of the server's request ids.
    cards: HashMap<String, BlockId>,
}

impl Player {
    fn play(file: &Path, keep: impl Fn(&Value) -> bool) -> Transcript {
        Self::play_lines(&lines(file), keep)
    }

    fn play_lines(lines: &[Value], keep: impl Fn(&Value) -> bool) -> Transcript {
        let mut player = Self::default();
        for line in lines {
            let message = &line["msg"];
            match line["dir"].as_str() {
                Some("in") if message.get("method").is_some() && keep(message) => {
                    player.hear(message)
                }
                Some("out") => player.say(message),
                _ => {}
            }
        }
        player.transcript
    }

    fn hear(&mut self, message: &Value) {
        for Envelope { thread, event } in self.decoder.decode(message) {
            let parent = thread.and_then(|thread| *self.agents.get(&thread)?);
            let asks = matches!(event, Event::Request { .. });
            for effect in self.transcript.apply(parent, event) {
                if let Effect::Adopt { thread, block } = effect {
                    self.agents.entry(thread).or_insert(Some(block));
                }
            }
            if asks {
                self.cards
                    .entry(message["id"].to_string())
                    .or_insert(self.transcript.bookmark.last_id);
            }
        }
    }

    fn say(&mut self, message: &Value) {
        if message["method"] == "initialize" {
            self.transcript.abandon();
            (self.decoder, self.cards) = Default::default();
        } else if message.get("method").is_none()
            && let Some(&card) = self.cards.get(&message["id"].to_string())
            && self.transcript.request_of(card).is_some()
        {
            let answer = match message["result"]["decision"].as_str() {
                Some("decline") => Answer::Decline,
                Some("cancel") => Answer::Cancel,
                _ => Answer::Approve,
            };
            self.transcript.answered(card, answer);
        }
    }
}

fn print(transcript: &Transcript, keep: impl Fn(&Entry) -> bool) -> String {
    let mut printed = String::new();
    for Entry { block, text, .. } in transcript.entries().filter(|entry| keep(entry)) {
        let indent = if block.parent.is_some() { "    " } else { "" };
        let mut content = serde_json::to_value(&block.content).unwrap();
        let kind = content.as_object_mut().unwrap().shift_remove("kind").unwrap();
        tidy(&mut content);
        let fields = Some(content.to_string()).filter(|json| json != "{}").unwrap_or_default();
        let head = format!("{} {:?} {fields}", kind.as_str().unwrap(), block.state);
        writeln!(printed, "{indent}{}", head.trim_end()).unwrap();
        for line in text.lines().take(6) {
            let line: String = line.chars().take(100).collect();
            writeln!(printed, "{indent}  | {}", line.escape_debug()).unwrap();
        }
    }
    printed
}

/// Drops what is empty, and durations, which each kind of event rounds in its own way.
fn tidy(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.retain(|name, value| {
            tidy(value);
            name != "durationMs"
                && !value.is_null()
                && value.as_array().is_none_or(|a| !a.is_empty())
        }),
        Value::Array(values) => values.iter_mut().for_each(tidy),
        _ => {}
    }
}

#[test]
fn recordings_give_their_transcripts() {
    for version in VERSIONS {
        let mut printed = String::new();
        for file in recordings(version) {
            let transcript = print(&Player::play(&file, |_| true), |_| true);
            writeln!(printed, "== {}\n{transcript}", file.file_stem().unwrap().display()).unwrap();
        }
        expect_test::expect_file![format!("snapshots/{version}.txt")].assert_eq(&printed);
    }
}

#[test]
fn legacy_events_alone_give_the_same_blocks() {
    let legacy = |message: &Value| {
        message.get("id").is_some()
            || message["method"].as_str().unwrap().starts_with("codex/event/")
    };
    let no_notices = |entry: &Entry| !matches!(entry.block.content, Content::Notice { .. });
    let mut differences = String::new();
    for file in recordings("0.77.0") {
        let both = print(&Player::play(&file, |_| true), no_notices);
        let alone = print(&Player::play(&file, legacy), no_notices);
        if alone != both {
            let first = alone.lines().zip(both.lines()).find(|(alone, both)| alone != both);
            writeln!(differences, "{}: {first:#?}", file.display()).unwrap();
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

#[test]
fn a_restart_settles_whatever_was_going() {
    let mut settled = 0;
    for file in recordings("0.177.3") {
        let never_ends =
            |message: &Value| !message["method"].as_str().unwrap().ends_with("/completed");
        let cut = Player::play(&file, never_ends);
        settled += cut.bookmark().unsettled.len();
        let restored =
            Transcript::restore(PathBuf::new(), cut.bookmark(), cut.entries().cloned().collect());
        assert!(!restored.has_unsettled(), "{}", file.display());
        for (before, after) in cut.entries().zip(restored.entries()) {
            assert_eq!(before.text, after.text);
            assert_ne!(after.block.state, BlockState::Running);
        }
    }
    assert!(settled > 20);
}
