//! Recordings with messages lost, repeated, reordered and damaged.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::Player;
use super::VERSIONS;
use super::{lines, recordings};
use crate::transcript::Transcript;

static RECORDINGS: LazyLock<Vec<Vec<Value>>> =
    LazyLock::new(|| VERSIONS.into_iter().flat_map(recordings).map(|file| lines(&file)).collect());

#[derive(Debug, Clone)]
enum Mutation {
    Lose,
    RepeatAt(Index),
    SwapWith(Index),
    /// Puts a value in place of one of the message's own.
    Replace(Index, Value),
}

fn mutation() -> impl Strategy<Value = Mutation> {
    let odd = json!([null, true, -1, 0, 1e300, u64::MAX, i64::MIN, "", "é\u{0}\n", "0", "failed",
        "@@ -1 +é @@\n-", "Reconnecting... /", "unexpected status 4é", "'", [], [null], [[]], {}, {"type": "é"}]);
    let odd = select(odd.as_array().unwrap().clone());
    prop_oneof![
        1 => Just(Mutation::Lose),
        1 => any::<Index>().prop_map(Mutation::RepeatAt),
        1 => any::<Index>().prop_map(Mutation::SwapWith),
        6 => (any::<Index>(), odd).prop_map(|(at, value)| Mutation::Replace(at, value)),
    ]
}

/// The JSON pointer of `value`, which is `at`, and of everything in it.
fn pointers(value: &Value, at: String) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(name, it)| (name.clone(), it)).collect(),
        Value::Array(values) => (0..).map(|index: u32| index.to_string()).zip(values).collect(),
        _ => Vec::new(),
    };
    let inner = children.into_iter().flat_map(|(name, child)| {
        pointers(child, format!("{at}/{}", name.replace('~', "~0").replace('/', "~1")))
    });
    inner.chain([at.clone()]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(300)
    })]

    #[test]
    fn nothing_panics_and_a_restart_settles_everything(
        recording in any::<Index>(),
        mutations in prop::collection::vec((any::<Index>(), mutation()), 1..40),
    ) {
        let mut lines = recording.get(&RECORDINGS).clone();
        for (line, mutation) in mutations {
            let (count, line) = (lines.len(), line.index(lines.len()));
            match mutation {
                Mutation::Lose => lines[line]["dir"] = Value::Null,
                Mutation::RepeatAt(at) => lines.insert(at.index(count), lines[line].clone()),
                Mutation::SwapWith(other) => lines.swap(line, other.index(count)),
                Mutation::Replace(at, value) => {
                    let message = &mut lines[line]["msg"];
                    let pointer = at.get(&pointers(message, String::new())).clone();
                    *message.pointer_mut(&pointer).unwrap() = value;
                }
            }
        }
        let played = Player::play_lines(&lines, |_| true);
        let entries = played.entries().cloned().collect();
        prop_assert!(!Transcript::restore("/".into(), played.bookmark(), entries).has_unsettled());
    }
}
