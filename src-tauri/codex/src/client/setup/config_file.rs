//! Keeps the user's `config.toml` as they wrote it.
//!
//! Codex checks each change and writes it. In doing so it drops CRLF, a BOM and the comments around
//! what it removes, and it leaves invalid TOML where it changes an inline table that has a comment
//! above it. So its result is compared with the smallest edit, which takes its place if they differ.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use toml_edit::{DocumentMut, Item, Table, TableLike};

const BOM: &str = "\u{feff}";

/// Sets one key, or removes it if the value is null.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Edit {
    path: Vec<String>,
    value: Value,
}

impl Edit {
    pub fn new(path: &[&str], value: impl Into<Value>) -> Self {
        Self { path: path.iter().map(|&key| key.to_owned()).collect(), value: value.into() }
    }

    pub fn to_wire(&self) -> Value {
        let is_bare =
            |key: &String| key.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
        let bare = self.path.iter().take_while(|key| is_bare(key)).count();
        if bare == self.path.len() || self.value.is_null() {
            let quoted = |key| if is_bare(key) { key.clone() } else { json!(key).to_string() };
            let path = Vec::from_iter(self.path.iter().map(quoted)).join(".");
            return json!({"keyPath": path, "value": self.value, "mergeStrategy": "replace"});
        }
        // As a value, since old versions split even a quoted key at its dots.
        let (path, inside) = self.path.split_at(bare);
        let value = inside.iter().rfold(self.value.clone(), |value, key| json!({key: value}));
        json!({"keyPath": path.join("."), "value": value, "mergeStrategy": "upsert"})
    }

    fn apply(&self, table: &mut dyn TableLike, depth: usize) -> Option<()> {
        let key = self.path.get(depth)?;
        if depth + 1 < self.path.len() {
            if !table.contains_key(key) && !self.value.is_null() {
                let mut parent = Table::new();
                parent.set_implicit(true);
                // Among dotted keys, a new one is dotted too.
                parent.set_dotted(table.is_dotted());
                put(table, key, Item::Table(parent));
            }
            let Some(inner) = table.get_mut(key) else { return Some(()) };
            return self.apply(inner.as_table_like_mut()?, depth + 1);
        }
        if self.value.is_null() {
            table.remove(key);
        } else {
            put(table, key, item(&self.value)?);
        }
        Some(())
    }
}

/// What is replaced leaves its comments to the new value.
fn put(table: &mut dyn TableLike, key: &str, mut new: Item) {
    let Some(old) = table.get_mut(key) else { return drop(table.insert(key, new)) };
    if let Some(old) = old.as_value() {
        new.make_value();
        new.as_value_mut().into_iter().for_each(|new| new.decor_mut().clone_from(old.decor()));
    }
    *old = new;
}

fn item(value: &Value) -> Option<Item> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => toml_edit::value(*flag),
        Value::Number(number) => toml_edit::value(number.as_i64()?),
        Value::String(text) => toml_edit::value(text),
        Value::Array(values) => {
            let values = values.iter().map(|value| item(value)?.into_value().ok());
            toml_edit::value(values.collect::<Option<toml_edit::Array>>()?)
        }
        Value::Object(fields) => {
            let mut table = Table::new();
            for (key, value) in fields {
                table.insert(key, item(value)?);
            }
            Item::Table(table)
        }
    })
}

/// Call it once Codex has written `file`, which held `before`. With no `edits`, Codex's own change
/// stands, and only what it dropped comes back.
pub(super) fn mend(file: &Path, before: &str, edits: &[Edit]) -> io::Result<()> {
    let file = match file.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        file => file?,
    };
    let written = std::fs::read_to_string(&file)?;
    let own = edited(before, edits).filter(|_| !edits.is_empty());
    let mended = restored(before, own.as_ref().unwrap_or(&written));
    if values(&mended).is_none() {
        replace(&file, before)?;
        return Err(io::Error::other("Codex would have spoilt it, so it is as it was"));
    }
    if mended == written { Ok(()) } else { replace(&file, &mended) }
}

fn replace(file: &Path, text: &str) -> io::Result<()> {
    let mut new = tempfile::NamedTempFile::new_in(file.with_file_name(""))?;
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(file.metadata()?.permissions())?;
    new.as_file().sync_all()?;
    new.persist(file).map(drop).map_err(|failure| failure.error)
}

