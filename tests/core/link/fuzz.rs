//! The decoders, on junk and on a real turn's messages with damage done to them.

use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use lectern_model::{BlockState, Command, FromClient, FromEngine, Part, read_json};
use lectern_tests::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};
use serde_json::{Value, json};

use super::{FarWindow, Network};
use crate::client::Client;

const LIMIT: u32 = 1 << 20;

#[tokio::test]
async fn no_damage_to_real_messages_panics_or_costs_more_than_the_part_that_it_is_in() {
    let [from_engine, from_client] = record().await;
    let (said, asked) = (messages_in(&from_engine), messages_in(&from_client));
    assert!(said.len() > 5 && asked.len() > 5, "{} and {}", said.len(), asked.len());
    let runner = || {
        let (rng_seed, usual) = (RngSeed::Fixed(1), Config::with_cases(1024));
        TestRunner::new(contextualize_config(Config {
            rng_seed,
            failure_persistence: None,
            ..usual
        }))
    };

    // Bytes are overwritten, lengths included, and the stream is cut.
    let edits = vec((any::<Index>(), vec(any::<u8>(), 1..5)), 0..4);
    let damaged = runner().run(&(any::<bool>(), edits, any::<Index>()), |(which, edits, end)| {
        let mut bytes = if which { from_engine.clone() } else { from_client.clone() };
        for (at, junk) in &edits {
            let at = at.index(bytes.len());
            bytes[at..].iter_mut().zip(junk).for_each(|(byte, junk)| *byte = *junk);
        }
        bytes.truncate(end.index(bytes.len()));
        let read = messages_in(&bytes);
        read.iter().for_each(|json| drop(decode(json)));
        assert!(!edits.is_empty() || if which { &said } else { &asked }.starts_with(&read));
        Ok(())
    });
    damaged.unwrap();

    // One value is replaced, by one of another type or by one from another message.
    let all = said.iter().chain(&asked).map(|json| serde_json::from_slice(json).unwrap());
    let all: Vec<Value> = all.collect();
    let odd =
        json!([null, true, -1, 0, 1e308, u64::MAX, "", "\u{0}é", [], {}, [[]], {"type": "later"}]);
    let values = odd.as_array().unwrap().clone();
    let inside =
        |it: &Value| Vec::from_iter(pointers(it).iter().filter_map(|at| it.pointer(at).cloned()));
    let real = Vec::from_iter(all.iter().flat_map(inside));
    let cases = (select(all), any::<Index>(), prop_oneof![select(values), select(real)]);
    let replaced = runner().run(&cases, |(mut message, at, value)| {
        let pointer = at.get(&pointers(&message)).clone();
        let (parts, id) =
            (message["frame"]["parts"].as_array().map(Vec::len), message["reply"]["id"].as_u64());
        *message.pointer_mut(&pointer).unwrap() = value;
        match decode(message.to_string().as_bytes()).expect("JSON ends no connection") {
            decoded if pointer.starts_with("/frame/parts/") => {
                assert!(
                    matches!(decoded, FromEngine::Frame(it) if Some(it.parts.len() + 1) >= parts)
                );
            }
            decoded if pointer.starts_with("/reply/result") => {
                assert!(matches!(decoded, FromEngine::Reply { id: it, .. } if Some(it) == id));
            }
            _ => {}
        }
        Ok(())
    });
    replaced.unwrap();
    assert!(decode("[".repeat(100_000).as_bytes()).is_err());
}

/// Both directions of a turn that has many kinds of block.
async fn record() -> [Vec<u8>; 2] {
    let (scratch, network) = (Scratch::new(), Arc::<Network>::default());
    scratch.keep_local();
    let steps = [think("Hm."), progress(&["Look", "Write"], 1), add_file("a.txt", "a\n")];
    let more = [escalated_command("echo out", "why"), say(texts::mixed(600))];
    scratch.model.on("work", steps.into_iter().chain(more));
    let (home, session) = Client::open(&scratch, &scratch.repository("app")).await;
    let far = FarWindow::open(&scratch, &network, session).await;
    far.until_page(1).await;
    far.link.send(session, "work".into()).await.unwrap();
    let (card, _) = home.block("approval", BlockState::Waiting).await;
    far.link.answer(card, lectern_codex::Answer::Approve).await.unwrap();
    let (answer, _) = home.block("assistant", BlockState::Done).await;
    let is_it =
        |it: &Part| matches!(it, Part::Row(_, row) if row.block.id == answer.id).then_some(());
    eventually("the answer", async || !far.parts(is_it).is_empty()).await;
    far.link.session_root(SessionId(99)).await.unwrap_err();
    far.link.leave().await.unwrap();
    [&network.from_engine, &network.from_client].map(|it| it.lock().unwrap().clone())
}

/// As either side would.
fn decode(json: &[u8]) -> std::io::Result<FromEngine> {
    if let Ok(FromClient::Call { command, .. }) = serde_json::from_slice(json) {
        drop(serde_json::from_value::<Command>(command));
    }
    FromEngine::decode(json)
}

/// Up to the stream's end, or to a length that is refused.
fn messages_in(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let next = || {
        let read = std::pin::pin!(read_json(&mut bytes, LIMIT));
        match read.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(read) => read.ok().flatten(),
            Poll::Pending => unreachable!("memory does not wait"),
        }
    };
    std::iter::from_fn(next).collect()
}

/// Of a value itself, and of every one inside it.
fn pointers(value: &Value) -> Vec<String> {
    let inside: Vec<_> = match value {
        Value::Object(fields) => {
            fields.iter().map(|(key, it)| (key.replace('~', "~0").replace('/', "~1"), it)).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().map(|(n, it)| (n.to_string(), it)).collect()
        }
        _ => Vec::new(),
    };
    let under = |(key, it)| pointers(it).into_iter().map(move |rest| format!("/{key}{rest}"));
    inside.into_iter().flat_map(under).chain([String::new()]).collect()
}
