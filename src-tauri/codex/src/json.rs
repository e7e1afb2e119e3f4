//! Lenient reading of JSON, where a missing field and a null one are alike.

use serde_json::Value;

pub(crate) trait Lenient {
    fn string(&self) -> Option<String>;
    /// The string, unless it is blank.
    fn words(&self) -> Option<String>;
    /// The elements; none if this is no array.
    fn list(&self) -> &[Value];
    fn strings(&self) -> Vec<String>;
    /// Saturates.
    fn count(&self) -> Option<u32>;
}

impl Lenient for Value {
    fn string(&self) -> Option<String> {
        self.as_str().map(str::to_owned)
    }

    fn words(&self) -> Option<String> {
        self.string().filter(|text| !text.trim().is_empty())
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn strings(&self) -> Vec<String> {
        self.list().iter().filter_map(Value::string).collect()
    }

    fn count(&self) -> Option<u32> {
        self.as_u64().map(|count| count.try_into().unwrap_or(u32::MAX))
    }
}

/// Indented, for people to read.
pub(crate) fn indented(value: &Value) -> String {
    format!("{value:#}")
}

/// At most `limit` bytes of `text`, with a mark where it was cut.
pub(crate) fn abridged(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    format!("{}…", &text[..text.floor_char_boundary(limit)])
}

/// Adds the fields of `more` to the object `into`, at every depth.
pub(crate) fn merge(into: &mut Value, more: Value) {
    match more {
        Value::Object(fields) if into.is_object() => {
            fields.into_iter().for_each(|(key, value)| merge(&mut into[key], value));
        }
        value => *into = value,
    }
}
