//! Holds every stored name still, whatever becomes of the types that are also sent to clients.
//!
//! `samples.json` has each key and each variant that a release can have stored. These tests say what
//! to add to it when a type grows. Nothing in it is ever renamed or removed: a name that changes in
//! the code keeps its stored form with `#[serde(rename)]`.

use std::collections::{BTreeMap, BTreeSet};

use lectern_model::{Content, Draft, Schedule, Session, Workspace};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::notes::{NotesRecord, StoredLayout};
use crate::store::BlockRecord;

#[derive(Serialize, Deserialize)]
struct Samples {
    layouts: Vec<StoredLayout>,
    workspaces: Vec<Workspace>,
    sessions: Vec<Session>,
    schedules: Vec<Schedule>,
    notes: Vec<NotesRecord>,
    drafts: Vec<Draft>,
    blocks: Vec<BlockRecord>,
    /// Apart from the blocks, which would take one that they cannot read for a later release's.
    contents: Vec<Content>,
}

fn samples() -> Value {
    serde_json::from_str(include_str!("samples.json")).unwrap()
}

/// Every value that has none inside it, by its JSON pointer.
fn leaves(value: &Value) -> BTreeMap<String, Value> {
    let inside: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(n, it)| (n.to_string(), it)).collect()
        }
        _ => Vec::new(),
    };
    if inside.is_empty() {
        return [(String::new(), value.clone())].into();
    }
    let under = |(key, value)| {
        leaves(value).into_iter().map(move |(path, leaf)| (format!("/{key}{path}"), leaf))
    };
    inside.into_iter().flat_map(under).collect()
}

#[test]
fn every_sample_is_read_and_is_written_as_it_was() {
    let (stored, read) = (leaves(&samples()), Samples::deserialize(samples()).unwrap());
    let written = leaves(&json!(read));
    for (path, value) in &stored {
        assert_eq!(written.get(path), Some(value), "{path} is in users' stores, and has to stay");
    }
    for path in written.keys() {
        assert!(stored.contains_key(path), "{path} is new: give it a default, and a sample");
    }
}

#[test]
fn no_sample_is_empty_since_that_would_hide_a_type() {
    for (path, value) in leaves(&samples()) {
        assert!(![json!(null), json!([]), json!({})].contains(&value), "fill in {path}");
    }
}

/// Serde lists an enum's variants when it refuses one, so no list is kept here.
#[test]
fn every_variant_has_a_sample() {
    // What a client is sent for content that cannot be read. The store never has it.
    let never_stored = "unknown";
    let mut unsampled: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let mut samples = samples();
    for (path, value) in leaves(&samples) {
        let Some(variant) = value.as_str() else { continue };
        *samples.pointer_mut(&path).unwrap() = "?".into();
        let refusal = Samples::deserialize(&samples).err().map(|error| error.to_string());
        *samples.pointer_mut(&path).unwrap() = variant.into();
        let Some(refusal) = refusal else { continue };
        let listed = refusal.strip_prefix("unknown variant `?`, expected").expect(&refusal);
        let all = listed.split('`').skip(1).step_by(2).filter(|&it| it != never_stored);
        let all = all.map(str::to_owned).collect();
        unsampled.entry(refusal).or_insert(all).remove(variant);
    }
    assert!(unsampled.keys().any(|refusal| refusal.contains("`turn-changes`")));
    let unsampled: Vec<_> = unsampled.into_values().flatten().collect();
    assert!(unsampled.is_empty(), "add samples of {unsampled:?}");
}
