//! Codex's notifications and requests, as typed events.
//!
//! Throughout, `None` means that a message cannot be decoded, and no events that it is routine.

mod auto_review;
mod command;
pub(crate) mod hook;
pub(crate) mod item;
mod legacy;
pub(crate) mod mcp;
pub(crate) mod notification;
mod patch;
pub(crate) mod problem;
pub(crate) mod request;
pub(crate) mod usage;
mod wrapper;

pub use notification::without_credentials;
use serde_json::Value;
pub use wrapper::as_typed;

use crate::event::{Envelope, Event, Item};
use crate::json::{Lenient, abridged};
use crate::request::RequestId;

/// How much of an unknown message is kept for the debug block.
const MAX_UNKNOWN_BYTES: usize = 8 * 1024;

/// Decodes what one process says, in order.
///
/// Old versions say most things twice: as a legacy event, and then as its v2 twin. Legacy events
/// count until the process shows that it speaks v2.
#[derive(Debug, Default)]
pub struct Decoder {
    speaks_v2: bool,
    /// Some versions report a compaction both as an item and as a notification.
    has_compaction_items: bool,
    legacy: legacy::Translator,
    /// What the last legacy event gave, in case its twin is the first that we hear of v2.
    already_told: Vec<Event>,
}

impl Decoder {
    /// The events in a notification or a request of the server's. A reply to a call has none.
    pub fn decode(&mut self, message: &Value) -> Vec<Envelope> {
        let Some(method) = message["method"].as_str() else { return Vec::new() };
        let params = &message["params"];
        let events = if let Some(id) = message.get("id") {
            request::decode(method, params)
                .map(|request| vec![Event::Request { id: RequestId(id.to_string()), request }])
                .or_else(|| request::REFUSED.contains(&method).then(Vec::new))
        } else if self.has_compaction_items && method.ends_with("compacted") {
            Some(Vec::new())
        } else if let Some(kind) = method.strip_prefix("codex/event/") {
            self.legacy_event(kind, params)
        } else {
            self.notification(method, params)
        };
        self.has_compaction_items |= events.iter().flatten().any(|event| {
            matches!(event, Event::Item { item: Item::Compaction, completed: false, .. })
        });
        let thread = [&params["threadId"], &params["conversationId"], &params["thread"]["id"]]
            .into_iter()
            .find_map(Value::words);
        events
            .unwrap_or_else(|| vec![unknown(method, &params.to_string())])
            .into_iter()
            .map(|event| Envelope { thread: thread.clone(), event })
            .collect()
    }

    fn legacy_event(&mut self, kind: &str, params: &Value) -> Option<Vec<Event>> {
        if !legacy::has_twin(kind) {
            return legacy::decode_twinless(kind, &params["msg"]);
        }
        self.already_told.clear();
        if !self.speaks_v2 {
            for (method, twin) in self.legacy.translate(kind, params)? {
                self.already_told.extend(notification::decode(method, &twin)?);
            }
        }
        Some(self.already_told.clone())
    }

    fn notification(&mut self, method: &str, params: &Value) -> Option<Vec<Event>> {
        self.speaks_v2 |= method.starts_with("turn/") || method.starts_with("item/");
        let mut events = notification::decode(method, params)?;
        events.retain(|event| {
            let told = self.already_told.iter().position(|told| told == event);
            told.map(|index| self.already_told.remove(index)).is_none()
        });
        Some(events)
    }
}

pub(crate) fn unknown(method: &str, json: &str) -> Event {
    Event::Unknown { method: abridged(method, 200), json: abridged(json, MAX_UNKNOWN_BYTES) }
}