fn edited(before: &str, edits: &[Edit]) -> Option<String> {
    let mut document: DocumentMut = before.parse().ok()?;
    edits.iter().try_for_each(|edit| edit.apply(document.as_table_mut(), 0))?;
    Some(document.to_string())
}

fn values(text: &str) -> Option<Value> {
    toml_edit::de::from_str(text).ok()
}

/// `after`, with the BOM, the line endings and the lines of comment that `before` had.
fn restored(before: &str, after: &str) -> String {
    let bom = if before.starts_with(BOM) { BOM } else { "" };
    let ending = if before.contains("\r\n") { "\r\n" } else { "\n" };
    let (before, after) = (before.trim_start_matches(BOM), after.trim_start_matches(BOM));
    let (old, new) = (Vec::from_iter(before.lines()), Vec::from_iter(after.lines()));
    let whole = Vec::from_iter(before.split_inclusive('\n'));
    let is_lost_comment = |line: &str| {
        let count = |lines: &[&str]| lines.iter().filter(|it| **it == line).count();
        line.trim_start().starts_with('#') && count(&new) < count(&old)
    };
    let mut text = bom.to_owned();
    for change in capture_diff_slices(Algorithm::Patience, &old, &new) {
        let (tag, gone, come) = change.as_tag_tuple();
        // A comment keeps the blank line above it.
        let is_kept = |&at: &usize| {
            let below = at + usize::from(old[at].trim().is_empty());
            tag == DiffTag::Equal || (gone.contains(&below) && is_lost_comment(old[below]))
        };
        let kept = gone.clone().filter(is_kept).map(|at| &whole[at]);
        for line in kept.chain(new[come].iter().filter(|_| tag != DiffTag::Equal)) {
            text += line;
            text += if line.ends_with('\n') { "" } else { ending };
        }
    }
    // Inside a string of several lines, none of these is what it seems.
    if values(&text) == values(after) { text } else { format!("{bom}{after}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "\
[tui]
# notifications = true

# The first
[mcp_servers.a] # here
command = 'a'   # mine
# Its token
env = { TOKEN = 'x' } # secret
[mcp_servers.b]
command = 'b'
";

    fn changed(before: &str, path: &[&str], value: Value) -> String {
        restored(before, &edited(before, &[Edit::new(path, value)]).unwrap())
    }

    #[test]
    fn an_edit_changes_only_its_key_however_the_file_was_saved() {
        let saved: [fn(&str) -> String; 2] =
            [str::to_owned, |text| format!("{BOM}{}", text.replace('\n', "\r\n"))];
        for save in saved {
            for (path, value, old, new) in [
                (&["mcp_servers", "a", "command"][..], json!("c"), "'a'", "\"c\""),
                (&["mcp_servers", "a", "env", "TOKEN"], json!("y"), "'x'", "\"y\""),
                (&["mcp_servers", "b", "enabled"], json!(false), "'b'\n", "'b'\nenabled = false\n"),
                (&["mcp_servers", "c", "enabled"], Value::Null, "", ""),
            ] {
                assert_eq!(changed(&save(FILE), path, value), save(&FILE.replace(old, new)));
            }
        }
    }

    #[test]
    fn a_removal_leaves_the_lines_of_comment() {
        assert_eq!(
            changed(FILE, &["mcp_servers", "a"], Value::Null),
            "[tui]\n# notifications = true\n\n# The first\n# Its token\n[mcp_servers.b]\ncommand = 'b'\n"
        );
    }

    #[test]
    fn a_new_table_is_valid_in_any_style_of_file() {
        for before in ["", FILE, "mcp_servers.a.command = 'a'\n", "mcp_servers = { a = {} }"] {
            let server = json!({"command": "c", "args": ["-y"], "env": {"A.B": "1"}});
            let after = changed(before, &["mcp_servers", "c"], server.clone());
            let after = changed(&after, &["mcp_servers", "a", "env", "K"], json!("v"));
            let servers = &values(&after).expect(&after)["mcp_servers"];
            assert_eq!((&servers["c"], &servers["a"]["env"]["K"]), (&server, &json!("v")));
        }
    }
}
