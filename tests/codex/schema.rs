//! Everything in the pinned Codex's own schema is shown, or left out by a decision in the code.

use std::process::Command;

use lectern_codex::{Decoder, Event};
use lectern_tests::Scratch;
use serde_json::{Map, Value, json};

/// A value with the fields that `schema` requires. Of its alternatives, it takes the last.
fn example(schema: &Value, definitions: &Value) -> Value {
    if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
        return example(&definitions[name], definitions);
    }
    let last = |key: &str| schema[key].as_array()?.last();
    let parts = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(last);
    let mut parts = parts.map(|part| example(part, definitions));
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        _ if schema["enum"].is_array() => schema["enum"][0].clone(),
        Some("object") => {
            let required = schema["required"].as_array().into_iter().flatten();
            let field =
                |name: &str| (name.to_owned(), example(&schema["properties"][name], definitions));
            let own = required.filter_map(Value::as_str).map(field);
            let more = parts.flat_map(|part| part.as_object().cloned().unwrap_or_default());
            Map::from_iter(own.chain(more)).into()
        }
        Some("string") => json!("text"),
        Some("integer" | "number") => json!(1),
        Some("boolean") => json!(true),
        Some("array") => json!([]),
        _ => parts.next().unwrap_or_default(),
    }
}

fn is_undecided(message: &Value) -> bool {
    let decoded = Decoder::default().decode(message);
    decoded.iter().any(|envelope| matches!(envelope.event, Event::Unknown { .. }))
}

#[test]
fn every_notification_request_and_item_is_decided() {
    let scratch = Scratch::new();
    let folder = scratch.workspace("schema");
    let mut codex = Command::new(scratch.version.command());
    codex.args(["app-server", "generate-json-schema", "--experimental", "--out"]).arg(&folder);
    assert!(codex.envs(scratch.env()).status().unwrap().success());
    let examples = |file: &str, pointer: &str| {
        let schema: Value =
            serde_json::from_slice(&std::fs::read(folder.join(file)).unwrap()).unwrap();
        let kinds = schema.pointer(pointer).unwrap().as_array().unwrap();
        assert!(kinds.len() >= 10, "{file} {pointer}");
        Vec::from_iter(kinds.iter().map(|kind| example(kind, &schema["definitions"])))
    };

    let mut messages = examples("ServerNotification.json", "/oneOf");
    messages.extend(examples("ServerRequest.json", "/oneOf"));
    for item in examples("ServerNotification.json", "/definitions/ThreadItem/oneOf") {
        messages.push(json!({"method": "item/completed", "params": {"item": item}}));
    }
    let undecided = Vec::from_iter(messages.into_iter().filter(is_undecided));
    assert!(undecided.is_empty(), "{:#}", json!(undecided));
    assert!(is_undecided(&json!({"method": "future/thing", "params": {}})));
}
