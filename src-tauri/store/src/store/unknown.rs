//! Keeps what a later release added to a record when this one writes the record again.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// `new`, with the keys of the `stored` value that a `T` has no place for.
pub fn kept<T: Serialize + DeserializeOwned>(stored: Option<Value>, mut new: Value) -> Value {
    if let Some(stored) = stored.filter(|stored| *stored != new)
        && let Ok(known) = T::deserialize(&stored).and_then(serde_json::to_value)
    {
        keep(stored, &known, &mut new);
    }
    new
}

/// `known` is what this release reads of `stored`.
fn keep(stored: Value, known: &Value, new: &mut Value) {
    let is_same_variant = ["kind", "type"].iter().all(|tag| known.get(tag) == new.get(tag));
    match (stored, known, new) {
        (Value::Object(stored), Value::Object(known), Value::Object(new)) if is_same_variant => {
            for (key, value) in stored {
                match (known.get(&key), new.get_mut(&key)) {
                    (Some(known), Some(new)) => keep(value, known, new),
                    (None, None) => drop(new.insert(key, value)),
                    _ => {}
                }
            }
        }
        // An item that has no id is told by its place, as long as it has not changed.
        (Value::Array(stored), Value::Array(known), Value::Array(new)) => {
            for (place, (stored, known)) in stored.into_iter().zip(known).enumerate() {
                let same = match known.get("id") {
                    Some(id) => new.iter_mut().find(|it| it.get("id") == Some(id)),
                    None => new.get_mut(place).filter(|it| *it == known),
                };
                if let Some(same) = same {
                    keep(stored, known, same);
                }
            }
        }
        _ => {}
    }
}
