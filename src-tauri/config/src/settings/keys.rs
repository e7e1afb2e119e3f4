//! The table of shortcuts. The window knows the actions, so it is what checks them.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use toml_edit::{Item, TableLike};

/// By the id of an action.
pub type Shortcuts = BTreeMap<String, String>;

/// An id has a dot, so one that is written without quotes reads as a table.
pub(super) fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Shortcuts, D::Error> {
    let mut shortcuts = Shortcuts::new();
    let mut unread = Vec::from_iter(BTreeMap::<String, Value>::deserialize(from)?);
    while let Some((id, value)) = unread.pop() {
        match value {
            Value::String(shortcut) => drop(shortcuts.insert(id, shortcut)),
            Value::Object(inside) => {
                unread.extend(inside.into_iter().map(|(name, it)| (format!("{id}.{name}"), it)));
            }
            _ => return Err(D::Error::custom(format!("{id} takes a string, such as \"Mod+T\""))),
        }
    }
    Ok(shortcuts)
}

/// Makes `table` hold just `shortcuts`. The lines that are right already stay as they were written.
pub(super) fn write(table: &mut dyn TableLike, shortcuts: &Shortcuts) {
    let gone = table.iter().map(|(id, _)| id.to_owned()).filter(|id| !shortcuts.contains_key(id));
    for id in Vec::from_iter(gone) {
        table.remove(&id);
    }
    for (id, shortcut) in shortcuts {
        if table.get(id).and_then(Item::as_str) != Some(shortcut) {
            table.insert(id, toml_edit::value(shortcut));
        }
    }
}
